from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from rlgrade.machine import cores
from rlgrade.staff.options import CourseFile


class Part(str, Enum):
    programs = "programs"
    mistakes = "mistakes"
    mutants = "mutants"
    held_out = "held_out"
    seeds = "seeds"
    luck = "luck"


def verify(
    lab: Annotated[str | None, typer.Argument(help="One lab. By default, all.")] = None,
    part: Annotated[list[Part] | None, typer.Option(help="Only this part. Repeatable.")] = None,
    question: Annotated[
        list[str] | None,
        typer.Option("--question", "-q", metavar="ID", help="Only this question. Repeatable."),
    ] = None,
    streams: Annotated[int, typer.Option(min=1, help="Random streams for each check.")] = 1000,
    pairs: Annotated[int, typer.Option(min=0, help="Random pairs of mistakes.")] = 100,
    terms: Annotated[int, typer.Option(min=0, help="Fresh seeds for the hidden cases.")] = 10,
    seed: Annotated[int | None, typer.Option(help="Repeat an audit. By default, fresh.")] = None,
    jobs: Annotated[int, typer.Option(min=1)] = cores(),
    out: Annotated[Path, typer.Option(help="Where the details go.")] = Path("out/verify"),
    course_file: CourseFile = None,
) -> None:
    """Staff: audit the graders. Do they pass wrong work, fail good work or misname a cause?"""
    import secrets
    from importlib import import_module

    from rlgrade import course
    from rlgrade.authoring.generate import refresh
    from rlgrade.errors import require
    from rlgrade.files import write_whole
    from rlgrade.grading.grader import select
    from rlgrade.grading.key import load_lab
    from rlgrade.staff.audit.common import Settings
    from rlgrade.staff.following import original
    from rlgrade.views.terminal import say

    lab = lab and original(lab, course_file)
    if Part.mutants in (part or Part):
        require("mutmut", "audit", "Making mutants")
    seed = secrets.randbelow(10**9) if seed is None else seed
    settings = Settings(jobs, streams, pairs, terms, seed, question or ())
    say(f"Seed {seed}. Details go to {out}.")
    failed = False
    for name in [lab] if lab else course.names():
        refresh(name)
        select(load_lab(name), question)
        for chosen in part or Part:
            found = import_module(f"rlgrade.staff.audit.{chosen.value}").audit(name, settings)
            lines = [f"{'✗' if found.faults else '✓'} {name} {chosen.value}: {found.summary}"]
            lines += [f"    {fault}" for fault in found.faults]
            say("\n".join(lines))
            write_whole(out / f"{name}-{chosen.value}.txt", "\n".join([*lines, *found.details, ""]))
            failed |= bool(found.faults)
    raise typer.Exit(failed)
