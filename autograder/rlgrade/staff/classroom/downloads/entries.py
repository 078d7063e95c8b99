"""What a download is made of: items at its top, which become entries with their students."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from rlgrade.errors import UserError
from rlgrade.intake import archives, lab_files
from rlgrade.intake.listing import LITTER, File, listing, on_disk

Files = Callable[[], Iterable[File]]  # listed on demand, so that a class is never all in memory
# Not every name that starts with a dot: a student with no first name may be enrolled as ". Sari".
HIDDEN_LITTER = re.compile(
    r"\.(_.*|~lock.*|DS_Store|git.*|idea|ipynb_checkpoints|rlgrade|Trash.*|venv|vscode|\w+_cache)"
)


@dataclass(frozen=True)
class Student:
    name: str
    platform: str = ""  # such as "Canvas"; empty in a plain class
    id: str = ""  # as the download gives it. In a Moodle team assignment it is the group's
    email: str = ""
    other_ids: tuple[str, ...] = ()  # other possible ids, if a file's name is ambiguous


@dataclass(frozen=True)
class Entry:
    """One piece of work, which is graded once. A group's has several students."""

    students: tuple[Student, ...]
    source: str  # what the download calls it
    files: Files
    late: bool = False
    notes: tuple[str, ...] = ()
    submitted: datetime | None = None  # with a time zone only if the download gives one
    uploads: tuple[str, ...] = ()  # the platform's names for the files or folders
    origin: str = ""  # the path of a single piece of work that has no student's name

    @classmethod
    def of_uploads(cls, student: Student, names: list[str], files: Files, **rest: Any) -> Entry:
        return cls((student,), "; ".join(names), files, uploads=tuple(names), **rest)


@dataclass(frozen=True)
class Item:
    """A file or a folder at the top of a download."""

    name: str
    files: Files  # the file itself, or all that is in the folder
    children: Callable[[], list[Item]] | None = None  # only a folder has them

    @classmethod
    def of(cls, file: File) -> Item:
        return cls(file.path, lambda: [file])

    @property
    def is_archive(self) -> bool:
        return not self.children and archives.is_archive(self.name)

    @property
    def is_code(self) -> bool:
        return not self.children and lab_files.is_code(self.name)

    @property
    def may_hold_code(self) -> bool:
        return bool(self.children) or self.is_archive or self.is_code

    @property
    def stem(self) -> str:
        """A folder's name, or a file's without its suffix."""
        if self.children:
            return self.name
        known = archives.SUFFIX.search(self.name) or lab_files.CODE.search(self.name)
        suffix = known or re.search(r"\.[A-Za-z]\w{0,4}\Z", self.name)
        return (self.name[: suffix.start()] if suffix else "") or self.name

    def files_as(self, name: str) -> Iterator[File]:
        """The file under that name, or the folder's files in a folder of that name, if any."""
        for file in self.files():
            inside = file.path if self.children else ""
            yield file.moved("/".join(filter(None, [name, inside])))

    def renamed(self, name: str) -> Item:
        return Item(
            name, self.files if self.children else partial(self.files_as, name), self.children
        )


def _is_litter(name: str) -> bool:
    return name in LITTER or bool(HIDDEN_LITTER.fullmatch(name))


def items_in(folder: Path) -> list[Item]:
    try:
        paths = sorted(path for path in folder.iterdir() if not _is_litter(path.name))
    except OSError as error:
        raise UserError(f"The folder {folder} cannot be read: {error.strerror}.") from None
    return [
        Item(path.name, partial(listing, path), partial(items_in, path))
        if path.is_dir() and not path.is_symlink()
        else Item.of(on_disk(path))
        for path in paths
    ]


def items_of(files: Iterable[File]) -> list[Item]:
    """The top of an archive. Paths are taken as written, so `a/../b/x` is one of `a`'s files."""
    items, folders = [], dict[str, list[File]]()
    for file in files:
        top, slash, rest = file.path.partition("/")
        if not file.path or _is_litter(top):
            continue
        if not slash:
            items.append(Item.of(file))
        else:
            # A path that leads outside the archive is kept as it is, and refused later.
            folders.setdefault(top or "/", []).append(
                file if top in ("", "..") else file.moved(rest)
            )
    for name, inside in folders.items():
        items.append(Item(name, inside.copy, partial(items_of, inside)))
    return sorted(items, key=lambda item: item.name)
