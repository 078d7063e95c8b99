"""What a host does to itself before it reads a submission. See docs/security.md."""

import ctypes
import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import psutil

from rlgrade import course

ADVICE = (
    "This system offers no way to confine other people's code. Confinement needs Linux with "
    "libseccomp, and either Landlock (kernel 5.13 or later) or root with the labs and submissions "
    "closed to other users. On macOS or Windows, use a Linux container, a virtual machine or WSL 2."
)
MEMORY = 500 * 2**20
FILE_SIZE = 64 * 2**20
SPARE_TASKS = 1024  # a backstop behind the session's own count of processes and threads
SYSTEM_FILES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/dev/urandom"]
UNUSED_USERS = range(61184, 65520)  # by systemd's convention, for processes and never for people


@cache
def python_folders() -> list[Path]:
    """Where Python and the installed packages are."""
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    folders += [f"{sys.base_prefix}/{name}" for name in ("lib", "lib64", "DLLs")]
    for library in filter(None, map(find_spec, ("numpy", "gymnasium", "psutil"))):
        folders.append(str(Path(library.origin or "").parents[1]))
    return sorted({Path(folder).resolve() for folder in folders})


def limit_resources() -> None:
    """Where the system has no such limits, the session's watch is the only one."""
    if sys.platform == "linux":
        import resource

        space = psutil.Process().memory_info().vms + MEMORY
        limits = {resource.RLIMIT_AS: space, resource.RLIMIT_FSIZE: FILE_SIZE}
        for kind, limit in (
            limits | {resource.RLIMIT_CORE: 0, resource.RLIMIT_NOFILE: 256}
        ).items():
            with suppress(ValueError):  # a tighter one is in force
                resource.setrlimit(kind, (limit, limit))


@cache
def prepare() -> dict[str, Any]:
    """The seccomp filters, built once. Empty where there can be none."""
    try:
        import landlock  # noqa: F401

        from rlgrade.worker import syscalls

        return {"host": syscalls.for_host(), "runner": syscalls.for_runner()}
    except (ImportError, OSError, RuntimeError):
        return {}


def confine(scratch: Path, hidden: list[str]) -> list[str]:
    """Confine this process permanently, and list the means used. If none, run no submitted code."""
    if not prepare():
        return []
    import resource

    files = _file_rules(scratch, [Path(path) for path in hidden])
    left_root = os.geteuid() == 0 and _leave_root(scratch, keep_reading=files is not None)
    # The limit counts all of a user's threads, so it starts from the machine's present count.
    tasks = 0 if left_root else int(Path("/proc/loadavg").read_text().split()[3].split("/")[1])
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NPROC, (tasks + SPARE_TASKS,) * 2)
    if files:
        files.apply()
    elif not (left_root and _modes_suffice(hidden)):
        return []
    try:
        prepare()["host"].load()
    except OSError:
        return []
    used = ["Landlock" if files else "file modes", "seccomp", "resource limits"]
    return [*used, "an unprivileged user"] if left_root else used


def forbid_processes() -> None:
    prepare()["runner"].load()


def _file_rules(scratch: Path, hidden: list[Path]) -> Any:
    """Landlock's rules: read Python's files, and write in `scratch`. None without Landlock."""
    from landlock import FSAccess, Ruleset

    ctypes.set_errno(0)  # the library takes any errno for a failure, even an old one
    try:
        rules = Ruleset()
    except (OSError, ValueError):
        return None
    # Another copy of the kit, with its solutions, may be installed among the packages.
    hidden = hidden + [folder / course.PACKAGE.name for folder in python_folders()]
    hidden = [path for path in hidden if path.exists()]
    for root in {*python_folders(), *(Path(path).resolve() for path in SYSTEM_FILES)}:
        for path in _all_but(root, [h for h in hidden if h.is_relative_to(root) and h != root]):
            access = FSAccess.READ_FILE | (FSAccess.READ_DIR if path.is_dir() else 0)
            with suppress(FileNotFoundError, PermissionError):
                rules.allow(path, rules=access)
        if root.is_dir():  # Python lists a folder to import from it
            rules.allow(root, rules=FSAccess.READ_DIR)
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
    rules.allow(scratch)
    return rules


def _all_but(path: Path, hidden: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so hiding a folder means allowing each of its neighbours."""
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
    elif path not in hidden:
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _all_but(child, hidden)


def _leave_root(scratch: Path, keep_reading: bool) -> bool:
    """Become a user who owns nothing else. False in a container that has no such user."""
    user = UNUSED_USERS[os.getpid() % len(UNUSED_USERS)]
    libc = ctypes.CDLL(None)
    try:
        os.setgroups([])
        os.setgid(user)
        for path in [scratch, *scratch.rglob("*")]:
            os.chown(path, user, user, follow_symlinks=False)
        libc.prctl(8, keep_reading, 0, 0, 0)  # PR_SET_KEEPCAPS
        os.setuid(user)
    except OSError:
        return False
    if keep_reading:
        # Python may live under root's home. So keep the one capability of passing through closed
        # folders, CAP_DAC_READ_SEARCH, and let Landlock decide what is read. Docker grants only
        # the wider CAP_DAC_OVERRIDE, which Landlock bounds just as well.
        header = (ctypes.c_uint32 * 2)(0x20080522, 0)
        for kept in (1 << 2, 1 << 1, 0):
            if libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)) == 0:
                break
    return True


def _modes_suffice(hidden: list[str]) -> bool:
    """Without Landlock: can this user read Python, and nothing that is hidden?"""
    secrets = {*hidden, str(course.ROOT / "solutions")} - {str(course.PACKAGE), str(course.ROOT)}
    python = [os.__file__, psutil.__file__]
    return all(os.access(path, os.R_OK) for path in python) and not any(
        os.access(path, os.R_OK) or os.access(path, os.X_OK) for path in secrets
    )
