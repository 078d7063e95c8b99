"""Starts and stops hosts: by forking where the system can, and by spawning where it cannot."""

import atexit
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from rlgrade import course
from rlgrade.worker import confinement

# All that a worker's environment holds, besides what the system needs to start Python.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
}
NEEDED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "OPENBLAS_CORETYPE")

hidden: set[str] = {str(course.PACKAGE), str(course.ROOT)}
_lock = threading.RLock()


class Host(NamedTuple):
    pid: int
    socket: socket.socket
    stop: Callable[[], object]  # kills it, and all that it started


def hide(*paths: Path) -> None:
    """Keep these from submitted code, even if they lie among Python's own files."""
    hidden.update(str(Path(path).resolve()) for path in paths)


def forks() -> bool:
    return hasattr(os, "fork") and os.environ.get("RLGRADE_WORKERS") != "spawn"


def warm_up(*modules: str) -> None:
    """Let the fork server import its libraries and these modules, while the caller does."""

    def ask() -> None:
        with suppress(ConnectionError):  # `start` will report it
            server.ask({"modules": modules, "confined": False})

    if forks():
        with _lock:
            server = _server(os.getpid())
        threading.Thread(target=ask, daemon=True).start()


def new_folder() -> tempfile.TemporaryDirectory[str]:
    """Scratch for one submission, which goes away even if the grader is killed."""
    with _lock:
        parent = _server(os.getpid()).scratch if forks() else None
    return tempfile.TemporaryDirectory(prefix="work-", dir=parent, ignore_cleanup_errors=True)


def start(modules: list[str], confined: bool) -> Host:
    if not forks():
        return _spawn()
    with _lock:
        if _server(os.getpid()).process.poll() is not None:
            _server.cache_clear()
        server = _server(os.getpid())
    ours, theirs = socket.socketpair()
    with theirs:
        pid = server.ask({"modules": modules, "confined": confined}, theirs.fileno())
    return Host(pid, ours, lambda: server.ask({"stop": pid}))


class _Server:
    def __init__(self) -> None:
        self.scratch = tempfile.mkdtemp(prefix="rlgrade-")
        os.chmod(self.scratch, 0o711)  # a host may enter its own folder, but list no others
        self.control, theirs = socket.socketpair()
        with theirs:
            self.process = _python(
                "forkserver",
                "serve",
                theirs.fileno(),
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                cwd=self.scratch,
            )
        atexit.register(self.close)

    def ask(self, request: dict[str, Any], *descriptors: int) -> int:
        with _lock:
            socket.send_fds(self.control, [json.dumps(request).encode()], descriptors)
            if reply := self.control.recv(64):
                return int(reply)
        raise ConnectionError("the fork server has stopped")

    def close(self) -> None:
        self.control.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        shutil.rmtree(self.scratch, ignore_errors=True)


@cache
def _server(owner: int) -> _Server:
    """One for each process: a fork of the grader must not share its parent's."""
    return _Server()


def _spawn() -> Host:
    token = os.urandom(16)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(120)
        process = _python("host", "connect", listener.getsockname()[1], stdin=subprocess.PIPE)
        assert process.stdin
        with process.stdin:
            process.stdin.write(token)
        connection, _ = listener.accept()

    def stop() -> None:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
        process.wait()

    connection.settimeout(120)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if connection.recv(len(token)) != token:
        stop()
        raise ConnectionError("another program answered in the worker's place")
    return Host(process.pid, connection, stop)


def _python(module: str, function: str, argument: int, **options: Any) -> subprocess.Popen[bytes]:
    """A new interpreter that sees the libraries, but not our folder or our environment."""
    libraries = confinement.python_folders()
    path = [p for p in sys.path if any(Path(p).resolve().is_relative_to(d) for d in libraries)]
    if pinned := os.environ.get("RLGRADE_LIBRARIES"):  # set by a notebook's first cell
        path.insert(0, pinned)
    if (home := str(course.PACKAGE.parent)) not in path:
        path.insert(0, home)  # this copy of the kit, even if another is installed
    code = (
        # The imports make no garbage, and looking for it takes a tenth of their time.
        f"import gc, sys; gc.disable(); sys.path[:] = {path!a}\n"
        f"from rlgrade.worker.{module} import {function}\n"
        f"gc.freeze(); gc.enable(); {function}(sys.argv[1])"
    )
    return subprocess.Popen(
        [sys.executable, "-c", code, str(argument)],
        env=ENVIRONMENT | {name: os.environ[name] for name in NEEDED if name in os.environ},
        stdout=subprocess.DEVNULL,
        start_new_session=True,  # so that it outlives a killed grader, and clears up
        **options,
    )
