"""Canvas: files named `doejane_LATE_<user id>_<attachment id>_<file>`, and the gradebook export."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from rlgrade.checks.model import Lab
from rlgrade.staff.classroom.downloads import layout
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student
from rlgrade.staff.classroom.gradebooks import names, plain_table
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook, Match, Person
from rlgrade.staff.classroom.gradebooks.sheet import Sheet, letters

IDS_AND_FILE = re.compile(
    r"(?P<late>(?i:LATE)_)?(?P<id>\d+)_"
    r"((?P<attachment>\d{1,20})_|(?=(text|link)\.html\Z))(?P<file>.+)",
    re.DOTALL,
)
ANONYMOUS = re.compile(IDS_AND_FILE.pattern.replace(r"(?P<id>\d+)", r"anon_(?P<id>[^\W_]+)"))
REPEAT = re.compile(r"(?<=.)-\d{1,2}(?=(\.tar)?\.\w+\Z)")  # added to a name that Canvas has seen
ASSIGNMENT = re.compile(r"(.*)\(\d+\)\s*", re.DOTALL)  # the title of a column of grades


@dataclass(frozen=True)
class Upload:
    """One way to read the name of a file."""

    source: str  # what the download calls it
    name: str  # may be empty: Canvas leaves out letters that it cannot spell in ASCII
    id: str
    attachment: int  # Canvas numbers attachments as they arrive
    late: bool
    item: Item  # under the name that the student gave it


def entries(lab: str, items: list[Item], chosen: bool) -> tuple[list[Entry], list[Item]]:
    readings = [each for each in map(_readings, items) if each]
    certain = {(each[0].name, each[0].id) for each in readings if len(each) == 1}
    students = defaultdict(list)
    for each in readings:
        # `team_1_101_900_x.py` can be read in two ways. Prefer the longer number as the user id.
        upload = max(each, key=lambda u: ((u.name, u.id) in certain, min(len(u.id), 3)))
        students[upload.name, upload.id].append(upload)
    groups = list(students.values())
    if not chosen:
        groups = [uploads for uploads in groups if not _repeats_an_attachment(uploads)]
        if not _is_canvas(lab, groups):
            return [], items
    taken = {upload.source for uploads in groups for upload in uploads}
    return list(map(_entry, groups)), [item for item in items if item.name not in taken]


def _readings(item: Item) -> list[Upload]:
    def upload(name: str, match: re.Match[str]) -> Upload:
        attachment, late = int(match["attachment"] or 0), bool(match["late"])
        return Upload(item.name, name, match["id"], attachment, late, item.renamed(match["file"]))

    if match := ANONYMOUS.fullmatch(item.name):
        return [upload(f"anon_{match['id']}", match)]
    found = []
    for word in re.finditer(r"[^_]+", item.name):
        if match := IDS_AND_FILE.fullmatch(item.name, word.start()):
            found.append(upload(item.name[: word.start()].removesuffix("_"), match))
            if match["late"]:  # it marks where the name ends
                break
        elif found:
            break
    return found


def _repeats_an_attachment(uploads: list[Upload]) -> bool:
    """Canvas never repeats an attachment's id, as `2026_10_kim.py` and `2026_10_lee.py` would."""
    named = [u for u in uploads if u.item.may_hold_code and not layout.is_generic(u.item)]
    return len({upload.attachment for upload in named}) < len(named)


def _is_canvas(lab: str, students: list[list[Upload]]) -> bool:
    """True if at least one student's files can only have been named by Canvas.

    The form of a name is not enough, since any name with two numbers has that form.
    """
    uses_of_name = Counter(uploads[0].name for uploads in students)
    uses_of_id = Counter(uploads[0].id for uploads in students)
    for uploads in students:
        name, id = uploads[0].name, uploads[0].id
        code = [upload.item for upload in uploads if upload.item.may_hold_code]
        has_own_name = name and uses_of_name[name] == 1
        if (
            uses_of_id[id] == 1
            and (has_own_name or any(map(layout.is_generic, code)))
            and len({item.name for item in code}) == len(code)
            and len(layout.named_work(lab, code)) < 2
        ):
            return True
    for uploads in students:
        if len(uploads) > 1:
            raise layout.UnclearLayout(
                f"{uploads[0].source} and {uploads[1].source} could be one student's files from "
                "Canvas, or two students'. Give --from canvas or --from class."
            )
    return False


def _entry(uploads: list[Upload]) -> Entry:
    newest: dict[str, Item] = {}
    notes = []
    for upload in sorted(uploads, key=lambda upload: upload.attachment):
        item = upload.item
        name = REPEAT.sub("", item.name) if item.is_code or item.is_archive else item.name
        if name in newest:
            notes.append(f"Took {item.name}, which is newer, and not {newest[name].name}.")
        newest[name] = item
    first = uploads[0]
    ids = [{each.id for each in _readings(replace(u.item, name=u.source))} for u in uploads]
    other_ids = tuple(sorted(set.intersection(*ids) - {first.id}))
    return Entry.of_uploads(
        Student(first.name or first.id, "Canvas", first.id, other_ids=other_ids),
        [upload.source for upload in uploads],
        lambda: (file for name, item in newest.items() for file in item.files_as(name)),
        late=any(upload.late for upload in uploads),
        notes=tuple(notes),
    )


def find(book: Gradebook, student: Student) -> Match:
    if student.name == f"anon_{student.id}":
        return Match(
            problem="Canvas graded this anonymously, and its anonymous ids are in no gradebook. "
            "Download the submissions again when Canvas shows the names.",
            may_belong_to_others=True,
        )
    if "Canvas" not in book.kinds:
        return book.find_by_name(student.name)
    ids = (student.id, *student.other_ids)
    people = [person for id in ids for person in book.with_id(id, "Canvas")]
    if len(people) > 1:
        people = [person for person in people if _has_name(person, student)] or people
    if len(people) != 1:
        return Match.of_one(people)
    if people[0] in (team := book.in_group(student.name)):
        return Match(team)
    if student.name == student.id or _has_name(people[0], student):
        return Match(people)
    return Match(
        people,
        f"This seems to be a group's work, and Canvas names only one member, {people[0].label}. "
        "To grade the others too, add a Group column with each student's group to the gradebook.",
        may_belong_to_others=True,
    )


def _has_name(person: Person, student: Student) -> bool:
    pair = student.name, person.name
    return names.resemble(*pair) and not names.has_other_letters(*pair)


def is_gradebook(header: list[str], below: list[list[str]]) -> bool:
    titles = set(map(letters, header))
    return "id" in titles and bool(
        titles & {"student", "section"} or any(map(ASSIGNMENT.fullmatch, header))
    )


def gradebook(sheet: Sheet, lab: Lab, wanted: str | None) -> Gradebook:
    # The columns without an assignment's id are totals and notes.
    titles = {n: ASSIGNMENT.fullmatch(cell) for n, cell in enumerate(sheet.header)}
    assignments = {n: match[1].strip() for n, match in titles.items() if match}
    book = plain_table.gradebook(sheet, lab, wanted, assignments)
    book.copied_columns |= set(sheet.titled("section", "rootaccount"))
    if not any(person.name for person in book.people) and 0 not in assignments:
        book.copied_columns.add(0)  # the names, under a title in another language
    book.copies_every_student = False
    for person in book.people:
        if book.grade(person).upper() == "N/A":
            person.reason_to_skip = (
                "N/A: the lab is not assigned to them, so Canvas would discard a grade"
            )
    return book
