"""Decides which cells of a gradebook get which grade, and why the others are left."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from rlgrade.staff.classroom import platforms
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook, Person
from rlgrade.staff.classroom.gradebooks.history import History
from rlgrade.staff.classroom.gradebooks.sheet import value_of
from rlgrade.staff.classroom.scoring.rows import EXCUSED, UNGRADABLE, Row, number


@dataclass
class FillResult:
    title: str  # of the column
    added: bool
    out_of: float
    copy: bytes = b""  # the file to import
    count: int = 0  # of the grades that importing the copy would change
    unchanged: int = 0  # cells that already hold our grade
    missing: list[str] = field(default_factory=list)  # in the gradebook, with no submission
    may_belong_to_others: bool = False  # some unmatched work may belong to those in `missing`
    unmatched: list[str] = field(default_factory=list)  # graded, but in no row, or in several
    kept: list[str] = field(default_factory=list)  # a person's grade, which differs from ours
    left: list[str] = field(default_factory=list)  # matched, but not entered, and why
    replaced: list[str] = field(default_factory=list)
    entered_again: int = 0  # cells that an earlier copy filled, and that are empty in this export

    @property
    def lists(self) -> dict[str, list[str]]:
        missing = "Did not submit"
        if self.may_belong_to_others:
            missing = "Matched to no work, but it may be under a group's name or another id"
        stale = []
        if self.entered_again:
            stale.append(
                f"It lacks {self.entered_again} of the grades that an earlier run wrote. If you "
                "imported those, export again: this copy would undo any change made to them since."
            )
        lists = {
            missing: self.missing,
            "Did not match the gradebook": self.unmatched,
            "Set by a person, and kept unless you give --replace": self.kept,
            "Left as they were": self.left,
            "Earlier grades replaced": self.replaced,
            "The export may be out of date": stale,
        }
        return {title: lines for title, lines in lists.items() if lines}


def fill(
    book: Gradebook,
    rows: Sequence[Row],
    max_score: float,
    history: History,
    replace: bool = False,
    comments: dict[str, str] | None = None,
) -> FillResult:
    """Also adds to `history`, and to the `attention` of the rows that need a person."""
    filled = FillResult(
        book.title, book.added, max_score if book.possible is None else book.possible
    )
    work = _work_by_person(book, rows, filled)
    decimal_mark = "," if book.sheet.has_decimal_commas() else "."
    grades = {}
    for person in book.people:
        # Ignore an ungradable entry, such as a stray document, if they also have real work.
        theirs = [row for row in work[person] if row.status != UNGRADABLE] or work[person]
        if not theirs:
            filled.missing.append(person.label)
            continue
        old = book.grade(person)
        if reason := _reason_to_leave(person, theirs, old):
            filled.left.append(f"{person.label}: {reason}")
            continue
        new = book.scaled(theirs[0].score or 0, max_score)
        written = history.of(book, person)
        if old:
            # Forget our grades from before the platform's current one: a person may set them again.
            while written and written[0] != value_of(old):
                written.pop(0)
        is_ours = value_of(old) == new or not old or written or replace
        if comments and is_ours:
            book.comment(person, comments[theirs[0].folder.identity])
        if value_of(old) == new:
            filled.unchanged += 1
        elif not is_ours:
            filled.kept.append(f"{person.label}: {old}, where ours is {number(new)}")
        else:
            filled.count += 1
            grades[person] = number(new).replace(".", decimal_mark)
            if old:
                filled.replaced.append(f"{person.label}: {old} -> {grades[person]}")
            elif written:
                filled.entered_again += 1
            if new not in written:
                written.append(new)
    filled.copy = book.copy(grades)
    return filled


def _work_by_person(
    book: Gradebook, rows: Sequence[Row], filled: FillResult
) -> dict[Person, list[Row]]:
    work = defaultdict(list)
    for row in rows:
        match = platforms.find(book, row.folder.student)
        filled.may_belong_to_others |= match.may_belong_to_others
        if match.problem:
            row.attention.append(match.problem)
        if not match.people:
            filled.unmatched.append(row.folder.name)
        for person in match.people:
            work[person].append(row)
    for person, theirs in work.items():
        if len(theirs) > 1:
            folders = ", ".join(row.folder.name for row in theirs)
            for row in theirs:
                row.attention.append(f"{person.label} in the gradebook matches each of {folders}.")
    return work


def _reason_to_leave(person: Person, rows: list[Row], old: str) -> str:
    if person.reason_to_skip:
        return person.reason_to_skip
    if len({row.score for row in rows}) > 1:
        return "their submissions differ: " + ", ".join(row.folder.name for row in rows)
    if rows[0].status == EXCUSED:
        return "excused in decisions.csv. Excuse them on the platform too"
    if rows[0].needs_time:
        return "the time of handing in is not known"
    if rows[0].score is None:
        return "the grader failed"
    if old.upper() in ("EX", "EXCUSED", "EXEMPT"):
        return "excused"
    if rows[0].status == UNGRADABLE and old and value_of(old) != 0:
        return f"nothing could be graded, so the {old} stays"
    return ""
