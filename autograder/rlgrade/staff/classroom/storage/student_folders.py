"""Gives each student a folder of their own, and an identity that lasts from run to run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rlgrade.staff.classroom.downloads.entries import Entry, Student
from rlgrade.staff.classroom.storage.naming import Names, folded, writable

Person = tuple[Student, Entry]


@dataclass(frozen=True)
class StudentFolder:
    student: Student
    entry: Entry
    name: str  # also the `student` column
    identity: str  # the same in every run, even if a namesake arrives and the folder is renamed


def assign_folders(
    entries: Sequence[Entry], taken: Iterable[str], earlier: Sequence[StudentFolder] = ()
) -> list[list[StudentFolder]]:
    """A list of folders for each entry. Then one more list for each absent earlier student."""
    people = [(student, entry) for entry in entries for student in entry.students]
    known = _recognise(people, earlier)
    present = {folder.identity for folder in known.values()}
    absent = [folder for folder in earlier if folder.identity not in present]
    for folder in absent:
        known[len(people)] = folder
        people.append((folder.student, folder.entry))
    names = _names([student for student, _ in people], known, taken)
    identities, folders = {folder.identity for folder in earlier}, []
    for number, (student, entry) in enumerate(people):
        if number in known:
            folders.append(replace(known[number], student=student, entry=entry, name=names[number]))
        else:
            folders.append(
                StudentFolder(student, entry, names[number], _new_identity(student, identities))
            )
    in_order = iter(folders)
    groups = [[next(in_order) for _ in entry.students] for entry in entries]
    return groups + [[folder] for folder in in_order]


def _new_identity(student: Student, identities: set[str]) -> str:
    who, number = f"{student.platform}/{student.id or student.email or student.name}", 1
    while f"{who}/{number}" in identities:
        number += 1
    identities.add(f"{who}/{number}")
    return f"{who}/{number}"


def _recognise(people: list[Person], earlier: Sequence[StudentFolder]) -> dict[int, StudentFolder]:
    """The earlier folder of each person who has one, by their place in `people`."""
    known: dict[int, StudentFolder] = {}
    left = list(earlier)
    for kind in range(4):
        owners = defaultdict(list)
        for folder in left:
            owners[_match_keys(folder.student, folder.entry)[kind]].append(folder)
        for number, (student, entry) in enumerate(people):
            key = _match_keys(student, entry)[kind]
            if key and owners[key] and number not in known:
                known[number] = owners[key].pop(0)
        used = {folder.identity for folder in known.values()}
        left = [folder for folder in left if folder.identity not in used]
    return known


def _match_keys(student: Student, entry: Entry) -> list[tuple[str, ...]]:
    """Keys that match a student across runs, the most reliable first. Empty ones are ignored."""
    platform, has_id = student.platform, student.id or student.email
    # In a plain class, `kim.py` is called "kim" only until a folder `kim` arrives.
    is_file_name = not platform and entry.source.startswith(student.name)
    return [
        (platform, entry.source, "" if is_file_name else has_id or student.name),
        (platform, student.id) if student.id else (),
        (platform, student.email.casefold()) if student.email else (),
        (platform, student.name) if not has_id else (),
    ]


def _names(
    students: list[Student], known: dict[int, StudentFolder], taken: Iterable[str]
) -> list[str]:
    """A folder has the student's name. Namesakes get their id added, or else a number."""
    uses = Counter(folded(writable(student.name)) for student in students)

    def preferred(student: Student) -> str:
        id = student.id or student.email
        is_shared = uses[folded(writable(student.name))] > 1
        return writable(f"{student.name}_{id}" if is_shared and id else student.name)

    # No student gets another's earlier folder name, so a rename never hits an existing folder.
    names = Names([*taken, *(folder.name for folder in known.values())])
    chosen = {}
    for number, student in enumerate(students):
        if preferred(student) not in names:
            chosen[number] = names.claim(preferred(student))
        elif number in known:
            chosen[number] = known[number].name
    # Numbered names come last, so that none is another student's real name.
    return [chosen.get(n) or names.claim(preferred(student)) for n, student in enumerate(students)]
