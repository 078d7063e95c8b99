"""Files that are listed now and read later, whether they lie on disk or in an archive."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rlgrade.errors import Ungradable

# Files that systems and tools leave behind. Names that start with a dot count as litter too.
LITTER = {"__MACOSX", "__pycache__", "desktop.ini", "Thumbs.db", "node_modules", "site-packages"}
VIRTUAL_ENVIRONMENT = "pyvenv.cfg"  # marks one, whatever its folder is called
KIT = "rlgrade"  # a handout that is handed back holds this package, perhaps edited


@dataclass(frozen=True)
class File:
    path: str  # with forward slashes, and untrusted. A folder's ends in a slash
    size: int = 0
    read: Callable[[], bytes] = bytes  # may raise Ungradable
    link: str = ""  # where it points, from its own folder. A link is never read

    @classmethod
    def holding(cls, path: str, data: bytes) -> File:
        return cls(path, len(data), lambda: data)

    @classmethod
    def refused(cls, path: str, why: str) -> File:
        def read() -> bytes:
            raise Ungradable(why)

        return cls(path, read=read)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        """With its final slash, or empty at the top."""
        return self.path.removesuffix(self.name)

    def moved(self, path: str) -> File:
        return replace(self, path=path)


def is_litter(path: str) -> bool:
    return any(part in LITTER or (part[:1] == "." and part != "..") for part in path.split("/"))


def listing(path: Path) -> Iterator[File]:
    """The file at `path`, or the files under it. No link below `path` is followed."""
    if not path.is_dir():
        yield on_disk(path.resolve()).moved(path.name)
        return
    folders = [(path.resolve(), "")]
    while folders:
        folder, prefix = folders.pop()
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            raise Ungradable(
                f"The folder {folder.name} cannot be read: {error.strerror}."
            ) from None
        if prefix and VIRTUAL_ENVIRONMENT in names:
            continue
        for name in names:
            if not is_litter(name):
                file = on_disk(folder / name)
                if file.name:
                    yield file.moved(prefix + name)
                else:
                    folders.append((folder / name, prefix + file.path))


def on_disk(path: Path) -> File:
    def read() -> bytes:
        try:
            # Reading a pipe or a device might never end.
            return path.read_bytes() if path.is_file() else b""
        except OSError as error:
            raise Ungradable(f"{path.name} cannot be read: {error.strerror}.") from None

    try:
        if path.is_symlink():
            target = os.path.relpath(os.path.realpath(path), path.parent)
            return File(path.name, link=Path(target).as_posix())
        return (
            File(f"{path.name}/") if path.is_dir() else File(path.name, path.stat().st_size, read)
        )
    except OSError as error:
        raise Ungradable(f"{path.name} cannot be read: {error.strerror}.") from None
