"""A process that has imported NumPy and Gymnasium, and never a key or anyone's work.

It forks the hosts. When the grader goes away, however it goes, it kills them and clears up.
"""

import gc
import json
import os
import shutil
import signal
import socket
import traceback
from contextlib import suppress

from rlgrade import course
from rlgrade.worker import confinement, host


def serve(descriptor: str) -> None:
    control = socket.socket(fileno=int(descriptor))
    scratch = os.getcwd()
    hosts: set[int] = set()
    try:
        while True:
            data, descriptors, _, _ = socket.recv_fds(control, 65536, 1)
            if not data:
                break
            request = json.loads(data)
            if pid := request.get("stop"):
                hosts.remove(pid)
                _stop(pid)
            else:
                _prepare(request["modules"], request["confined"])
                if descriptors:
                    pid = _start(control, descriptors[0])
                    hosts.add(pid)
            control.sendall(str(pid or 0).encode())
    except ConnectionError:
        pass
    finally:
        for pid in hosts:
            _stop(pid)
        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)  # an orderly exit takes longer than a question does


def _prepare(modules: list[str], confined: bool) -> None:
    for name in modules:
        course.module(name)
    if confined:
        confinement.prepare()
    gc.freeze()  # or each fork's first collection would copy every page


def _start(control: socket.socket, descriptor: int) -> int:
    if pid := os.fork():
        os.close(descriptor)
        with suppress(OSError):  # the host does the same: whichever is first wins
            os.setpgid(pid, pid)
        return pid
    leave = os._exit
    try:
        control.close()
        os.setpgid(0, 0)
        host.host(socket.socket(fileno=descriptor), forks=True)
    except (ConnectionError, FileNotFoundError):
        pass  # the grader has gone, and its scratch with it
    except BaseException:
        traceback.print_exc()
    return leave(1)


def _stop(pid: int) -> None:
    with suppress(OSError):
        os.killpg(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
