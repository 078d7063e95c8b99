"""Reads the names that Canvas, Moodle and Gradescope give to the files of a download."""

from __future__ import annotations

import re
from functools import partial
from typing import Any

from rlgrade.errors import Ungradable, UserError
from rlgrade.intake import archives
from rlgrade.intake.listing import File
from rlgrade.staff.classroom.downloads import canvas
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student

MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
GRADESCOPE = "submission_metadata.yml"
MAX_METADATA_BYTES = 500_000_000


def recognise(lab: str, items: list[Item]) -> tuple[list[Entry], list[Item]]:
    """The entries that a platform named, and the items that are left."""
    if metadata := next((item for item in items if item.name == GRADESCOPE), None):
        return _gradescope(metadata, [item for item in items if item is not metadata])
    from_moodle, others = _moodle(items)
    from_canvas, others = canvas.entries(lab, others)
    return from_moodle + from_canvas, others


def _moodle(items: list[Item]) -> tuple[list[Entry], list[Item]]:
    uploads: dict[Student, list[tuple[str, Item]]] = {}
    others = []
    for item in items:
        if match := MOODLE.fullmatch(item.name):
            student = Student(match["name"] or match["id"], "Moodle", match["id"])
            uploads.setdefault(student, []).append((match["file"], item))
        else:
            others.append(item)
    return [_moodle_entry(student, theirs) for student, theirs in uploads.items()], others


def _moodle_entry(student: Student, uploads: list[tuple[str, Item]]) -> Entry:
    return Entry(
        (student,),
        "; ".join(item.name for _, item in uploads),
        lambda: (file for name, item in uploads for file in item.files_as(name)),
    )


def _gradescope(metadata: Item, items: list[Item]) -> tuple[list[Entry], list[Item]]:
    left = {item.name: item for item in items}
    entries = []
    for folder, students in _submitters(metadata).items():
        if students:
            files = left.pop(folder).files if folder in left else partial(_missing, folder)
            entries.append(Entry(students, folder, files))
    return entries, list(left.values())


def _missing(folder: str) -> list[File]:
    raise Ungradable(f"{GRADESCOPE} lists {folder}, but the download has no such folder.")


def _submitters(metadata: Item) -> dict[str, tuple[Student, ...]]:
    import yaml

    def student(data: dict[str, Any]) -> Student:
        values = [data.get(key, "").strip() for key in (":name", ":sid", ":email")]
        name, sid, email = ("" if value in ("null", "~") else value for value in values)
        return Student(name or email or sid or "unnamed", "Gradescope", sid, email)

    try:
        (file,) = metadata.files()
        if file.size > MAX_METADATA_BYTES:
            raise archives.too_large(GRADESCOPE, MAX_METADATA_BYTES)
        # The base loader reads every value as text, so the id 007 keeps its zeros.
        data = yaml.load(file.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {
            folder: tuple(map(student, about.get(":submitters") or ()))
            for folder, about in data.items()
        }
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise UserError(
            f"{GRADESCOPE} is not as Gradescope writes it, so the students cannot be named. "
            "Download the submissions again."
        ) from error
