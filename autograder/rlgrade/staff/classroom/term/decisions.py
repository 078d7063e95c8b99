"""decisions.csv, which belongs to the staff: no row or column of it is ever discarded."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import filelock

from rlgrade.errors import UserError
from rlgrade.files import write_whole
from rlgrade.staff.classroom.gradebooks.names import id_forms, name_forms
from rlgrade.staff.classroom.gradebooks.sheet import NUMBER, Sheet, letters
from rlgrade.staff.classroom.scoring.rows import spreadsheet_safe
from rlgrade.staff.classroom.storage.naming import folded
from rlgrade.staff.classroom.storage.store import DECISIONS, PRIVATE
from rlgrade.staff.classroom.storage.student_folders import StudentFolder

COLUMNS = ("student", "what", "value", "comment")
# What `spreadsheet_safe` puts before text that a spreadsheet would run.
APOSTROPHE = re.compile(r"""\A'|(?<=[;\n])'(?=[\s"]*[-=+@])""")


class Key(NamedTuple):
    """Identifies a row of decisions.csv."""

    student: str
    what: str
    group: str = ""  # a mistake's id, for a comment to all who made it
    words: str = ""  # the comment, which tells a student's several `add` or `comment` rows apart


@dataclass(frozen=True)
class Decision:
    student: str
    what: str
    value: str = ""
    comment: str = ""  # the student reads it
    more: dict[str, str] = field(default_factory=dict)  # further columns, by title. For staff only
    line: int = 0  # as a spreadsheet numbers it

    def error(self, why: str) -> UserError:
        return UserError(f"{DECISIONS}, line {self.line}: {why}")


class Roster:
    """Finds students by folder name, id, email or name."""

    def __init__(self, folders: Iterable[StudentFolder]) -> None:
        self._index: dict[tuple[str, str], dict[str, StudentFolder]] = defaultdict(dict)
        for folder in folders:
            student = folder.student
            keys = [("folder", folded(folder.name))]
            keys += [("id", form) for id in (student.id, student.email) for form in id_forms(id)]
            keys += [("id", form) for form in id_forms(folder.name)]
            keys += [("name", form) for form in name_forms(student.name)]
            keys += [("name", form) for form in name_forms(last_name_first(student.name))]
            for key in keys:
                self._index[key][folder.identity] = folder

    def find(self, cell: str) -> list[StudentFolder]:
        if ("folder", folded(cell)) in self._index:  # as most rows have it
            return list(self._index["folder", folded(cell)].values())
        keys = [("id", form) for form in id_forms(cell)]
        keys += [("name", form) for form in name_forms(cell) + name_forms(last_name_first(cell))]
        found = (self._index[key] for key in keys if key[1] and key in self._index)
        return list(next(found, {}).values())

    def key(self, decision: Decision) -> Key:
        found = self.find(decision.student)
        student = found[0].name if len(found) == 1 else decision.student
        if decision.what not in ("add", "comment"):
            return Key(student, decision.what)
        group = decision.more.get("group", "")
        return Key(student, decision.what, group, "" if group else decision.comment)


def last_name_first(name: str) -> str:
    """Turns `Kim Lee` into `Lee Kim`, the order in Canvas's file names."""
    first, _, last = name.rpartition(" ")
    return f"{last} {first}".strip()


def read(out: Path) -> list[Decision]:
    return _decisions(_sheet(out))


def put(out: Path, changes: Iterable[Decision], folders: Iterable[StudentFolder] = ()) -> None:
    """Change the row with each change's `Key`, or add one. All are saved, or none.

    Given the class's `folders`, it also finds a row that names the student in another way.
    """
    key = Roster(folders).key
    # Not the lock of `grade`, which may be held for minutes.
    with filelock.FileLock(out / PRIVATE / "decisions.lock"):
        sheet = _sheet(out)
        rows = {key(decision): decision.line - 1 for decision in _decisions(sheet)}
        has_commas = sheet.has_decimal_commas()  # such a spreadsheet takes 2.5 for a date
        for change in changes:
            row = rows.setdefault(key(change), len(sheet.rows))
            cells = {"comment": change.comment, **change.more}
            if row == len(sheet.rows):
                sheet.rows.append([])
                cells |= {"student": change.student, "what": change.what}
            cells = {
                title: "\n".join(map(spreadsheet_safe, t.splitlines()))
                for title, t in cells.items()
            }
            for title, text in (cells | {"value": change.value}).items():
                if has_commas and title in ("value", "out_of") and NUMBER.fullmatch(text):
                    text = text.replace(".", ",")
                if not sheet.titled(letters(title)):
                    sheet.put(sheet.top, max(map(len, sheet.rows)), title)
                sheet.put(row, sheet.titled(letters(title))[0], text)
        write_whole(out / DECISIONS, sheet.in_same_style(sheet.rows))


def _sheet(out: Path) -> Sheet:
    path = out / DECISIONS
    if not path.exists() or not path.stat().st_size:
        return Sheet([list(COLUMNS)], 0, ",", "\n", "\ufeff")  # the BOM tells Excel it is UTF-8
    return Sheet.read(
        path,
        lambda row, _: set(COLUMNS[:3]) <= set(map(letters, row)),
        f"needs the header {','.join(COLUMNS)}.",
    )


def _decisions(sheet: Sheet) -> list[Decision]:
    titles, found = list(map(letters, sheet.header)), []
    titles = ["comment" if title == "comments" else title for title in titles]
    if twice := [title for title in COLUMNS if titles.count(title) > 1]:
        raise UserError(f"{DECISIONS} has two columns called {twice[0]}. Rename one.")
    for row in sheet.body:
        cells = {title: APOSTROPHE.sub("", sheet.cell(row, n)) for n, title in enumerate(titles)}
        student, what, value, comment = (cells.pop(title, "") for title in COLUMNS)
        what = "_".join(what.lower().split())
        decision = Decision(student, what, value, comment, cells, row + 1)
        if "".join(sheet.rows[row][len(titles) :]).strip():
            raise decision.error(
                f'It has more cells than the header. Put "quotes" around a cell with a '
                f"{sheet.delimiter!r} in it."
            )
        if any("\udc80" <= letter <= "\udcff" for letter in student + comment):
            raise decision.error('It is not UTF-8. Save the file as "CSV UTF-8".')
        if student or what or value:
            found.append(decision)
    return found
