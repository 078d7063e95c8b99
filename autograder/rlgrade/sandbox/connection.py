"""The trusted end of a host's socket. It distrusts all that it reads, and limits every wait."""

import json
import os
import re
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from rlgrade.results import Outcome
from rlgrade.sandbox.launcher import Host, new_folder
from rlgrade.submission import Submission
from rlgrade.worker.confinement import MEMORY
from rlgrade.worker.failures import OUT_OF_MEMORY

POLL_SECONDS = 0.05
MAX_BYTES = 8 * 2**20  # in answer to one request
LINE_BYTES = 200  # added for each line, since a flood of short ones is the slowest to read
MAX_TASKS = 64  # processes and threads
MAX_SCRATCH_BYTES, MAX_SCRATCH_FILES = 512 * 2**20, 10_000
WALL_FACTOR = 30  # the clock stops a process that gets under this fraction of a core
DUMPED_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')


class Stopped(Exception):
    """A process died, or has to."""

    def __init__(self, outcome: Outcome, why: str) -> None:
        super().__init__(why)
        self.outcome = outcome


def _wants_to_run(process: psutil.Process) -> bool:
    """On Linux a process's status is its first thread's, which may be waiting for another."""
    busy = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    if process.status() in busy:
        return True
    for thread in process.threads() if psutil.LINUX else ():
        with suppress(psutil.Error):
            if psutil.Process(thread.id).status() in busy:
                return True
    return False


class Connection:
    def __init__(self, host: Host, submission: Submission) -> None:
        self.host = host
        self.scratch = new_folder()
        self.folder = Path(self.scratch.name).resolve()
        submission.write(self.folder)
        self.unread = bytearray()
        self.place = ""  # the student's innermost line in the last stack that was dumped
        self.spent = 0.0  # seconds, counted as `messages` counts them
        self.allowed = 0.0  # the value of `spent` at which `messages` gives up
        self.inspected = time.monotonic()

    def close(self) -> None:
        self.host.socket.close()
        self.host.stop()
        with suppress(RecursionError):  # folders nested a thousand deep
            self.scratch.cleanup()

    def send(self, **message: Any) -> None:
        self.place = ""
        self.host.socket.settimeout(30)
        try:
            self.host.socket.sendall(f"\n{json.dumps(message)}\n".encode())
        except OSError as error:
            raise Stopped(Outcome.CRASHED, "your code ended the whole program") from error

    def allow(self, seconds: float) -> None:
        self.allowed = self.spent + seconds

    def messages(self, process: psutil.Process) -> Iterator[dict[str, Any]]:
        """Each message as it comes, until `process` has used up its time or broken a limit.

        Time is what it spends computing or asleep. Waiting for a busy processor is free.
        """
        received, polled, cpu = 0, time.monotonic(), None
        while True:
            while (end := self.unread.find(b"\n")) >= 0:
                line = bytes(self.unread[:end])
                del self.unread[: end + 1]
                received += LINE_BYTES
                if line and (message := self._parse(line)):
                    yield message
            received += self._receive()
            if received > MAX_BYTES:
                raise Stopped(Outcome.CRASHED, "your code returned far too much data")
            if time.monotonic() - self.inspected >= POLL_SECONDS:
                with suppress(psutil.Error):
                    self._inspect(process)
                self.inspected = time.monotonic()
            if (waited := time.monotonic() - polled) >= POLL_SECONDS:
                polled += waited
                with suppress(psutil.Error):
                    before, cpu = cpu, sum(process.cpu_times()[:2])
                    busy = _wants_to_run(process)
                    # A long gap means that we were not running either, as on a closed laptop.
                    waited = min(waited, 4 * POLL_SECONDS)
                    waited = max(cpu - (before or cpu), waited / (WALL_FACTOR if busy else 1))
                self.spent += waited
                if self.spent > self.allowed:
                    raise Stopped(Outcome.TIMED_OUT, "your code did not finish in time")

    def ask_where(self, process: psutil.Process) -> None:
        """Have a stuck process dump its stack, which sets `place`."""
        with suppress(psutil.Error, Stopped):
            if os.name == "posix":
                process.send_signal(signal.SIGABRT)
                deadline = time.monotonic() + 1
                while not self.place and time.monotonic() < deadline and len(self.unread) < 2**16:
                    self._receive()
                    for line in self.unread.split(b"\n")[:-1]:
                        self._read_dump(line)

    def _receive(self) -> int:
        self.host.socket.settimeout(POLL_SECONDS)
        try:
            data = self.host.socket.recv(2**18)
        except TimeoutError:
            return 0
        except OSError:
            data = b""
        if not data:
            raise Stopped(Outcome.CRASHED, "your code ended the whole program")
        self.unread += data
        return len(data)

    def _parse(self, line: bytes) -> dict[str, Any]:
        if line.startswith(b"{"):
            with suppress(ValueError, RecursionError):
                return json.loads(line)
        self._read_dump(line)
        return {}

    def _read_dump(self, line: bytes | bytearray) -> None:
        frame = DUMPED_FRAME.match(line[:1000].decode(errors="replace"))
        inside = f"{self.folder}{os.sep}"
        if frame and frame[1].startswith(inside) and not self.place:
            self.place = f"{frame[1].removeprefix(inside)}, line {frame[2]}, in {frame[3]}"

    def _inspect(self, process: psutil.Process) -> None:
        if process.memory_info().rss > MEMORY:
            raise Stopped(Outcome.CRASHED, OUT_OF_MEMORY)
        if process.num_threads() + self._group_size() > MAX_TASKS:
            raise Stopped(Outcome.CRASHED, "your code started too many processes or threads")
        self.inspect_scratch()

    def inspect_scratch(self) -> None:
        size = count = 0
        folders = [str(self.folder)]
        while folders:
            with suppress(OSError), os.scandir(folders.pop()) as entries:
                for entry in entries:
                    size, count = size + entry.stat(follow_symlinks=False).st_size, count + 1
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
            if size > MAX_SCRATCH_BYTES or count > MAX_SCRATCH_FILES:
                raise Stopped(Outcome.CRASHED, "your code wrote too much to disk")

    def _group_size(self) -> int:
        size = 0
        for pid in psutil.pids() if os.name == "posix" else ():
            with suppress(OSError):
                size += os.getpgid(pid) == self.host.pid
        return size
