"""The grades that earlier runs wrote. Only these may be replaced: any other is a person's."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field

from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook, Person
from rlgrade.staff.classroom.gradebooks.reading import read_gradebook
from rlgrade.staff.classroom.gradebooks.sheet import value_of
from rlgrade.staff.classroom.storage.store import GRADEBOOK, Store


@dataclass
class History:
    # By column and student, the oldest first. There may be several: not every copy is imported.
    written: dict[str, dict[str, list[float]]] = field(default_factory=dict)
    # Version 0.1 kept no such record. It left only its last copy, and the scores by identity.
    old_copy: Gradebook | None = None
    old_scores: dict[str, float] = field(default_factory=dict)

    @classmethod
    def load(cls, store: Store, lab: Lab, book: Gradebook | None) -> History:
        written = store.entered_grades()
        if book and written is None:
            with suppress(UserError):  # there is no copy, or it is another gradebook's
                copy = read_gradebook(store.folder / GRADEBOOK, lab, book.name)
                return cls({}, copy, store.scores)
        return cls(written or {})

    def of(self, book: Gradebook, person: Person) -> list[float]:
        """The list itself, which the caller keeps up to date."""
        return self.written.setdefault(book.name, {}).setdefault(person.key, [])

    def recover(self, book: Gradebook, person: Person, identity: str, max_score: float) -> None:
        """A cell of version 0.1's copy is ours if it holds the student's score of that run."""
        copy, score = self.old_copy, self.old_scores.get(identity)
        if copy and score is not None and copy.name == book.name:
            kind, id = person.ids[0]
            grade = copy.scaled(score, max_score)
            if any(value_of(copy.grade(each)) == grade for each in copy.with_id(id, kind)):
                self.of(book, person).append(grade)
