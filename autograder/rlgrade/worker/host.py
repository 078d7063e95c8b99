"""The untrusted side. A host loads the submission once, and forks a runner for each question.

Where there is no fork the host is the runner, and the session starts a new host each time.
Messages are lines of JSON on one socket.
"""

import builtins
import faulthandler
import functools
import io
import json
import os
import queue
import socket
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import gymnasium  # noqa: F401  (imported once, before any fork)

from rlgrade import course
from rlgrade.checks.driving import drive, seed_everything
from rlgrade.worker import confinement, inert, libraries, rules
from rlgrade.worker.failures import failure
from rlgrade.worker.loader import Loader
from rlgrade.worker.story import Story
from rlgrade.worker.tracing import Trace

MAX_PRINTED = 2000  # bytes kept from one case
_exit = os._exit


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self.lines = connection.makefile("rb")

    def send(self, **message: Any) -> None:
        # The first newline ends any line that a killed runner left unfinished.
        self.connection.sendall(f"\n{json.dumps(message)}\n".encode())

    def receive(self, key: str) -> dict[str, Any]:
        """The next message with that key. Others were meant for a runner that has died."""
        for line in self.lines:
            with suppress(ValueError):
                if key in (message := json.loads(line)):
                    return message
        return _exit(0)


class Printed(io.RawIOBase):
    """Passes on the start of what a case prints, and drops the rest cheaply."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.room = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.channel.send(printed=bytes(data[: self.room]).decode(errors="replace"))
            self.room -= len(data)
        return len(data)

    def install(self) -> None:
        stream = io.TextIOWrapper(self, "utf-8", errors="replace", write_through=True)  # type: ignore[type-var]
        sys.stdout = sys.stderr = stream
        real_print = print

        # Formatting an array at every step costs more than the learning does.
        @functools.wraps(print)  # a library may look it up by its module and name
        def quick_print(*values: Any, **options: Any) -> None:
            if self.room > 0 or (options.get("file") or sys.stdout) is not stream:
                real_print(*values, **options)

        builtins.print = quick_print


def host(connection: socket.socket, forks: bool) -> None:
    channel = Channel(connection)
    job = channel.receive("folder")
    folder = Path(job["folder"])
    checks = {k: v for name in job["modules"] for k, v in course.module(name).LAB.checks.items()}
    os.chdir(folder)
    os.environ.update(HOME=str(folder), TMPDIR=str(folder), MPLCONFIGDIR=str(folder))
    tempfile.tempdir = str(folder)
    confinement.limit_resources()
    means = confinement.confine(folder, job["hidden"]) if job["confined"] else []
    channel.send(means=means, pid=os.getpid())
    channel.receive("load")

    printed = Printed(channel)
    printed.install()
    _prepare_for_accidents(connection)
    rules.imitate(means, folder, __name__)
    libraries.restrict(job["libraries"])
    inert.install(inert.LIBRARIES - set(job["libraries"]))
    loader = Loader(folder, job["skipped"], channel.send, job["spent"])
    loaded: queue.Queue[ModuleType] = queue.Queue()

    def serve() -> None:
        lab = loaded.get()
        while channel.receive("start"):
            if forks and (runner := os.fork()):
                channel.send(ended=os.waitstatus_to_exitcode(os.waitpid(runner, 0)[1]))
                continue
            if means:
                confinement.forbid_processes()
            channel.send(runner=os.getpid())
            while request := channel.receive("check"):
                printed.room = MAX_PRINTED
                run = partial(_run, checks[request["check"]].driver, lab, request, loader)
                if request["options"].pop("record", False):
                    channel.send(**_recorded(run, folder, request["options"]["observations"]))
                    channel.send(result=None)
                else:
                    channel.send(**run())

    # A seccomp filter binds one thread. So this one, which runs the file's top level, can give up
    # forking while the server keeps it.
    server = threading.Thread(target=serve, name=inert.OUR_THREAD)
    if forks:
        server.start()
    if means:
        confinement.forbid_processes()
    seed_everything(0)
    loaded.put(loader.load(job["main"], job["lab"]))
    channel.send(loaded=True)
    if forks:
        server.join()
    else:
        serve()


def _run(driver: Any, lab: ModuleType, request: dict[str, Any], loader: Loader) -> dict[str, Any]:
    try:
        return {
            "result": drive(driver, lab, request["inputs"], request["seed"], **request["options"])
        }
    except BaseException as error:
        return failure(error, lab, loader.folder, loader.lost)


def _recorded(run: Callable[[], Any], folder: Path, observations: int | None) -> dict[str, Any]:
    """Run a failed case again, for its story and the student's lines."""
    story, trace = Story(folder), Trace(folder)
    with story.recording(), trace.recording():
        reply = run()
    # A custom judge may find a fault at any call, so its story is shown from the start.
    from_start = trace.was_cut or ("result" in reply and not observations)
    return {"story": story.lines(from_start), "lines": trace.lines()}


def _prepare_for_accidents(connection: socket.socket) -> None:
    # A segfault, or the session's SIGABRT at a time limit, then reports the line it came on.
    if os.name == "posix":
        faulthandler.enable(connection.fileno(), all_threads=False)
    os._exit = sys.exit  # type: ignore[assignment]
    sys.breakpointhook = lambda *args, **kwargs: None
    threading.stack_size(2**24)  # no less than a main thread has, on any system
    with open(os.devnull, "r+b") as nothing:
        for descriptor in range(3):
            os.dup2(nothing.fileno(), descriptor)


def connect(port: str) -> None:
    """The entry point of a spawned host."""
    token = sys.stdin.buffer.read()
    connection = socket.create_connection(("127.0.0.1", int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(token)
    host(connection, forks=False)
