"""The rows of decisions.csv as marks. It is read each time, since a person may edit it too."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace

import filelock

from rlgrade.errors import UserError
from rlgrade.staff.classroom.marking import rubric
from rlgrade.staff.classroom.scoring.rows import number
from rlgrade.staff.classroom.storage.digests import digest
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.staff.classroom.term import decisions, values
from rlgrade.staff.classroom.term.decisions import Decision, Key, Roster


@dataclass(frozen=True)
class Mark:
    value: str = ""
    comment: str = ""
    items: str = ""  # the ids of the rubric's items, with spaces between
    out_of: str = ""
    other: str = ""  # another TA's mark, if a merge found a conflict

    @classmethod
    def of(cls, decision: Decision) -> Mark:
        more = decision.more
        value, out_of = _plain(decision.value), _plain(more.get("outof", ""))
        comment = "\n".join(decision.comment.splitlines())
        return cls(value, comment, more.get("items", ""), out_of, more.get("othermark", ""))

    @property
    def version(self) -> str:
        return digest([ascii(self).encode()])[:16]

    def points(self, worth: float) -> float | None:
        return values.scaled(self.value, self.out_of, worth) if self.value else None

    def rescored(self, old: rubric.Items, new: rubric.Items, worth: float) -> Mark:
        """The mark under a changed rubric. Points that were changed by hand are kept."""
        used, points = self.items.split(), self.points(worth)
        before, after = rubric.share(old, used), rubric.share(new, used)
        if points is None or before == after:
            return self
        by_hand = points - before * worth
        if abs(by_hand) < 0.011 * max(1, worth / values.points(self.out_of or str(worth))):
            by_hand = 0  # only rounding
        points = min(worth, max(0, after * worth + by_hand))
        return replace(self, value=number(points), out_of=number(worth))


def _plain(cell: str) -> str:
    """A spreadsheet may have made 2,50 of 2.5."""
    with suppress(UserError):
        return number(values.points(cell))
    return cell


class Marks:
    def __init__(self, store: Store, folders: Sequence[StudentFolder]) -> None:
        self.store, self.folders, self.roster = store, folders, Roster(folders)
        self.lock = filelock.FileLock(store.private / "marking.lock")  # from a read to its write
        self.log_file = store.private / "marked.jsonl"

    def read(self) -> dict[Key, Mark]:
        """A row that is not there reads as an empty mark."""
        found = {self.roster.key(d): Mark.of(d) for d in decisions.read(self.store.folder)}
        return defaultdict(Mark, found)

    def write(self, changes: Mapping[Key, Mark], before: Mapping[Key, Mark]) -> dict[Key, Mark]:
        """Save the changes. Returns all the marks, read again from the file."""
        changes = {key: mark for key, mark in changes.items() if mark != before[key]}
        if changes:
            rows = [_decision(key, mark, before[key]) for key, mark in changes.items()]
            decisions.put(self.store.folder, rows, self.folders)
        now = self.read()
        self.log({key: now[key] for key in changes}, before)
        return now

    def change_rubric(
        self, question: str, old: rubric.Items, new: rubric.Items, worth: float
    ) -> int:
        """Changes a rubric, and every mark that used it. Returns how many have moved."""
        now = self.read()
        marks = {key: m.rescored(old, new, worth) for key, m in now.items() if key.what == question}
        self.write(marks, now)
        rubric.save(self.store, question, new)
        return sum(mark != now[key] for key, mark in marks.items())

    def log(self, marks: Mapping[Key, Mark], before: Mapping[Key, Mark]) -> None:
        with self.log_file.open("a", encoding="utf-8") as file:
            for key, mark in marks.items():
                print(json.dumps([key, astuple(before[key]), astuple(mark)]), file=file)

    def lost(self, now: Mapping[Key, Mark]) -> dict[Key, Mark]:
        """Marks that are back in an earlier state, as when a spreadsheet saves an old copy."""
        last, earlier = {}, defaultdict(set)
        for line in self.log_file.read_bytes().splitlines() if self.log_file.exists() else []:
            with suppress(ValueError):  # a line that a crash cut short
                key, before, after = json.loads(line)
                last[Key(*key)] = Mark(*after)
                earlier[Key(*key)].add(Mark(*before))
        names = {folder.name for folder in self.folders}
        return {
            key: mark
            for key, mark in last.items()
            if key.student in names and now[key] != mark and now[key] in earlier[key]
        }


def _decision(key: Key, mark: Mark, old: Mark) -> Decision:
    cells = [("items", mark.items, old.items), ("out_of", mark.out_of, old.out_of)]
    cells += [("other_mark", mark.other, old.other), ("group", key.group, "")]
    more = {
        title: new for title, new, was in cells if new or was
    }  # add no column that is not needed
    return Decision(key.student, key.what, mark.value, mark.comment, more)
