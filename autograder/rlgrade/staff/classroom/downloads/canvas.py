"""Reads the names in a Canvas download: `doejane_LATE_<user id>_<attachment id>_<file>`.

Any name with two numbers in it fits that pattern, as `2026_10_kim.py` does. So it is believed only
where the files, taken together, could have come from Canvas.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from rlgrade.staff.classroom.downloads import layout
from rlgrade.staff.classroom.downloads.entries import Entry, Item, Student

# Canvas leaves out the letters that it cannot spell in ASCII, so a name may be empty.
NAMED = re.compile(
    r"(?P<name>.*?)_?(?P<late>(?<![^_])(?i:LATE)_)?(?<![^_])(?P<id>\d+)_"
    r"((?P<number>\d{1,20})_|(?=(text|link)\.html\Z))(?P<file>.+)",
    re.DOTALL,
)
ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon_(?P<id>[^\W_]+))_((?P<number>\d{1,20})_)?(?P<file>.+)",
    re.DOTALL,
)
REPEAT = re.compile(r"(?<=.)-\d{1,2}(?=(\.tar)?\.\w+\Z)")  # added to a name that Canvas has seen


@dataclass(frozen=True)
class Upload:
    source: str  # what the download calls it
    item: Item  # under the name that the student gave it
    number: int  # Canvas numbers attachments as they arrive
    late: bool


def entries(lab: str, items: list[Item]) -> tuple[list[Entry], list[Item]]:
    """The entries that Canvas named, and the items that are left."""
    found: dict[tuple[str, str], list[Upload]] = defaultdict(list)
    for item in items:
        if match := ANONYMOUS.fullmatch(item.name) or NAMED.fullmatch(item.name):
            number, late = int(match["number"] or 0), bool(match["late"])
            upload = Upload(item.name, item.renamed(match["file"]), number, late)
            found[match["name"], match["id"]].append(upload)
    found = {who: uploads for who, uploads in found.items() if not _reuses_a_number(uploads)}
    # One student who could only be Canvas's speaks for the rest, whatever they handed in.
    names, ids = Counter(name for name, _ in found), Counter(id for _, id in found)
    if not any(
        ids[id] == 1 and _is_one_person(lab, uploads, has_name=bool(name) and names[name] == 1)
        for (name, id), uploads in found.items()
    ):
        return [], items
    taken = {upload.source for uploads in found.values() for upload in uploads}
    made = [_entry(Student(name or id, "Canvas", id), each) for (name, id), each in found.items()]
    return made, [item for item in items if item.name not in taken]


def _may_name_someone(upload: Upload) -> bool:
    return upload.item.may_hold_code and not layout.is_plain(upload.item)


def _reuses_a_number(uploads: list[Upload]) -> bool:
    """Canvas never does, so `kim.py` and `lee.py` under one number are two people's."""
    numbers = [upload.number for upload in uploads if upload.number and _may_name_someone(upload)]
    return len(set(numbers)) < len(numbers)


def _is_one_person(lab: str, uploads: list[Upload], has_name: bool) -> bool:
    """Is it the start of these files' names that says whose they are, and nothing after it?"""
    work = [upload.item for upload in uploads if upload.item.may_hold_code]
    if len({item.name for item in work}) < len(work):  # the second number may be a student's id
        return False
    if sum(map(_may_name_someone, uploads)) > 1 and layout.is_class(lab, work):
        return False
    return has_name or any(map(layout.is_plain, work))


def _entry(student: Student, uploads: list[Upload]) -> Entry:
    newest: dict[str, Item] = {}
    notes = []
    for upload in sorted(uploads, key=lambda upload: upload.number):
        item = upload.item
        name = REPEAT.sub("", item.name) if item.is_code or item.is_archive else item.name
        if name in newest:
            notes.append(f"Took {item.name}, which is newer, and not {newest[name].name}.")
        newest[name] = item
    return Entry(
        (student,),
        "; ".join(upload.source for upload in uploads),
        lambda: (file for name, item in newest.items() for file in item.files_as(name)),
        late=any(upload.late for upload in uploads),
        notes=tuple(notes),
    )
