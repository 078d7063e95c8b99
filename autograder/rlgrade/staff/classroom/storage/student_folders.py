"""Gives each student a folder of their own, and an identity that lasts from run to run."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rlgrade.staff.classroom.downloads.entries import Entry, Student
from rlgrade.staff.classroom.storage.naming import Names, folded, writable


@dataclass(frozen=True)
class Seat:
    """A student's place in the output."""

    student: Student
    entry: Entry
    folder: str  # also the `student` column
    identity: str  # the same in every run, even if a namesake arrives and the folder is renamed


def seat_all(entries: Sequence[Entry], taken: Iterable[str]) -> list[list[Seat]]:
    """Each entry's seats. A folder has the student's own name, unless that is spoken for."""
    people = [(student, entry) for entry in entries for student in entry.students]
    uses = Counter(folded(writable(student.name)) for student, _ in people)

    def wish(student: Student) -> str:
        shared = uses[folded(writable(student.name))] > 1 and (student.id or student.email)
        return writable(f"{student.name}_{shared}" if shared else student.name)

    names, identities = Names(taken), Counter[str]()
    # First all who can have their wish, so that a numbered name takes none of theirs.
    firsts = [None if wish(s) in names else names.claim(wish(s)) for s, _ in people]
    seats = []
    for (student, entry), folder in zip(people, firsts, strict=True):
        identity = f"{student.platform}/{student.id or student.email or student.name}"
        identities[identity] += 1
        folder = folder or names.claim(wish(student))
        seats.append(Seat(student, entry, folder, f"{identity}/{identities[identity]}"))
    in_order = iter(seats)
    return [[next(in_order) for _ in entry.students] for entry in entries]
