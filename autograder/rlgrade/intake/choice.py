"""Chooses the lab file among a student's files."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rlgrade import course
from rlgrade.errors import Ungradable
from rlgrade.intake import archives, lab_files
from rlgrade.intake.helpers import UNWRITABLE, among, gather
from rlgrade.intake.lab_files import Outline
from rlgrade.intake.listing import File
from rlgrade.intake.student_files import MAX_BYTES, StudentFiles
from rlgrade.submission import MAX_SOURCE_BYTES, Submission, whole_code

MAX_CODE = 20 * MAX_SOURCE_BYTES  # characters, in all the files that are looked at


@dataclass(frozen=True)
class Candidate:
    file: File
    outline: Outline
    digest: bytes  # of its code, whatever its line endings and blank lines

    @property
    def module(self) -> str:
        return self.file.name.removesuffix(".py")


def submission_in(lab: str, handed_in: StudentFiles) -> Submission:
    """Raises Ungradable, or adds to `handed_in.notes`."""
    main = _lab_file(lab, handed_in)
    data = handed_in.read(main)
    name = lab_files.without_second_suffix(main.name)
    if UNWRITABLE.search(name):
        name = lab + name[name.rindex(".") :]
    files, faults = gather(name, data, among(_beside(main, handed_in)))
    handed_in.faults += faults.values()
    handed_in.notes += [f"Passed over: {fault}" for fault in handed_in.faults[:10]]
    return Submission(name, files)


def _beside(main: File, handed_in: StudentFiles) -> Iterator[File]:
    """The files in and under its folder, with archives left packed as they are on the disk."""
    for file in handed_in.files + handed_in.archives:
        if file is not main and file.path.startswith(main.folder):
            moved = file.moved(file.path.removeprefix(main.folder))
            if not any(map(archives.is_archive, moved.folder.split("/"))):
                yield moved


def holds_lab_file(lab: str, handed_in: StudentFiles) -> bool:
    """True if some file is clearly meant as the lab file, even if it cannot be graded."""
    named = any(lab_files.is_named_like_lab(lab, file.name) for file in handed_in.files)
    return named or any(_is_lab_file(lab, each) for each in _read_code(lab, handed_in)[0])


def _lab_file(lab: str, handed_in: StudentFiles) -> File:
    readable, unreadable = _read_code(lab, handed_in)
    candidates, of_other_labs = _candidates(lab, readable)
    # An unchanged copy of the handout's script or notebook does not count as work.
    begun = [
        each
        for each in candidates
        if not lab_files.has_exact_name(lab, each.file.name)
        or not lab_files.is_untouched(lab, each.outline)
    ]
    named = [each for each in begun if lab_files.has_exact_name(lab, each.file.name)]
    likely = [each for each in begun if _is_lab_file(lab, each)]
    blank = [each for each in candidates if each not in begun]
    if not named and not likely:
        # Say what is wrong with the file that was meant, and grade no helper in its place.
        meant = [
            why
            for file, why in unreadable + of_other_labs
            if lab_files.is_named_like_lab(lab, file.name)
        ]
        faults = meant + (handed_in.faults if not blank else [])
        if faults:
            raise Ungradable(faults[0])
    if not candidates:
        raise Ungradable(
            next((why for _, why in of_other_labs + unreadable), _not_found_message(lab, handed_in))
        )
    others = named + likely
    if named:
        chosen = _nearest(lab, named)
    elif blank and not likely:
        chosen = _nearest(lab, blank)
    else:
        chosen = _only(lab, likely or begun)
        others += blank
    not_graded = [each.file.path for each in others if each.digest != chosen.digest]
    not_graded += [
        file.path for file, _ in unreadable if lab_files.is_named_like_lab(lab, file.name)
    ]
    if not_graded:
        handed_in.notes.append(f"Graded {chosen.file.path}, and not {_short_list(not_graded)}.")
    return chosen.file


def _read_code(lab: str, handed_in: StudentFiles) -> tuple[list[Candidate], list[tuple[File, str]]]:
    """Files named for the lab are read first, in case the limit on size is reached."""
    readable, unreadable = [], []
    files = [file for file in handed_in.files if lab_files.is_code(file.name)]
    files.sort(key=lambda file: not lab_files.is_named_like_lab(lab, file.name))
    bytes_left, characters_left = MAX_BYTES, MAX_CODE
    for file in files:
        try:
            if file.size > bytes_left or characters_left < 0:
                raise Ungradable(f"{file.path} is too large, or comes after too much other code.")
            bytes_left -= file.size
            data = file.read()
            code = whole_code(lab_files.without_second_suffix(file.path), data) if data else ""
            if not code.strip():
                raise Ungradable(f"{file.path} is empty. Save your work and hand it in again.")
        except Ungradable as fault:
            unreadable.append((file, str(fault)))
        else:
            characters_left -= len(code)
            lines = "\n".join(filter(None, map(str.rstrip, code.split("\n"))))
            digest = hashlib.sha256(lines.encode(errors="replace")).digest()
            readable.append(Candidate(file, Outline.of(code), digest))
    return readable, unreadable


def _candidates(lab: str, files: list[Candidate]) -> tuple[list[Candidate], list[tuple[File, str]]]:
    """The files that could be the lab file, and those that belong to another lab."""
    candidates, of_other_labs = [], []
    for each in files:
        name, names = each.file.name, each.outline.names
        if other := lab_files.other_lab(lab, name, names):
            why = f"{each.file.path} is another lab's file: it is for {other}, and this is {lab}."
            of_other_labs.append((each.file, why))
        elif lab_files.fraction_defined(lab, names) or lab_files.is_named_like_lab(lab, name):
            candidates.append(each)
    # A notebook that defines none of the lab's functions is only for trying out the script.
    candidates = [
        each
        for each in candidates
        if each.file.name.lower().endswith(".py")
        or lab_files.fraction_defined(lab, each.outline.names)
    ] or candidates
    # A module that a candidate imports is its helper, however much of the work it holds.
    imported = {
        (each.file.folder, word)
        for each in candidates
        if _is_lab_file(lab, each)
        for word in each.outline.imports - {each.module, *course.both_names(lab)}
    }
    mains = [each for each in candidates if (each.file.folder, each.module) not in imported]
    return mains or candidates, of_other_labs


def _is_lab_file(lab: str, candidate: Candidate) -> bool:
    named = lab_files.is_named_like_lab(lab, candidate.file.name)
    return (
        named or lab_files.fraction_defined(lab, candidate.outline.names) >= lab_files.MIN_FRACTION
    )


def _nearest(lab: str, named: list[Candidate]) -> Candidate:
    """Of files with the exact name, the one nearest the top: the others are backups."""
    top = min(each.file.path.count("/") for each in named)
    named = [each for each in named if each.file.path.count("/") == top]
    if len({each.file.folder for each in named}) > 1:
        return _only(lab, named)
    # A script and a notebook side by side: the one that is further along, or else the script.
    full = [
        each
        for each in named
        if lab_files.fraction_defined(lab, each.outline.names) >= lab_files.MIN_FRACTION
    ]
    return min(full or named, key=lambda each: (each.outline.stubs, each.file.name != f"{lab}.py"))


def _only(lab: str, candidates: list[Candidate]) -> Candidate:
    if len({each.digest for each in candidates}) > 1:
        paths = _short_list([each.file.path for each in candidates])
        raise Ungradable(
            f"More than one file could be the lab file, and they differ: {paths}. "
            f"Hand in just one, named {lab}.py."
        )
    return candidates[0]


def _not_found_message(lab: str, handed_in: StudentFiles) -> str:
    found = _short_list([file.path for file in handed_in.files]) or "nothing"
    return f"No lab file was found. Hand in {lab}.py or {lab}.ipynb. The submission holds {found}."


def _short_list(paths: Sequence[str]) -> str:
    unique = [path[-200:] for path in dict.fromkeys(paths)]
    return ", ".join(unique[:5]) + (f" and {len(unique) - 5} more" if len(unique) > 5 else "")
