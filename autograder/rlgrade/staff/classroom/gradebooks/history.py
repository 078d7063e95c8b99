"""The grades that earlier runs wrote. Only these may be replaced: any other is a person's."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.staff.classroom import platforms
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook, Person
from rlgrade.staff.classroom.gradebooks.reading import read_gradebook
from rlgrade.staff.classroom.gradebooks.sheet import value_of
from rlgrade.staff.classroom.scoring.rows import Row
from rlgrade.staff.classroom.storage.store import GRADEBOOK, Store


@dataclass
class History:
    # By column and student, the oldest first. There may be several: not every copy is imported.
    written: dict[str, dict[str, list[float]]] = field(default_factory=dict)

    @classmethod
    def load(
        cls, store: Store, lab: Lab, book: Gradebook | None, earlier: Iterable[Row]
    ) -> History:
        if (written := store.entered_grades()) is not None:
            return cls(written)
        # Version 0.1 kept no record. A cell of its copy is ours if it holds that run's score.
        history = cls()
        with suppress(UserError):  # there is no copy, or its column is not known
            copy = read_gradebook(store.folder / GRADEBOOK, lab, book.name if book else None)
            for row in earlier:
                if (score := store.scores.get(row.folder.identity)) is not None:
                    grade = copy.scaled(score, lab.max_score)
                    for person in platforms.find(copy, row.folder.student).people:
                        if value_of(copy.grade(person)) == grade:
                            history.of(copy, person).append(grade)
            store.save_entered_grades(history.written)  # before this run replaces the copy
        return history

    def of(self, book: Gradebook, person: Person) -> list[float]:
        """The grades that we wrote for this person. The caller changes the list in place."""
        return self.written.setdefault(book.name, {}).setdefault(person.key, [])
