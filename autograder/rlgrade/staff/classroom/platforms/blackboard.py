"""Blackboard: files named `<assignment>_<username>_attempt_<time>_<file>`, and the Grade Center."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime

from rlgrade.checks.model import Lab
from rlgrade.errors import Ungradable
from rlgrade.staff.classroom.downloads import attempts
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student
from rlgrade.staff.classroom.gradebooks import columns
from rlgrade.staff.classroom.gradebooks.gradebook import NO_POINTS, Gradebook, Match
from rlgrade.staff.classroom.gradebooks.sheet import Sheet

# Each attempt has a receipt, whose name ends with the time and `.txt`.
UPLOAD = re.compile(
    r"(?P<prefix>[^_]+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))", re.DOTALL
)
RECEIPT_NAME = re.compile(r"^[^:\n]+: *(?P<name>.+) \((?P<username>\S+)\)\s*$", re.MULTILINE)
RECEIPT_FILE = re.compile(r"Original filename: *(.+?)\s*\n\s*Filename: *(.+?)\s*$", re.MULTILINE)
MAX_RECEIPT_BYTES = 1_000_000
GRADES = re.compile(
    r"(?P<name>.*?)\s*(\[[^\[\]]*?(?P<points>\d[\d.,]*)\s*(?P<display>[^\[\]]*)\])?\s*\|\s*\d+\s*"
)


def entries(lab: str, items: list[Item], chosen: bool) -> tuple[list[Entry], list[Item]]:
    students = defaultdict(list)
    others = []
    for item in items:
        match = UPLOAD.fullmatch(item.name)
        if match and (time := _time(match["time"])):
            upload = attempts.Upload(item, match["file"] or "", time)
            students[match["prefix"]].append(upload)
        else:
            others.append(item)
    # Both the assignment and a username may hold underscores. All students share the assignment.
    assignment = os.path.commonprefix(list(students)).rpartition("_")[0] + "_"
    found = [
        _entry(lab, prefix, prefix.removeprefix(assignment), uploads)
        for prefix, uploads in students.items()
    ]
    return found, others


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None


def _entry(lab: str, prefix: str, username: str, uploads: list[attempts.Upload]) -> Entry:
    receipts = "\n".join(_text(upload.item) for upload in uploads if not upload.name)
    match = RECEIPT_NAME.search(receipts)
    name = username
    if match and prefix.endswith(f"_{match['username']}"):
        name, username = match["name"], match["username"]
    # Blackboard changes some characters in the names of files.
    originals = {stored: original for original, stored in RECEIPT_FILE.findall(receipts)}
    files = [
        attempts.Upload(upload.item, originals.get(upload.item.name, upload.name), upload.time)
        for upload in uploads
        if upload.name
    ]
    # Work that was typed in, with no file, is in the receipt.
    files = files or [attempts.Upload(each.item, "receipt.txt", each.time) for each in uploads]
    return attempts.entry(lab, Student(name, "Blackboard", username), files)


def _text(receipt: Item) -> str:
    with suppress(Ungradable):
        for file in receipt.files():
            if file.size <= MAX_RECEIPT_BYTES:
                return file.read().decode(errors="replace")
    return ""


def find(book: Gradebook, student: Student) -> Match:
    if book.kinds & {"login", "number"}:
        return Match.of_one(book.with_id(student.id, "login") or book.with_id(student.id, "number"))
    return book.find_by_name(student.name)


def is_gradebook(header: list[str], below: list[list[str]]) -> bool:
    return "login" in map(columns.kind, header) and any(map(GRADES.fullmatch, header))


def gradebook(sheet: Sheet, lab: Lab, wanted: str | None) -> Gradebook:
    titles = {n: match for n, cell in enumerate(sheet.header) if (match := GRADES.fullmatch(cell))}
    column = columns.required(sheet, {n: match["name"] for n, match in titles.items()}, lab, wanted)
    title = titles[column]
    book = Gradebook.of(sheet, sheet.body, columns.about_students(sheet), column)
    book.name = title["name"].strip()
    book.no_grade += ("needs grading", "in progress")
    if not title["points"]:
        book.skip_everyone(NO_POINTS)
    elif title["display"].strip().lower() not in ("", "score"):
        book.skip_everyone(f"the column shows {title['display']}. Set it to show the score")
    else:
        book.possible = sheet.number(sheet.top, column, title["points"])
    sheet.delimiter, sheet.quotes_all = ",", True  # Blackboard reads a .csv file in this form only
    return book
