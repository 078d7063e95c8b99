"""Gradescope: a folder for each submission, and `submission_metadata.yml` to say whose it is."""

from __future__ import annotations

import re
from datetime import datetime
from functools import partial
from typing import Any

from rlgrade.errors import Ungradable, UserError
from rlgrade.intake import archives
from rlgrade.intake.listing import File
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook, Match

METADATA = "submission_metadata.yml"
MAX_METADATA_BYTES = 500_000_000


def entries(lab: str, items: list[Item], chosen: bool) -> tuple[list[Entry], list[Item]]:
    left = {item.name: item for item in items}
    if METADATA not in left:
        return [], items
    found = []
    for folder, (students, time) in _submissions(left.pop(METADATA)).items():
        if students:
            files = left.pop(folder).files if folder in left else partial(_missing, folder)
            found.append(Entry(students, folder, files, submitted=time))
    return found, list(left.values())


def _missing(folder: str) -> list[File]:
    raise Ungradable(f"{METADATA} lists {folder}, but the download has no such folder.")


def _submissions(metadata: Item) -> dict[str, tuple[tuple[Student, ...], datetime | None]]:
    import yaml

    try:
        (file,) = metadata.files()
        if file.size > MAX_METADATA_BYTES:
            raise archives.too_large(METADATA, MAX_METADATA_BYTES)
        # Exports may have `...`, which ends a YAML document, between their entries.
        text = re.sub(rb"(?m)^\.\.\.[ \t\r]*$", b"", file.read())
        # The base loader reads every value as text, so the id 007 keeps its zeros.
        documents = yaml.load_all(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {
            folder: (tuple(map(_student, about.get(":submitters") or ())), _time(about))
            for document in documents
            for folder, about in (document or {}).items()
        }
    except (yaml.YAMLError, AttributeError, TypeError, ValueError) as error:
        raise UserError(
            f"{METADATA} is not as Gradescope writes it, so the students cannot be named. "
            "Download the submissions again."
        ) from error


def _student(data: dict[str, Any]) -> Student:
    values = [data.get(key, "").strip() for key in (":name", ":sid", ":email")]
    name, sid, email = ("" if value in ("null", "~") else value for value in values)
    return Student(name or email or sid or "unnamed", "Gradescope", sid, email)


def _time(about: dict[str, Any]) -> datetime | None:
    time = about.get(":created_at", "")
    if isinstance(time, dict):  # Ruby's form of a time with a zone
        time = time.get("utc", "")
    try:
        return datetime.strptime(re.sub(r"\.\d+", "", time), "%Y-%m-%d %H:%M:%S %z")
    except ValueError:
        return None


def find(book: Gradebook, student: Student) -> Match:
    if (student.id or student.email) and book.kinds & {"number", "login"}:
        by_number = book.with_id(student.id, "number", "login")
        return Match.of_one(by_number or book.with_id(student.email, "login"))
    return book.find_by_name(student.name)
