"""Decides whether files with no platform's names are one student's work or a whole class."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import islice

from rlgrade.errors import Ungradable, UserError
from rlgrade.intake import lab_files
from rlgrade.intake.choice import holds_lab_file
from rlgrade.intake.student_files import StudentFiles
from rlgrade.staff.classroom.downloads.entries import Files, Item
from rlgrade.submission import whole_code

MAX_VERSIONS = 5  # with this many versions of a lab file, they may be different students'
# A name made only of these words is not a student's name.
GENERIC_WORDS = re.compile(
    r"(answer|archive|assignment|attempt|backup|bak|class|code|copy|download|draft|export|file"
    r"|final|handout|helper|lab|main|my|new|notebook|of|old|readme|report|rlgrade|script|solution"
    r"|solved|source|src|submission|temp|test|tmp|util|work)s?|(v|version)\d*"
)
BACKUP = re.compile(r"(?<![a-z])(backup|bak|copy|draft|old)(?![a-z])", re.IGNORECASE)


class UnclearLayout(UserError):
    """The download can be read in two ways, which give different students."""

    @classmethod
    def about(cls, items: list[Item]) -> UnclearLayout:
        return cls(
            f"{items[0].name} and {items[1].name} could be one student's work, or two students'. "
            "Give --from one if all is one student's, or --from class if each file or folder "
            "there is another student's."
        )


def is_class(lab: str, items: list[Item]) -> bool:
    """Are these several students' work? Raises UnclearLayout if the names do not show it."""
    named = named_work(lab, items)
    if len(named) > 1:
        return True
    if lab_file := find_lab_file(lab, items):
        if named and not BACKUP.search(named[0].name):
            raise UnclearLayout.about([lab_file, named[0]])
        if len(versions := with_work(lab, items, MAX_VERSIONS)) == MAX_VERSIONS:
            raise UnclearLayout.about(versions)
        return False
    work = with_work(lab, items, 2)
    if len(work) > 1 and not named:
        raise UnclearLayout.about(work)
    if len(work) > 1:
        return True
    others = [item for item in items if item not in work and not is_generic(item)]
    if not work:
        return bool(others)
    if not work[0].is_code:
        return not (is_named_for_lab(work[0]) or work[0].name.lower() in ("src", "source", "code"))
    if not others or _imports_any(work[0], items):
        return False
    if not any(item.may_hold_code for item in others):  # such as hw.py and essay.pdf
        raise UnclearLayout.about(work + others)
    return True


def find_lab_file(lab: str, items: list[Item]) -> Item | None:
    scripts = [item for item in items if item.is_code and is_named_for_lab(item)]
    return next(iter(with_work(lab, scripts, 1)), None)


def is_generic(item: Item) -> bool:
    """True for a name that cannot be a student's, such as `backup` or the name of a lab."""
    rest = _without_lab_names(item.stem)
    words = re.findall(r"[^\W_]+", rest)
    return all(map(GENERIC_WORDS.fullmatch, words)) if words else rest != item.stem.lower()


def is_named_for_lab(item: Item) -> bool:
    return is_generic(item) and _without_lab_names(item.stem) != item.stem.lower()


def named_work(lab: str, items: list[Item]) -> list[Item]:
    """The first few items that hold a lab file, and whose name may be a student's."""
    return with_work(lab, [item for item in items if not is_generic(item)], 3)


def with_work(lab: str, items: list[Item], most: int) -> list[Item]:
    """The first few that hold a lab file. Only so many are opened, however large the class."""
    return list(islice((item for item in items if holds_work(lab, item.files)), most))


def holds_work(lab: str, files: Files) -> bool:
    try:
        return holds_lab_file(lab, StudentFiles(files()))
    except Ungradable:
        return False


def _without_lab_names(name: str) -> str:
    """A short number after a lab's name marks a copy. A long one may be a student's id."""
    labs = "|".join(map(lab_files.spellings, lab_files.skeletons()))
    return re.sub(rf"({labs})([\W_]+\d{{1,2}}(?!\d))?", " ", name.lower())


def _imports_any(script: Item, items: list[Item]) -> bool:
    (file,) = script.files()
    with suppress(Ungradable):
        code = whole_code(file.path, StudentFiles.read(file))
        others = {item.stem for item in items if item is not script}
        return bool(others & lab_files.Outline.of(code).imports)
    return False
