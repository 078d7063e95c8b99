"""A gradebook of any platform: its students, the lab's column, and the copy to import."""

from __future__ import annotations

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rlgrade.errors import UserError
from rlgrade.staff.classroom.gradebooks.columns import IDS
from rlgrade.staff.classroom.gradebooks.names import id_forms, name_forms
from rlgrade.staff.classroom.gradebooks.sheet import Sheet, letters

COMMENT = "<p>How your grade adds up:</p>"
NO_POINTS = "the column's title does not say how many points it is worth. Export it again"


@dataclass(eq=False)
class Person:
    """A student's row."""

    row: int
    name: str
    ids: list[tuple[str, str]]  # each with its kind
    groups: list[str]
    reason_to_skip: str = ""  # why no grade may be entered here, even with --replace

    @property
    def label(self) -> str:
        id = self.ids[0][1]
        if self.ids[0][0] == "Moodle":
            id = f"participant {id}"
        return f"{self.name} ({id})" if self.name else id

    @property
    def key(self) -> str:
        """The same in every export of this gradebook."""
        kind, id = min(self.ids, key=lambda each: IDS.index(each[0]))
        return f"{kind}/{id_forms(id)[-1]}"


@dataclass
class Match:
    """Who gets the grade for a piece of work."""

    people: list[Person] = field(default_factory=list)
    problem: str = ""  # for "Need a person"
    may_belong_to_others: bool = False  # it may be the work of a student who seems to have none

    @classmethod
    def of_one(cls, people: list[Person]) -> Match:
        if len(people) == 1:
            return cls(people)
        if people:
            labels = ", ".join(person.label for person in people)
            problem = f"{len(people)} rows of the gradebook could be theirs: {labels}."
            return cls(problem=problem, may_belong_to_others=True)
        return cls(problem="No row of the gradebook is theirs.")


@dataclass
class Gradebook:
    sheet: Sheet
    people: list[Person]
    column: int  # where the lab's grades go
    name: str  # the column's title, without the platform's id or points
    copied_columns: set[int]
    copied_rows: list[int]  # those above the students
    # A platform's copy lacks the rows that do not change: an old cell would undo a newer grade.
    copies_every_student: bool = False
    no_grade: tuple[str, ...] = ("", "-")  # what a cell holds before anyone grades it
    possible: float | None = None  # the points for full marks, if the file says
    comments: int | None = None  # the column that takes feedback, as HTML
    added: bool = False  # the file had no column for the lab
    commented: set[Person] = field(default_factory=set)  # those whose comment we have changed

    @classmethod
    def of(cls, sheet: Sheet, rows: Sequence[int], about: dict[int, str], column: int) -> Gradebook:
        """`about` has the kind of each column that says who a student is."""
        people = [person for row in rows if (person := _person(sheet, row, about)).ids]
        if not people:
            raise UserError("The gradebook has a header but no students. Export it again.")
        # A platform would take a Group column that a person added for a new assignment.
        copied = {n for n, kind in about.items() if kind != "group"} | {column}
        return cls(sheet, people, column, sheet.cell(sheet.top, column), copied, [sheet.top])

    @property
    def title(self) -> str:
        return self.sheet.cell(self.sheet.top, self.column)

    def grade(self, person: Person) -> str:
        cell = self.sheet.cell(person.row, self.column)
        return "" if cell.lower() in self.no_grade else cell

    def skip_everyone(self, reason: str) -> None:
        for person in self.people:
            person.reason_to_skip = reason

    def comment(self, person: Person, text: str) -> None:
        """Put our comment below any that a person wrote. It replaces our earlier one."""
        if self.comments is None:
            return
        old = self.sheet.cell(person.row, self.comments)
        before, _, rest = old.partition(COMMENT)
        after = rest.partition("</pre>")[2]
        new = f"{before}{COMMENT}<pre>{html.escape(text.strip())}</pre>{after}"
        if new != old:
            self.sheet.put(person.row, self.comments, new)
            self.copied_columns.add(self.comments)
            self.commented.add(person)

    def scaled(self, score: float, max_score: float) -> float:
        return round(score * (self.possible or max_score) / max_score, 2)

    def copy(self, grades: dict[Person, str]) -> bytes:
        """The file to import, with these grades. It has no other assignment's column."""
        columns = sorted(self.copied_columns)
        rows = [self.sheet.cells(row, columns) for row in self.copied_rows]
        for person in self.people:
            cells = self.sheet.cells(person.row, columns)
            if person in grades:
                cells[columns.index(self.column)] = grades[person]
            if person in grades or person in self.commented or self.copies_every_student:
                rows.append(cells)
        return self.sheet.in_same_style(rows)

    @cached_property
    def kinds(self) -> set[str]:
        return {kind for person in self.people for kind, _ in person.ids}

    def with_id(self, id: str, *kinds: str) -> list[Person]:
        return self._look_up(kinds, id_forms(id))

    def with_name(self, name: str) -> list[Person]:
        return self._look_up(["name"], name_forms(name))

    def in_group(self, name: str) -> list[Person]:
        """A download drops punctuation from a group's name. That must not join two groups."""
        if members := self._look_up(["group"], [unicodedata.normalize("NFC", name)]):
            return members
        members = self._look_up(["group's letters"], [letters(name)])
        titles = {g for person in members for g in person.groups if letters(g) == letters(name)}
        return members if len(titles) == 1 else []

    def find_by_name(self, name: str) -> Match:
        """The entries of a plain class may be named by any id, login or name."""
        return Match.of_one(self.with_id(name, "Canvas", "number", "login") or self.with_name(name))

    def _look_up(self, kinds: Sequence[str], forms: list[str]) -> list[Person]:
        for form in filter(None, forms):
            if people := [person for kind in kinds for person in self._index.get((kind, form), ())]:
                return list(dict.fromkeys(people))
        return []

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            keys = [("name", form) for form in name_forms(person.name)]
            for kind, id in person.ids:
                keys += [(kind, form) for form in id_forms(id)]
                if kind == "login":
                    keys.append((kind, id.casefold().partition("@")[0]))
            for group in person.groups:
                keys += [("group", group), ("group's letters", letters(group))]
            for key in keys:
                index[key].append(person)
        return index


def _person(sheet: Sheet, row: int, about: dict[int, str]) -> Person:
    cells = [(kind, sheet.cell(row, n)) for n, kind in about.items() if sheet.cell(row, n)]
    by_kind = dict(reversed(cells))
    parts = [by_kind[kind] for kind in ("last name", "first name") if kind in by_kind]
    ids = [
        (kind, re.sub(r"\D", "", cell) if kind == "Moodle" else cell)
        for kind, cell in cells
        if kind in IDS
    ]
    groups = [unicodedata.normalize("NFC", cell) for kind, cell in cells if kind == "group"]
    return Person(row, by_kind.get("name") or ", ".join(parts), ids, groups)
