"""Picks the student's lines that the feedback shows, from all that ran in a failed case."""

from dataclasses import replace
from functools import cache

from rlgrade import course
from rlgrade.results import Line

MOST = 25


def chosen(lab: str, main: str, lines: list[Line], mismatch: tuple[str, str] | None) -> list[Line]:
    """`lines` has the most recent first, and `mismatch` is what was expected and what came."""
    theirs = [line for line in lines if line.code.strip() not in _given(lab)]
    # A function that the student has worked on is shown whole, but for a given constructor's lines.
    worked_on = {(line.file, line.function) for line in theirs if line.function != "__init__"}
    kept = [line for line in lines if line in theirs or (line.file, line.function) in worked_on]
    kept = [replace(x, in_helper=not x.file.startswith(main)) for x in (kept or lines)[:MOST]]
    for number, line in enumerate(kept):
        if mismatch and line.values.endswith(f" {mismatch[1]}") and not line.code.endswith(":"):
            kept[number] = replace(line, expected=mismatch[0])
            break
    return sorted(kept, key=lambda line: (len(line.file), line.file, line.number))


def skeleton_of(lab: str) -> str:
    return course.settings().lab(lab).skeleton or _stored_skeleton(course.original(lab))


@cache
def _stored_skeleton(lab: str) -> str:
    path = course.public_folder(lab) / f"{lab}.py"
    return path.read_text(encoding="utf-8") if path.exists() else ""


@cache
def _given(lab: str) -> set[str]:
    return {line.partition("  #")[0].strip() for line in skeleton_of(lab).splitlines()}
