"""Finds the students and the lab's column in a platform's gradebook."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.intake.lab_files import spellings
from rlgrade.staff.classroom.gradebooks.sheet import NUMBER, Sheet

# What a column tells about a student, by its title in lower case with only the letters kept.
# A platform's own id is never compared with a student number: the same digits may be two people.
KINDS = {
    "Canvas": ("id",),
    "number": ("sisuserid", "sid", "studentid", "idnumber", "integrationid"),
    "login": ("sisloginid", "username", "email", "emailaddress"),
    "name": ("student", "name", "fullname"),
}
PARTICIPANT = re.compile(r"[^\W\d_]\D*?(\d+)")  # "Participant 7", in any language
ASSIGNMENT = re.compile(r"(.*)\(\d+\)\s*", re.DOTALL)  # how Canvas titles a column of grades


@dataclass
class Gradebook:
    sheet: Sheet
    people: list[int]  # the rows that are students
    columns: list[tuple[str, int]]  # those that tell who a row is, each with its kind
    column: int  # where the lab's grades go
    possible: float  # the points for full marks, or 0 if the file does not say
    added: bool = False  # the file had no column for the lab

    @classmethod
    def read(cls, path: Path, lab: Lab, title: str | None = None) -> Gradebook:
        """`title` names the column for the grades, if it is not to be found by the lab's name."""
        sheet = Sheet.read(path, lambda row, below: _is_roster(row) or _is_worksheet(row, below))
        columns = [(kind, n) for n, cell in enumerate(sheet.header) for kind in _kinds(cell)]
        body = [n for n in range(sheet.top + 1, len(sheet.rows)) if any(sheet.rows[n])]
        if not body:
            raise UserError(f"The gradebook {path} has a header but no students. Export it again.")
        chosen = _titled(sheet, title) if title else None
        if _is_worksheet(sheet.header, sheet.rows[sheet.top + 1 :]):
            return _worksheet(sheet, body, columns, chosen)
        return _roster(sheet, body, columns, chosen, lab)

    @property
    def title(self) -> str:
        return self.sheet.cell(self.sheet.top, self.column)

    def label(self, row: int) -> str:
        """Who a row is, for a person to read."""
        names = [self.sheet.cell(row, n) for kind, n in self.columns if kind == "name"]
        ids = [self.sheet.cell(row, n) for kind, n in self.columns if kind != "name"]
        name, id = (next(filter(None, cells), "") for cells in (names, ids))
        return f"{name} ({id})" if name and id else name or id


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", title.casefold())


def _kinds(title: str) -> list[str]:
    return [kind for kind, titles in KINDS.items() if _letters(title) in titles]


def _is_roster(row: list[str]) -> bool:
    return len(row) > 1 and any(set(_kinds(cell)) - {"name"} for cell in row)


def _is_worksheet(row: list[str], below: list[list[str]]) -> bool:
    """Moodle translates its headers, but every row of a worksheet names a participant."""
    titles = list(map(_letters, row))
    if "identifier" in titles:
        return True
    if sum(map(bool, titles)) < 5 or any(map(ASSIGNMENT.fullmatch, row)):
        return False
    column = _participants(titles)
    lines = [line for line in below if len(line) > column and "".join(line[1:]).strip()]
    cells = [line[column].strip() for line in lines]
    return (
        set(_kinds(row[column])) <= {"Canvas"}
        and not re.search(r"\d", row[column])
        and all(map(PARTICIPANT.fullmatch, cells))
        and len({cell.rstrip("0123456789") for cell in cells}) == 1
    )


def _participants(titles: list[str]) -> int:
    """The worksheet's column of participants, which in German is titled as Canvas's ids are."""
    return next((titles.index(title) for title in ("identifier", "id") if title in titles), 0)


def _titled(sheet: Sheet, title: str) -> int:
    cells = [cell.strip() for cell in sheet.header]
    found = [n for n, cell in enumerate(cells) if cell == title.strip()]
    found = found or [n for n, cell in enumerate(cells) if title.casefold() in cell.casefold()]
    if len(found) != 1:
        raise UserError(f"--column {title!r} must name just one of these: {cells}")
    return found[0]


def _worksheet(
    sheet: Sheet, body: list[int], columns: list[tuple[str, int]], column: int | None
) -> Gradebook:
    titles = list(map(_letters, sheet.header))
    first = _participants(titles)
    people = [row for row in body if PARTICIPANT.fullmatch(sheet.cell(row, first))]
    if "identifier" not in titles:  # a translation keeps the order of the columns
        mail = [n for n in range(len(titles)) if all("@" in sheet.cell(row, n) for row in people)]
        columns = [("name", 1), *(("login", n) for n in mail)]

    def holds_maximum(n: int) -> bool:
        """The same number in every row, just after a column that could hold grades."""
        cells = {sheet.cell(row, n) for row in people}
        grades = filter(None, (sheet.cell(row, n - 1) for row in people))
        same = len(cells) == 1 and bool(re.fullmatch(r"\d[\d.,]*", min(cells)))
        return same and all(map(NUMBER.fullmatch, grades))

    maxima = [n for n, title in enumerate(titles) if title == "maximumgrade"]
    maxima = maxima or [n for n in reversed(range(3, len(titles))) if holds_maximum(n)]
    if "scale" in titles:
        raise UserError("This worksheet is graded on a scale. Set the assignment to take points.")
    if column is None and "grade" in titles:
        column = titles.index("grade")
    if column is None and (first or not maxima):  # the order is no longer Moodle's
        raise UserError(f"Say with --column which of these takes the grades: {sheet.header}")
    column = maxima[0] - 1 if column is None else column
    given = (sheet.number(row, n) for row in people for n in maxima[:1] if sheet.cell(row, n))
    return Gradebook(sheet, people, [*columns, ("Moodle", first)], column, next(given, 0))


def _roster(
    sheet: Sheet, body: list[int], columns: list[tuple[str, int]], column: int | None, lab: Lab
) -> Gradebook:
    ids = [n for kind, n in columns if kind != "name"]
    people = [row for row in body if any(sheet.cell(row, n) for n in ids)]
    # Canvas's "Points Possible" row, in whatever language, has a label or numbers, but no id.
    above = [row for row in body if row < min(people, default=len(sheet.rows))]
    points = [row for row in body if "pointspossible" in map(_letters, sheet.rows[row])]
    points = points or [row for row in above if sheet.cell(row, 0)]
    points = points or [row for row in above if any(map(NUMBER.fullmatch, sheet.rows[row]))]
    if column is None:
        column = _labs_column(sheet, lab)
    if column is None:
        column = max(map(len, sheet.rows))
        for row in body:
            sheet.put(row, column, f"{lab.max_score:g}" if row in points[:1] else "")
        sheet.put(sheet.top, column, lab.name)
        return Gradebook(sheet, people, columns, column, 0, added=True)
    most = sheet.number(points[0], column) if points and sheet.cell(points[0], column) else 0
    return Gradebook(sheet, people, columns, column, most)


def _labs_column(sheet: Sheet, lab: Lab) -> int | None:
    titles = {n: ASSIGNMENT.fullmatch(cell) for n, cell in enumerate(sheet.header)}
    assignments = {n: match[1] for n, match in titles.items() if match}
    # Without Canvas's ids any column may be an assignment. With them, the others are totals.
    named = re.compile(rf"(?<![^\W\d_])({spellings(lab.name)}|{re.escape(lab.title)})", re.I)
    found = [
        n
        for n, cell in enumerate(sheet.header)
        if (named.search(assignments.get(n, "" if assignments else cell)) or cell == lab.name)
    ]
    if len(found) > 1:
        raise UserError(
            f"More than one column of the gradebook could be {lab.name}'s: "
            f"{[sheet.header[n] for n in found]}. Say which with --column."
        )
    return found[0] if found else None
