"""Which libraries submitted code can import: the same ones, whatever else is installed."""

import importlib.abc
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any

# With what Gymnasium itself installs.
GIVEN = {"numpy", "gymnasium", "cloudpickle", "farama_notifications", "typing_extensions"}
# Parts of the standard library that some Python from 3.10 to 3.13 lacks, or that only Windows has.
NOT_IN_EVERY_PYTHON = """
    aifc asynchat asyncore audioop binhex cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap
    msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib tomllib uu xdrlib
    msvcrt winreg
""".split()  # noqa: SIM905
STANDARD = sys.stdlib_module_names - set(NOT_IN_EVERY_PYTHON)
PYTHONS_OWN = ("__main__", "_sysconfigdata", "_cy", "cython_runtime")  # starts of names
REFUSAL = re.compile(r"No module named '(\w+)'")

_extra: list[str] = []  # what the course allows besides
_unloaded: list[ModuleType] = []  # the worker still uses these


def restrict(extra: Collection[str]) -> None:
    """From now on, this process finds no other library. This is for fairness, not security."""
    _extra[:] = sorted(extra)
    for name in list(sys.modules):
        if not _is_allowed(name):
            _unloaded.append(sys.modules.pop(name))
    sys.meta_path[:] = [_Filter(list(sys.meta_path))]


def refusal(name: str) -> str:
    if name in _extra:
        return f"No module named {name!r}. Your course allows it, but it is not installed here."
    allowed = ", ".join(["the standard library", "NumPy", "Gymnasium", *_extra])
    if name in NOT_IN_EVERY_PYTHON:
        return f"No module named {name!r}. Graded code cannot use it, since some Pythons lack it."
    return f"No module named {name!r}. Graded code may import only {allowed} and your own files."


def _is_allowed(name: str) -> bool:
    top = name.partition(".")[0]
    return top in STANDARD or top in GIVEN or top in _extra or top.startswith(PYTHONS_OWN)


def _a_library_needs(name: str) -> bool:
    """An extra library may import whatever it depends on, and the standard one its own parts."""
    callers = []
    frame: FrameType | None = sys._getframe()
    while frame:
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package not in ("rlgrade", "importlib", "_frozen_importlib"):
            callers.append(package)
        frame = frame.f_back
    if name in NOT_IN_EVERY_PYTHON and callers and callers[0] in sys.stdlib_module_names:
        return True
    return any(caller in _extra for caller in callers)


class _Filter(importlib.abc.MetaPathFinder):
    """Takes the place of Python's finders, so a refused library looks just like a missing one."""

    def __init__(self, finders: list[Any]) -> None:
        self.finders = finders

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if path or _is_allowed(name) or _a_library_needs(name):
            for finder in self.finders:
                if spec := finder.find_spec(name, path, target):
                    return spec
        return None

    def find_distributions(self, *args: Any, **options: Any) -> Iterator[Any]:
        """For `importlib.metadata`."""
        return iter(PathFinder.find_distributions(*args, **options))
