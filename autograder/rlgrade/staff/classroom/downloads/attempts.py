"""Makes one entry of a student's attempts, for platforms whose download holds them all."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from rlgrade.intake.listing import File
from rlgrade.staff.classroom.downloads import layout
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student


@dataclass(frozen=True)
class Upload:
    item: Item
    name: str  # what the student called the file, or empty for a folder of their files
    time: datetime


def entry(lab: str, student: Student, uploads: list[Upload]) -> Entry:
    times = sorted({upload.time for upload in uploads}, reverse=True)

    def files() -> Iterator[File]:
        """The newest lab file, and the newest version of every other file."""
        taken: dict[str, File] = {}
        for time in times:
            attempt = [f for u in uploads if u.time == time for f in u.item.files_as(u.name)]
            if taken and layout.holds_work(lab, taken.values):
                attempt = [f for f in attempt if not layout.holds_work(lab, Item.of(f).files)]
            taken = {file.path: file for file in attempt} | taken
        yield from taken.values()

    notes = []
    if len(times) > 1:
        notes.append(f"There are {len(times)} attempts. Took the newest version of each file.")
    names = [upload.item.name for upload in uploads]
    return Entry.of_uploads(student, names, files, notes=tuple(notes), submitted=times[0])
