"""Turns names that others chose into names for files and folders."""

import os
import re
import unicodedata
from collections.abc import Iterable

from rlgrade.views.text import UNSAFE

FORBIDDEN = r'[/\\\t\n:*?"<>|]|[. ]\Z' if os.name == "nt" else r"[/\\\t\n]"
DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # on Windows
LONGEST = 180  # bytes, which leaves room for a number and a draft's suffix


def writable(name: str) -> str:
    """A valid file name that is as close to `name` as possible. It never starts with a dot."""
    name = re.sub(rf"{FORBIDDEN}|\A\.", "_", UNSAFE.sub("_", name))
    if len(name.encode()) > LONGEST:
        start, end = name.encode()[: LONGEST - 20], name.encode()[-20:]
        name = start.decode(errors="ignore") + end.decode(errors="ignore")
    return f"_{name}" if not name.strip() or (os.name == "nt" and DEVICES.fullmatch(name)) else name


def folded(name: str) -> str:
    """The same text for names that macOS or Windows treats as the same file."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


class Names:
    """Gives out names that are distinct on every file system, also where case is ignored."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._uses = dict.fromkeys(map(folded, taken), 1)

    def __contains__(self, name: str) -> bool:
        return folded(name) in self._uses

    def claim(self, stem: str, suffix: str = "") -> str:
        name = stem + suffix
        wanted = folded(name)
        while name in self:
            self._uses[wanted] += 1
            name = f"{stem} ({self._uses[wanted]}){suffix}"
        self._uses[folded(name)] = 1
        return name
