"""Brightspace: uploads named `<user id>-<folder id> - <name> - <time>`, and the grades export."""

from __future__ import annotations

import re
from collections import defaultdict
from datetime import datetime

from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.staff.classroom.downloads import attempts
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student
from rlgrade.staff.classroom.gradebooks import columns
from rlgrade.staff.classroom.gradebooks.gradebook import NO_POINTS, Gradebook, Match
from rlgrade.staff.classroom.gradebooks.sheet import Sheet, letters

UPLOAD = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>[^-]*\d{4}),? "
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)(\s?(?P<half>[AP]M))?( ?- (?P<file>.+))?",
    re.DOTALL,
)
GRADES = re.compile(
    r"\s*(?P<name>.*) Points Grade\s*(<.*?(Max ?Points:\s*(?P<points>[\d.,]+).*)?>)?\s*",
    re.IGNORECASE,
)
LAST_COLUMN = "endoflineindicator"


def entries(lab: str, items: list[Item], chosen: bool) -> tuple[list[Entry], list[Item]]:
    students = defaultdict(list)
    others = []
    for item in items:
        if match := UPLOAD.fullmatch(item.name):
            upload = attempts.Upload(item, match["file"] or "", _time(match))
            students[match["id"]].append((match["name"], upload))
        else:
            others.append(item)
    if not students:
        return [], items
    found = [
        attempts.entry(lab, Student(theirs[0][0], "Brightspace", id), [each for _, each in theirs])
        for id, theirs in students.items()
    ]
    return found, [item for item in others if item.name != "index.html"]


def _time(match: re.Match[str]) -> datetime:
    date = re.sub(r"([A-Za-z]{3})[a-z]*\.?", r"\1", match["date"]).replace(",", "")
    text = f"{date} {match['hour']}:{match['minute']}{match['half'] or ''}"
    day = "%d %b" if date[0].isdigit() else "%b %d"
    try:
        return datetime.strptime(text, f"{day} %Y " + ("%I:%M%p" if match["half"] else "%H:%M"))
    except ValueError:
        raise UserError(
            f"The time in {match[0]} cannot be read, so a student's newest attempt is not known. "
            "Set Brightspace to English and download again, or give --from class."
        ) from None


def find(book: Gradebook, student: Student) -> Match:
    """The id in the download is in no gradebook, so only the name can match."""
    if not any(person.name for person in book.people):
        return Match(
            problem="A Brightspace download is matched by name, and the gradebook has no names. "
            "Export it again with Last Name and First Name.",
            may_belong_to_others=True,
        )
    return Match.of_one(book.with_name(student.name))


def is_gradebook(header: list[str], below: list[list[str]]) -> bool:
    return LAST_COLUMN in map(letters, header) and len(header) > 1


def gradebook(sheet: Sheet, lab: Lab, wanted: str | None) -> Gradebook:
    titles = {n: match for n, cell in enumerate(sheet.header) if (match := GRADES.fullmatch(cell))}
    column = columns.required(sheet, {n: match["name"] for n, match in titles.items()}, lab, wanted)
    book = Gradebook.of(sheet, sheet.body, columns.about_students(sheet), column)
    book.name = titles[column]["name"]
    book.copied_columns |= set(sheet.titled(LAST_COLUMN))
    if points := titles[column]["points"]:
        book.possible = sheet.number(sheet.top, column, points)
    else:
        book.skip_everyone(NO_POINTS)
    return book
