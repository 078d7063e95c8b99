"""The sandbox's rules, kept by Python itself where the kernel is not keeping them.

So a student's own check fails wherever the grader would. It is not security: code can evade it.
"""

import errno
import os
import sys
from pathlib import Path
from typing import Any

from rlgrade.worker import confinement

# Python's audit events.
PROCESSES_AND_NETWORK = {
    *("os.fork", "os.forkpty", "os.exec", "os.posix_spawn", "os.spawn", "os.startfile"),
    *("subprocess.Popen", "_winapi.CreateProcess", "socket.__new__", "os.kill"),
    *("os.chmod", "os.link", "os.symlink"),
}
READING = {"open", "os.listdir", "os.scandir"}
WRITING = {"os.mkdir", "os.remove", "os.rename", "os.rmdir"}
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT


def imitate(means: list[str], scratch: Path, host: str) -> None:
    """Keep the rules that `means` do not. Only the module named `host` may still fork."""
    writable = [scratch, Path(os.path.realpath(os.devnull))]
    system = [Path(path).resolve() for path in confinement.SYSTEM_FILES]
    readable = [*writable, *confinement.python_folders(), *system]

    def processes_and_network(event: str, args: tuple[Any, ...]) -> None:
        if event in PROCESSES_AND_NETWORK and sys._getframe(1).f_globals.get("__name__") != host:
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))

    def files(event: str, args: tuple[Any, ...]) -> None:
        if event in READING or event in WRITING:
            writes = event in WRITING or (event == "open" and args[2] & WRITE_FLAGS)
            for name in args[:2] if event == "os.rename" else args[:1]:
                if isinstance(name, str | bytes | os.PathLike):
                    check(os.fsdecode(name), bool(writes), event)

    def check(name: str, writes: bool, event: str) -> None:
        path = Path(os.path.realpath(name))
        if any(path.is_relative_to(folder) for folder in (writable if writes else readable)):
            return
        # The kernel, too, first says that a file is missing, or that a folder is there already.
        if event == "os.mkdir" and path.exists():
            return
        if path.exists() or (writes and path.parent.exists()):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)

    if "seccomp" not in means:
        sys.addaudithook(processes_and_network)
    if "Landlock" not in means:
        sys.addaudithook(files)
