"""Gives each student a folder of their own, and an identity that lasts from run to run."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rlgrade.staff.classroom.downloads.entries import Entry, Student
from rlgrade.staff.classroom.storage.naming import Names, folded, writable


@dataclass(frozen=True)
class StudentFolder:
    """A student's place in the output."""

    student: Student
    entry: Entry
    name: str  # also the `student` column
    identity: str  # the same in every run, even if a namesake arrives and the folder is renamed


def assign_folders(entries: Sequence[Entry], taken: Iterable[str]) -> list[list[StudentFolder]]:
    """Each entry's folders. A folder has the student's own name, unless that is spoken for."""
    people = [(student, entry) for entry in entries for student in entry.students]
    uses = Counter(folded(writable(student.name)) for student, _ in people)

    def wish(student: Student) -> str:
        shared = uses[folded(writable(student.name))] > 1 and (student.id or student.email)
        return writable(f"{student.name}_{shared}" if shared else student.name)

    names, identities = Names(taken), Counter[str]()
    # First all who can have their wish, so that a numbered name takes none of theirs.
    firsts = [None if wish(s) in names else names.claim(wish(s)) for s, _ in people]
    folders = []
    for (student, entry), name in zip(people, firsts, strict=True):
        identity = f"{student.platform}/{student.id or student.email or student.name}"
        identities[identity] += 1
        name = name or names.claim(wish(student))
        folders.append(StudentFolder(student, entry, name, f"{identity}/{identities[identity]}"))
    in_order = iter(folders)
    return [[next(in_order) for _ in entry.students] for entry in entries]
