"""Finds the columns of a gradebook: those that say who a student is, and the one for the lab."""

from __future__ import annotations

import re

from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.intake.lab_files import spellings
from rlgrade.staff.classroom.gradebooks.sheet import Sheet, letters

# What a column tells about a student, by the letters of its title. A platform's own id is never
# compared with a student number: the same digits may be two people.
KINDS = {
    "Canvas": ("id",),
    "number": ("sisuserid", "sid", "studentid", "idnumber", "integrationid", "orgdefinedid"),
    "login": ("sisloginid", "username", "email", "emailaddress"),
    "name": ("student", "name", "fullname"),
    "last name": ("lastname", "surname"),
    "first name": ("firstname",),
    "group": ("group", "groupname", "team"),
}
IDS = ("Canvas", "Moodle", "number", "login")
# A title with one of these words is for other work that goes with the lab.
OTHER_WORK = re.compile(
    r"\b(pre|post|prelab|prep\w*|quiz\w*|test|exam|report|writ\w+|essay|reflection|survey|reading"
    r"|question|answer|discussion|peer|review|attendance|participation|demo|presentation|check\w*"
    r"|part|bonus|extra|late|penalty|resubmission|regrade|draft|practice|feedback|comment|note"
    r"|total)s?\b",
    re.IGNORECASE,
)


def kind(title: str) -> str:
    return next((kind for kind, titles in KINDS.items() if letters(title) in titles), "")


def about_students(sheet: Sheet) -> dict[int, str]:
    return {n: kind(title) for n, title in enumerate(sheet.header) if kind(title)}


def chosen(sheet: Sheet, assignments: dict[int, str], wanted: str) -> int:
    """The column that --column names, by its whole title or by a part of it."""
    titles = {n: sheet.cell(sheet.top, n) for n in assignments if not kind(sheet.header[n])}
    wanted = wanted.strip()
    part = re.compile(rf"(?<!\d){re.escape(wanted)}(?!\d)", re.IGNORECASE)
    found = (
        [n for n, title in titles.items() if title == wanted]
        or [n for n in titles if assignments[n].casefold() == wanted.casefold()]
        or [n for n, title in titles.items() if part.search(title)]
    )
    if len(found) != 1:
        raise UserError(f"--column {wanted!r} must name just one of these: {[*titles.values()]}")
    return found[0]


def for_lab(sheet: Sheet, assignments: dict[int, str], lab: Lab, wanted: str | None) -> int | None:
    """The lab's column among the assignments, or None if no title mentions the lab."""
    if wanted:
        return chosen(sheet, assignments, wanted)
    mention = re.compile(rf"{spellings(lab.name)}|{re.escape(lab.title)}", re.IGNORECASE)
    found = [n for n, name in assignments.items() if mention.search(name)]
    if not found:
        return None
    if len(found) == 1 and _is_labs_title(assignments[found[0]], lab):
        return found[0]
    if len(found) > 1:
        doubt = "More than one column of the gradebook could be the lab's"
    else:
        doubt = f"The column {sheet.header[found[0]]!r} mentions the lab, but may be for other work"
    raise _ask_for_column(doubt, sheet, assignments)


def required(sheet: Sheet, assignments: dict[int, str], lab: Lab, wanted: str | None) -> int:
    """As `for_lab`, for a platform to whose gradebook we cannot add a column."""
    column = for_lab(sheet, assignments, lab, wanted)
    if column is None:
        raise _ask_for_column(f"No column of the gradebook is {lab.name}'s", sheet, assignments)
    return column


def _ask_for_column(doubt: str, sheet: Sheet, assignments: dict[int, str]) -> UserError:
    titles = [sheet.header[n] for n in assignments]
    return UserError(f"{doubt}. Say with --column which of these takes the grades: {titles}")


def _is_labs_title(title: str, lab: Lab) -> bool:
    """True for `HW 2` and `HW 2: TD`, and false for `Pre-HW 2`, `HW 2b` and `HW 2: quiz`."""
    name = rf"{spellings(lab.name)}\b|{re.escape(lab.title)}"
    match = re.fullmatch(rf"({name})(?P<rest>.*)", title.strip(), re.IGNORECASE | re.DOTALL)
    if not match:
        return False
    own_words = re.findall(r"\w+", lab.title.lower())
    others = [word for word in re.findall(r"\w+", match["rest"].lower()) if word not in own_words]
    is_subtitle = re.match(r"\s*[-–—:.(]\s*[^\W\d]", match["rest"])
    return not others or bool(is_subtitle and not OTHER_WORK.search(" ".join(others)))
