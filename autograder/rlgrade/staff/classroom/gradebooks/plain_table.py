"""Any table with a column of student ids. It may have a row of points possible, as Canvas's has."""

from __future__ import annotations

from rlgrade.checks.model import Lab
from rlgrade.staff.classroom.gradebooks import columns
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook
from rlgrade.staff.classroom.gradebooks.sheet import NUMBER, Sheet, letters


def is_gradebook(header: list[str], below: list[list[str]]) -> bool:
    return len(header) > 1 and any(columns.kind(title) in columns.IDS for title in header)


def gradebook(
    sheet: Sheet, lab: Lab, wanted: str | None, assignments: dict[int, str] | None = None
) -> Gradebook:
    """`assignments` has the names of the columns of grades. Without it, any column may be one."""
    about = columns.about_students(sheet)
    titles = {n: title.strip() for n, title in enumerate(sheet.header) if n not in about}
    # A column that is titled as we title a new one has not been imported yet.
    ours = {n: title for n, title in titles.items() if title == lab.name}
    assignments = assignments | ours if assignments else titles
    found = columns.for_lab(sheet, assignments, lab, wanted)
    column = max(map(len, sheet.rows)) if found is None else found
    book = Gradebook.of(sheet, sheet.body, about, column)
    book.copies_every_student = True  # so that its column can be pasted into the original
    points = _points_row(sheet, book.people[0].row)
    if found is None:
        book.name, book.added = lab.name, True
        sheet.put(sheet.top, column, lab.name)
    else:
        book.name = assignments[column]
    if points is not None:
        book.copied_rows.append(points)
        if book.added:
            sheet.put(points, column, f"{lab.max_score:g}")
        if sheet.cell(points, column):
            book.possible = sheet.number(points, column)
    return book


def _points_row(sheet: Sheet, first_student: int) -> int | None:
    """The row of points possible. If translated, it is a row above the students."""
    above = [row for row in sheet.body if row < first_student]
    rows = (
        [row for row in sheet.body if "pointspossible" in map(letters, sheet.rows[row])]
        or [row for row in above if sheet.cell(row, 0)]
        or [row for row in above if any(map(NUMBER.fullmatch, sheet.rows[row]))]
    )
    return rows[0] if rows else None
