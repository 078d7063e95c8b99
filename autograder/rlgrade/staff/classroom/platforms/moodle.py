"""Moodle: folders named `<name>_<id>_assignsubmission_file`, and the offline grading worksheet."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass

from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student
from rlgrade.staff.classroom.gradebooks import columns, names
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook, Match, Person
from rlgrade.staff.classroom.gradebooks.sheet import NUMBER, Sheet, letters

# In a team assignment the name and the id are the group's. The default group has no id.
UPLOAD = re.compile(
    r"(?P<name>.*?)(_(?P<id>\d*))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL
)
PARTICIPANT = re.compile(r"([^\W\d_]\D*?)(\d+)")  # "Participant 7", in any language
DATE = re.compile(r"-|.*\d{4}.*")
# Moodle translates its cells as well as its titles.
NO = re.compile(r"no|nein|non|não|nee|nej|nei|nie|ne|ei|hayır|нет|否|いいえ", re.IGNORECASE)
DRAFT = re.compile(
    r"(draft|entwurf|brouillon|borrador|bozza|rascunho|concept|utkast|черновик|草稿|下書き)\b",
    re.IGNORECASE,
)


def entries(lab: str, items: list[Item], chosen: bool) -> tuple[list[Entry], list[Item]]:
    uploads = defaultdict(list)
    others = []
    for item in items:
        if match := UPLOAD.fullmatch(item.name):
            student = Student(
                match["name"] or match["id"] or "unnamed", "Moodle", match["id"] or ""
            )
            uploads[student].append((match["file"], item))
        else:
            others.append(item)
    return [_entry(student, theirs) for student, theirs in uploads.items()], others


def _entry(student: Student, uploads: list[tuple[str, Item]]) -> Entry:
    return Entry.of_uploads(
        student,
        [item.name for _, item in uploads],
        lambda: (file for name, item in uploads for file in item.files_as(name)),
    )


def find(book: Gradebook, student: Student) -> Match:
    if "Moodle" not in book.kinds:
        return book.find_by_name(student.name)
    if team := book.in_group(student.name):
        return Match(team)
    people = book.with_id(student.id, "Moodle")
    if len(people) > 1:
        return Match.of_one(people)
    # A group's id may equal a participant's, so the name must fit as well.
    if people and _has_name(book, people[0], student):
        return Match(people)
    return Match(
        problem="The worksheet has no group of this name, and no participant with this name and "
        "id. Download it again from the same assignment, and keep its Group column.",
        may_belong_to_others=bool(people) or not student.id,
    )


def date_of_work(book: Gradebook, student: Student) -> str:
    """When the work was handed in, as text. Only a worksheet in English is read."""
    if student.platform != "Moodle" or not (dates := book.sheet.titled("lastmodifiedsubmission")):
        return ""
    cells = {book.sheet.cell(person.row, dates[0]) for person in find(book, student).people}
    cells = {cell for cell in cells if ":" in cell}
    return cells.pop() if len(cells) == 1 else ""


def _has_name(book: Gradebook, person: Person, student: Student) -> bool:
    # With anonymous marking, the download says "Participant" in place of the name.
    identifier = book.sheet.cell(person.row, _identifier(book.sheet.header))
    if student.name == student.id or letters(identifier).startswith(letters(student.name)):
        return True
    if book.sheet.titled("group"):  # some versions put the group's name before the student's
        return letters(person.name or identifier) in letters(student.name)
    return names.resemble(student.name, person.name)


def is_gradebook(header: list[str], below: list[list[str]]) -> bool:
    """Moodle translates its titles, but every row of a worksheet names a participant."""
    titles = list(map(letters, header))
    if "identifier" in titles:
        return True
    if sum(map(bool, titles)) < 5 or any(re.search(r"\(\d+\)|\|\d+", cell) for cell in header):
        return False
    column = _identifier(header)
    if re.search(r"\d", header[column]) or columns.kind(header[column]) not in ("", "Canvas"):
        return False
    rows = [row for row in below if len(row) > column and "".join(row[1:]).strip()]
    matches = [PARTICIPANT.fullmatch(row[column].strip()) for row in rows]
    words = {match[1] if match else "" for match in matches}
    return len(words) == 1 and "" not in words


def _identifier(header: list[str]) -> int:
    """The column of participants. In German its title is ID."""
    titles = list(map(letters, header))
    return next((titles.index(title) for title in ("identifier", "id") if title in titles), 0)


@dataclass
class _Columns:
    """Where things are in a worksheet. A list is empty if the worksheet has no such column."""

    about: dict[int, str]  # those that say who a student is, each with its kind
    grade: list[int]
    maximum: list[int]
    on_a_scale: bool
    status: list[int]
    can_be_changed: list[int]
    grade_date: list[int]


def gradebook(sheet: Sheet, lab: Lab, wanted: str | None) -> Gradebook:
    identifier = _identifier(sheet.header)
    rows = [row for row in sheet.body if PARTICIPANT.fullmatch(sheet.cell(row, identifier))]
    where = _by_title(sheet) if sheet.titled("identifier") else _by_order(sheet, rows)
    if wanted:
        where.grade = [columns.chosen(sheet, dict(enumerate(sheet.header)), wanted)]
    if not where.grade:
        raise UserError(f"Say with --column which of these takes the grades: {sheet.header}")
    about = {n: kind for n, kind in where.about.items() if n != identifier}
    book = Gradebook.of(sheet, rows, {identifier: "Moodle"} | about, where.grade[0])
    # An empty cell under "Feedback comments" would erase a comment, so that column is copied only
    # when we write in it, with the text that it already has.
    book.comments = next(iter(sheet.titled("feedbackcomments")), None)
    book.copied_columns |= {*where.maximum, *where.grade_date}
    maxima = (sheet.number(row, n) for row in rows for n in where.maximum if sheet.cell(row, n))
    book.possible = next(maxima, None)
    for person in book.people:
        if any(NO.fullmatch(sheet.cell(person.row, n)) for n in where.can_be_changed):
            person.reason_to_skip = (
                "the grade is locked: the worksheet says that it cannot be changed"
            )
        elif any(DRAFT.match(sheet.cell(person.row, n)) for n in where.status):
            person.reason_to_skip = "the work is a draft, which was not submitted"
    if where.on_a_scale:
        book.skip_everyone("Moodle would discard points: the assignment is graded on a scale")
    return book


def _by_title(sheet: Sheet) -> _Columns:
    return _Columns(
        about=columns.about_students(sheet),
        grade=sheet.titled("grade"),
        maximum=sheet.titled("maximumgrade"),
        on_a_scale=bool(sheet.titled("scale")),
        status=sheet.titled("status"),
        can_be_changed=sheet.titled("gradecanbechanged"),
        grade_date=sheet.titled("lastmodifiedgrade"),
    )


def _by_order(sheet: Sheet, rows: list[int]) -> _Columns:
    """A translation keeps the order: identifier, name, email, status, group, grade, maximum or
    scale, whether the grade can be changed, the dates of the work and of the grade, comments."""
    cells = [{sheet.cell(row, n) for row in rows} for n in range(len(sheet.header))]
    constants = {n: min(cells[n]) for n in range(3, len(cells)) if len(cells[n]) == 1}
    maxima = [
        n
        for n, cell in constants.items()
        if re.fullmatch(r"\d[\d.,]*", cell) and all(map(NUMBER.fullmatch, cells[n - 1] - {""}))
    ]
    scales = [n for n, cell in constants.items() if "\n" in cell]  # one line for each step
    if _identifier(sheet.header) != 0 or not (maxima or scales):
        raise UserError(
            "This worksheet has no maximum grade where Moodle puts it. If the assignment is graded "
            "on a scale, set it to take points. Then download the worksheet again."
        )
    limit = maxima[-1] if maxima else scales[0]
    before, after = range(1, limit - 1), range(limit + 1, len(cells))
    emails = [n for n in before if all("@" in cell for cell in cells[n])]
    # Any column between the name and the grade may be the status or the group.
    status = [n for n in before if n not in emails]
    about = dict.fromkeys(emails, "login")
    if len(before) > 1:  # with anonymous marking there may be only the status
        status = status[1:]
        about |= {1: "name"} | dict.fromkeys(status, "group")
    dates = [n for n in after if all(map(DATE.fullmatch, cells[n]))]
    return _Columns(
        about=about,
        grade=[limit - 1],
        maximum=maxima[-1:],
        on_a_scale=not maxima,
        status=status,
        can_be_changed=[n for n in after if n < min(dates, default=limit + 2)],
        grade_date=dates[:2],
    )
