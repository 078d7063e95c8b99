"""Reads the names that Canvas, Moodle and Gradescope give to the files of a download."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from rlgrade.classroom.entries import Entry, Item, Student
from rlgrade.errors import Ungradable, UserError
from rlgrade.intake import archives, likeness
from rlgrade.intake.listing import File

# Canvas leaves out the letters that it cannot spell in ASCII, so a name may be empty.
CANVAS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_((?P<order>\d{1,20})_)?(?P<file>.+)",
        r"(?P<name>.*?)_?(?P<late>(?<![^_])(?i:LATE)_)?(?<![^_])(?P<id>\d+)_"
        r"((?P<order>\d{1,20})_|(?=(text|link)\.html\Z))(?P<file>.+)",
    )
]
MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL)
GRADESCOPE = "submission_metadata.yml"
MAX_METADATA_BYTES = 500_000_000


def recognise(items: list[Item]) -> tuple[list[Entry], list[Item]]:
    """The entries that a platform named, and the items that are left."""
    if metadata := next((item for item in items if item.name == GRADESCOPE), None):
        return _gradescope(metadata, [item for item in items if item is not metadata])
    uploads: dict[Student, list[tuple[re.Match[str], Item]]] = {}
    others = []
    for item in items:
        if match := MOODLE.fullmatch(item.name):
            platform = "Moodle"
        elif match := CANVAS[0].fullmatch(item.name) or CANVAS[1].fullmatch(item.name):
            platform = "Canvas"
        else:
            others.append(item)
            continue
        name = match["name"] if match["name"] != "anon" else f"anon_{match['id']}"
        student = Student(name or match["id"], platform, match["id"])
        uploads.setdefault(student, []).append((match, item))
    entries = [_entry(student, found) for student, found in uploads.items()]
    return entries, others


def _entry(student: Student, uploads: list[tuple[re.Match[str], Item]]) -> Entry:
    source = "; ".join(item.name for _, item in uploads)
    if student.platform == "Moodle":
        return Entry((student,), source, partial(_files, [(m["file"], i) for m, i in uploads]))
    # Canvas numbers attachments as they arrive, and adds `-1` to a name that it has seen before.
    newest: dict[str, tuple[str, Item]] = {}
    notes = []
    for match, item in sorted(uploads, key=lambda upload: int(upload[0]["order"] or 0)):
        name = plain = match["file"]
        if likeness.is_code(name) or archives.is_archive(name):
            plain = re.sub(r"(?<=.)-\d{1,2}(?=(\.tar)?\.\w+\Z)", "", name)
        if plain in newest:
            notes.append(f"Took {name}, which is newer, and not {newest[plain][0]}.")
        newest[plain] = name, item
    return Entry(
        (student,),
        source,
        partial(_files, [(plain, item) for plain, (_, item) in newest.items()]),
        late=any(match["late"] for match, _ in uploads),
        notes=tuple(notes),
    )


def _files(uploads: list[tuple[str, Item]]) -> Iterator[File]:
    """The files under the names that the student gave them."""
    for name, item in uploads:
        for file in item.files():
            inside = file.path if item.children else ""
            yield file.moved("/".join(filter(None, [name, inside])))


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
