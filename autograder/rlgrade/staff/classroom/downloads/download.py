"""Opens what the TA points at, one submission or a class, and lists its entries."""

from __future__ import annotations

import io
import re
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from typing import IO

from rlgrade.errors import Ungradable, UserError
from rlgrade.grading.key import load_lab
from rlgrade.intake import archives, lab_files
from rlgrade.intake.listing import File, listing
from rlgrade.intake.shared_folder import helpers_in_shared_folder
from rlgrade.intake.student_files import MAX_NESTING
from rlgrade.staff.classroom.downloads import layout
from rlgrade.staff.classroom.downloads.entries import (
    Entry,
    Files,
    Item,
    Student,
    items_in,
    items_of,
)
from rlgrade.staff.classroom.platforms import PLATFORMS
from rlgrade.staff.classroom.storage import file_kinds

WRITE_UP = re.compile(r"write[-_ ]?up|essay|analysis|discussion", re.IGNORECASE)
MAX_TAR_BYTES = 5_000_000_000  # of a class's compressed tar, which is unpacked to a temporary file
MAX_INNER_BYTES = 500_000_000  # of a class's archive that lies in another, or alone in a folder
MAX_CLASS_FILES = 500_000  # in a class's archive


@contextmanager
def opened(
    lab: str, path: Path, skip: Collection[Path] = (), source: str | None = None
) -> Iterator[list[Entry]]:
    """The entries at `path`, which can be read until the block ends.

    The paths in `skip` are ignored. `source` is what --from gives: a platform, "class" or "one".
    """
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    with ExitStack() as stack:
        download = _Download(lab, source, stack)
        if path.is_dir():
            ours = {each.name for each in map(Path.resolve, skip) if each.parent == path.resolve()}
            entries = download.folder(path.resolve(), ours)
        else:
            entries = download.file(path)
        if source in PLATFORMS and not any(entry.students[0].platform for entry in entries):
            raise UserError(
                f"Nothing in {path} is named as in a download from {source.title()}. "
                "Give another --from, or none."
            )
        if (
            len(entries) == 1
            and not entries[0].students[0].platform
            and _is_nameless(entries[0].students[0].name)
        ):
            entries = [replace(entries[0], origin=str(path.resolve()))]
        yield entries


def name_unnamed_work(entries: Sequence[Entry], earlier: Sequence[Entry]) -> Sequence[Entry]:
    """If a bare lab file joins other students' work, name its student after its folder."""
    if len(entries) != 1 or not (entry := entries[0]).origin or not earlier:
        return entries
    is_same = earlier[0].source == entry.source and earlier[0].origin in ("", entry.origin)
    if len(earlier) == 1 and is_same:
        return entries
    path = Path(entry.origin)
    if _is_nameless(path.parent.name):
        raise UserError(
            f"Nothing says whose work {path} is, and the output folder holds other work. "
            f"Name it for the student, as in `Kim Lee{path.suffix}`, or give --out another folder."
        )
    if known := next((other for other in earlier if other.origin == entry.origin), None):
        return [replace(entry, students=known.students, source=known.source)]
    return [
        replace(
            entry, students=(Student(path.parent.name),), source=f"{path.parent.name}/{path.name}"
        )
    ]


def _is_nameless(name: str) -> bool:
    return name.lower() in ("", "late", "desktop", "downloads") or layout.is_generic(
        Item(name, list, list)
    )


class _Download:
    def __init__(self, lab: str, source: str | None, stack: ExitStack) -> None:
        self.lab, self.source, self.stack = lab, source, stack

    def folder(self, path: Path, ours: set[str]) -> list[Entry]:
        items = [item for item in items_in(path) if item.name not in ours]
        if not items:
            raise UserError(f"The folder {path} holds no submissions.")
        if entries := self.as_class(items):
            return entries
        whole = Item(
            path.name,
            lambda: (file for file in listing(path) if file.path.split("/")[0] not in ours),
            items.copy,
        )
        # One submission is named for its folder, unless a script in it says better whose it is.
        named = [item for item in items if not layout.is_generic(item)] or items
        scripts = [item for item in named if item.is_code and not layout.is_named_for_lab(item)]
        by_script = len(scripts) == 1 and (len(items) == 1 or layout.is_generic(whole))
        if by_script and not layout.find_lab_file(self.lab, items):
            return _single(scripts[0], whole.files)
        return _single(whole, whole.files)

    def file(self, path: Path) -> list[Entry]:
        item = Item(path.name, lambda: listing(path))
        if item.is_archive:
            with suppress(Ungradable, OSError):  # as one submission, it gets a row with the cause
                items = self.unpack(item.name, self.stack.enter_context(path.open("rb")))
                if entries := self.as_class(items, archive=item):
                    return entries
        if item.is_code and layout.is_generic(item):
            own, others = self.documents_beside(path)
            (entry,) = _single(item, lambda: self.with_neighbours(path, own))
            # The note names no files, since the student reads it too.
            note = (
                "Documents beside the file were not taken. If they belong to it, grade the folder."
            )
            return [replace(entry, notes=(note,)) if others else entry]
        return self.from_platform([item]) or _single(item, item.files)

    def as_class(
        self, items: list[Item], archive: Item | None = None, depth: int = 0
    ) -> list[Entry]:
        """An entry for each student, or an empty list if the items are one student's work."""
        if self.source == "one":
            return []
        if entries := self.from_platform(items):
            return entries
        holders = [item for item in items if item.may_hold_code]
        if len(holders) == 1 and depth <= MAX_NESTING:
            if entries := self.class_inside(holders[0], archive, depth):
                return entries + _plain_entries([item for item in items if item is not holders[0]])
            # `kim.zip` holds kim's work, whatever the folder in it is called.
            if archive and not layout.is_generic(archive) and self.source != "class":
                return []
        if self.source in PLATFORMS:
            return []
        if self.source == "class" and depth == 0:
            return _plain_entries(items)
        try:
            return _plain_entries(items) if layout.is_class(self.lab, items) else []
        except layout.UnclearLayout:
            if self.source == "class":
                return _plain_entries(items)
            raise

    def from_platform(self, items: list[Item]) -> list[Entry]:
        """The entries if a platform named any. The other items then get an entry each."""
        entries: list[Entry] = []
        for name, platform in PLATFORMS.items():
            if self.source in (None, name):
                found, items = platform.entries(self.lab, items, chosen=self.source == name)
                entries += found
        if not entries:
            return []
        # Beside a lab file, `run_1_2_plot.png` is a picture and not a student from Canvas.
        if (
            not self.source
            and layout.find_lab_file(self.lab, items)
            and not any(layout.holds_work(self.lab, entry.files) for entry in entries)
        ):
            return []
        return entries + _plain_entries(items)

    def class_inside(self, only: Item, archive: Item | None, depth: int) -> list[Entry]:
        """The class in the only folder or archive, or none if that is one student's own."""
        inside = self.inside(only)
        if entries := self.from_platform(inside):
            return entries
        named = layout.named_work(self.lab, inside)
        holders = [item for item in inside if item.may_hold_code]
        if len(holders) == 1 and depth < MAX_NESTING and not layout.is_generic(only):
            return self.class_inside(holders[0], archive, depth + 1)
        if layout.is_generic(only) or (archive and self.source == "class"):
            entries = self.as_class(inside, archive, depth + 1)
            return entries if named or len(entries) > 1 else []
        # In a student's folder, two scripts may be two attempts by that student.
        if len(named) == 2 and all(item.is_code for item in named) and not (archive or self.source):
            raise layout.UnclearLayout.about(named)
        return self.as_class(inside, archive, depth + 1) if len(named) > 1 else []

    def inside(self, item: Item) -> list[Item]:
        if item.children and item.name not in ("..", "/"):
            return item.children()
        if item.is_archive:
            (file,) = item.files()
            with suppress(Ungradable):
                if file.size <= MAX_INNER_BYTES:
                    return self.unpack(item.name, io.BytesIO(file.read()))
        return []

    def unpack(self, name: str, stream: IO[bytes]) -> list[Item]:
        spool = self.stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        members = archives.members(name, stream, spool, MAX_TAR_BYTES)
        files = list(islice(members, MAX_CLASS_FILES + 1))
        return items_of(files) if len(files) <= MAX_CLASS_FILES else []

    def documents_beside(self, path: Path) -> tuple[list[Item], list[Item]]:
        """The student's own documents, such as `writeup.md`, and those that may be others'."""
        patterns = [pattern.lower() for pattern in load_lab(self.lab).by_hand]
        own, others = [], []
        for item in items_in(path.parent):
            is_asked = any(fnmatchcase(item.name.lower(), pattern) for pattern in patterns)
            is_writing = file_kinds.suffix(item.name) in file_kinds.TEXTS + file_kinds.OFFICE
            if item.children or not (is_asked or is_writing):
                continue
            if lab_files.has_exact_name(self.lab, path.name) and (
                is_asked or layout.is_generic(item) or WRITE_UP.fullmatch(item.stem)
            ):
                own.append(item)
            elif file_kinds.suffix(item.name) != ".txt":  # which is mostly data
                others.append(item)
        return own, others

    def with_neighbours(self, path: Path, documents: list[Item]) -> Iterator[File]:
        """A lab file, the helpers that it names, and its documents."""
        files = {file.path: file for file in listing(path)}
        with suppress(OSError):  # the file itself is refused later, with the cause
            files |= {file.path: file for file in helpers_in_shared_folder(path)}
        files |= {file.path: file for item in documents for file in item.files()}
        yield from files.values()


def _plain_entries(items: list[Item]) -> list[Entry]:
    """An entry for each item, never merged: `kim.py` and `kim.zip` may be two people's."""
    entries, taken = [], set()
    for item in sorted(items, key=lambda i: (not i.children, not i.is_archive, not i.is_code)):
        name = item.name if item.stem in taken else item.stem
        taken.add(name)
        entries.append(Entry((Student(name),), item.name, item.files))
    return entries


def _single(item: Item, files: Files) -> list[Entry]:
    return [Entry((Student(item.stem),), item.name, files)]
