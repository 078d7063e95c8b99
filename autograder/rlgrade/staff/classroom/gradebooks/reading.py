"""Opens a gradebook, whichever platform it came from."""

from pathlib import Path

from rlgrade.checks.model import Lab
from rlgrade.staff.classroom.gradebooks import plain_table
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook
from rlgrade.staff.classroom.gradebooks.sheet import Sheet
from rlgrade.staff.classroom.platforms import WITH_GRADEBOOK

FORMATS = (*WITH_GRADEBOOK, plain_table)


def read_gradebook(path: Path, lab: Lab, column: str | None = None) -> Gradebook:
    """`column` is the title of the column for the grades, if it is not named for the lab."""
    sheet = Sheet.read(path, lambda row, below: any(f.is_gradebook(row, below) for f in FORMATS))
    below = sheet.rows[sheet.top + 1 :]
    format = next(each for each in FORMATS if each.is_gradebook(sheet.header, below))
    book: Gradebook = format.gradebook(sheet, lab, column)
    if book.possible == 0:
        book.skip_everyone("the column is worth 0 points. Give it its points, and export again")
    return book
