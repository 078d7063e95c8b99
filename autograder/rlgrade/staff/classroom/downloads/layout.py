"""Tells one person's files from a class's.

In doubt it says a class. A row too many is seen at once, and a student who was taken for
another's backup may never be.
"""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import islice

from rlgrade.errors import Ungradable
from rlgrade.intake import lab_files
from rlgrade.intake.choice import holds_lab_file
from rlgrade.intake.delivery import Delivery
from rlgrade.staff.classroom.downloads.entries import Files, Item
from rlgrade.submission import whole_code

MANY = 5  # this many versions of a lab file side by side are a class, whatever they are called
# A name made of these words alone says what a file or folder is, and not whose.
PLAIN_WORDS = re.compile(
    r"(answer|archive|assignment|attempt|backup|bak|class|code|copy|download|draft|export|file"
    r"|final|handout|helper|lab|main|my|new|notebook|of|old|readme|report|rlgrade|script|solution"
    r"|solved|source|src|submission|temp|test|tmp|util|work)s?|(v|version)\d*"
)


def is_class(lab: str, items: list[Item]) -> bool:
    named = [item for item in items if not is_plain(item)]
    if has_lab_file(lab, items):
        # One person's, unless it is a stray among others' work. One more script may be a draft.
        others = with_work(lab, named, 2)
        if len(others) == 2 or any(not other.is_code for other in others):
            return True
        return len(with_work(lab, items, MANY)) == MANY
    works = with_work(lab, items, 2)
    if len(works) != 1:
        return bool(works or named)
    (work,) = works
    if work.is_code:
        return any(item is not work for item in named) and not _imports_any(work, items)
    return not (is_labs(work) or work.name.lower() in ("src", "source", "code"))


def has_lab_file(lab: str, items: list[Item]) -> bool:
    return bool(with_work(lab, [item for item in items if item.is_code and is_labs(item)], 1))


def is_plain(item: Item) -> bool:
    """Is it named for what it is, like `backup` or a lab, and so for no student?"""
    rest = _without_labs(item.stem)
    words = re.findall(r"[^\W_]+", rest)
    return all(map(PLAIN_WORDS.fullmatch, words)) if words else rest != item.stem.lower()


def is_labs(item: Item) -> bool:
    """Is it named for a lab, and for nobody?"""
    return is_plain(item) and _without_labs(item.stem) != item.stem.lower()


def with_work(lab: str, items: list[Item], most: int) -> list[Item]:
    """The first few that hold a lab file. Only so many are opened, however large the class."""
    return list(islice((item for item in items if holds_work(lab, item.files)), most))


def holds_work(lab: str, files: Files) -> bool:
    try:
        return holds_lab_file(lab, Delivery(files()))
    except Ungradable:
        return False


def _without_labs(name: str) -> str:
    """A short number after a lab's name is a copy's. A long one may be a student's id."""
    labs = "|".join(map(lab_files.spellings, lab_files.skeletons()))
    return re.sub(rf"({labs})([\W_]+\d{{1,2}}(?!\d))?", " ", name.lower())


def _imports_any(script: Item, items: list[Item]) -> bool:
    (file,) = script.files()
    with suppress(Ungradable):
        code = whole_code(file.path, Delivery.read(file))
        others = {item.stem for item in items if item is not script}
        return bool(others & lab_files.Outline.of(code).imports)
    return False
