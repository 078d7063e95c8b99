"""Finds the helper files of one lab file, in a folder that may hold other people's work too."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from rlgrade import course
from rlgrade.errors import Ungradable
from rlgrade.intake import archives, helpers, lab_files
from rlgrade.intake.listing import File
from rlgrade.intake.student_files import StudentFiles
from rlgrade.submission import whole_code

STORE = ".rlgrade"  # marks the output folder of `grade`


def helpers_in_shared_folder(path: Path) -> Iterator[File]:
    """What `helpers.gather` finds, without anything that is plainly not this student's."""
    folder = path.parent.resolve()
    beside = helpers.in_folder(folder)
    beside.pop(path.name, None)
    foreign = {name for name in beside if _is_foreign(folder / name, beside)}
    beside |= {name: partial(_refuse, name) for name in foreign}
    # If other people's work is here, a pattern such as "*.csv" would match their files too.
    files, faults = helpers.gather(path.name, path.read_bytes(), beside, patterns=not foreign)
    yield from (File.holding(name, data) for name, data in files.items() if name != path.name)
    yield from (File.refused(name, why) for name, why in faults.items())


def _refuse(name: str) -> list[File]:
    raise Ungradable(f"{name} may be someone else's. If it is not, grade the whole folder.")


def _is_foreign(path: Path, beside: helpers.Neighbours) -> bool:
    solutions = (course.ROOT / "solutions").resolve()
    if path.is_relative_to(solutions) or solutions.is_relative_to(path) or path.is_symlink():
        return True
    if os.path.exists(path / STORE):
        return True
    try:
        return any(map(_holds_work, islice(beside[path.name](), helpers.MAX_IN_FOLDER)))
    except Ungradable:
        return True


def _holds_work(file: File) -> bool:
    """Is it an archive, or a lab file that someone has worked on?"""
    if archives.is_archive(file.name):
        return True
    if not lab_files.is_code(file.name):
        return False
    outline = lab_files.Outline.of("")
    with suppress(Ungradable):
        outline = lab_files.Outline.of(whole_code(file.name, StudentFiles.read(file)))
    labs = lab_files.skeletons()
    if any(lab_files.is_untouched(lab, outline) for lab in labs):
        return False
    named = any(lab_files.is_named_like_lab(lab, file.name) for lab in labs)
    return named or any(
        lab_files.fraction_defined(lab, outline.names) >= lab_files.MIN_FRACTION for lab in labs
    )
