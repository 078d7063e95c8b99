"""Matches students to the rows of a gradebook, and fills their grades in."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from rlgrade.staff.classroom.downloads.entries import Student
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook
from rlgrade.staff.classroom.gradebooks.sheet import NUMBER
from rlgrade.staff.classroom.scoring.rows import UNGRADABLE, Row, number


@dataclass
class Filled:
    title: str  # of the column
    added: bool
    out_of: float
    count: int = 0
    missing: list[str] = field(default_factory=list)  # in the gradebook, with no submission
    unmatched: list[str] = field(default_factory=list)  # graded, but in no row, or in several
    left: list[str] = field(default_factory=list)  # matched, but the cell is as it was, and why
    replaced: list[str] = field(default_factory=list)

    @property
    def lists(self) -> dict[str, list[str]]:
        lists = {
            "Did not submit": self.missing,
            "Did not match the gradebook": self.unmatched,
            "Left as they were": self.left,
            "Earlier grades replaced": self.replaced,
        }
        return {title: lines for title, lines in lists.items() if lines}


def fill(book: Gradebook, rows: Sequence[Row], max_score: float) -> Filled:
    filled = Filled(book.title, book.added, book.possible or max_score)
    index, commas = _Index(book), book.sheet.has_decimal_commas()
    claims = defaultdict(list)
    for row in rows:
        lines = index.find(row.folder.student)
        if len(lines) == 1:
            claims[lines.pop()].append(row)
        else:
            why = f": {len(lines)} rows could be theirs" if lines else ""
            filled.unmatched.append(row.folder.name + why)
    for line in book.people:
        old = book.sheet.cell(line, book.column)
        # A stray document under a student's name is no rival to their work.
        theirs = [row for row in claims[line] if row.status != UNGRADABLE] or claims[line]
        if not theirs:
            filled.missing.append(book.label(line))
        elif why := _reason_to_leave(theirs, old):
            filled.left.append(f"{book.label(line)}: {why}")
        else:
            new = number((theirs[0].score or 0) * filled.out_of / max_score)
            filled.count += 1
            if not NUMBER.fullmatch(old) or float(old.replace(",", ".")) != float(new):
                new = new.replace(".", ",") if commas else new
                book.sheet.put(line, book.column, new)
                filled.replaced += [f"{book.label(line)}: {old} -> {new}"] * bool(old.strip("-"))
    return filled


def _reason_to_leave(rows: list[Row], old: str) -> str:
    if len({row.score for row in rows}) > 1:
        return "their submissions differ: " + ", ".join(row.folder.name for row in rows)
    if rows[0].score is None:
        return "the grader failed"
    if old.upper() in ("EX", "EXCUSED"):
        return "excused"
    if rows[0].status == UNGRADABLE and re.search("[1-9]", old):
        return f"nothing could be graded, so the {old} stays"
    return ""


class _Index:
    def __init__(self, book: Gradebook) -> None:
        self.rows: dict[tuple[str, str], set[int]] = defaultdict(set)
        self.kinds = {kind for kind, _ in book.columns}
        for row in book.people:
            for kind, column in book.columns:
                cell = book.sheet.cell(row, column)
                cell = re.sub(r"\D", "", cell) if kind == "Moodle" else cell
                forms = _name_forms(cell) if kind == "name" else _id_forms(cell)
                for form in forms + [cell.casefold().partition("@")[0]] * (kind == "login"):
                    self.rows[kind, form].add(row)

    def find(self, student: Student) -> set[int]:
        """The rows that the surest clue points to. Names count only where there is no id."""
        if student.platform in self.kinds:
            return self._first([student.platform], _id_forms(student.id))
        if student.platform == "Gradescope" and (student.id or student.email):
            by_number = self._first(["number", "login"], _id_forms(student.id))
            found = by_number or self._first(["login"], _id_forms(student.email))
            if found or self.kinds & {"number", "login"}:
                return found
        # A plain class may be named by anything.
        by_id = self._first(["Canvas", "number", "login"], _id_forms(student.name))
        return by_id or self._first(["name"], _name_forms(student.name))

    def _first(self, kinds: list[str], forms: list[str]) -> set[int]:
        for form in filter(None, forms):
            if rows := {row for kind in kinds for row in self.rows.get((kind, form), ())}:
                return rows
        return set()


def _id_forms(id: str) -> list[str]:
    """As written, and then as the number that a spreadsheet makes of it."""
    digits = re.fullmatch(r"""(?:'|=")?0*(\d+)([.,]0+|")?""", id)
    return [id.casefold(), f"#{digits[1]}"] if digits else [id.casefold()]


def _name_forms(name: str) -> list[str]:
    """Equal for `Lovelace, Ada`, `ada_lovelace` and Canvas's `lovelaceada`."""
    words = re.split(r"[\s,._-]+", unicodedata.normalize("NFKC", name).casefold())
    return ["".join(words), "".join(sorted(words))]
