import sys
from collections.abc import Sequence
from pathlib import Path

import click

from rlgrade.student.options import PATH, course_option, jobs_option, question_option

PARTS = ("programs", "mistakes", "mutants", "held_out", "seeds", "luck")
COUNT = click.IntRange(min=0)


@click.argument("lab", required=False, help="By default, every lab.")
@click.option("--part", type=click.Choice(PARTS), multiple=True, help="Only this part. Repeatable.")
@question_option
@click.option(
    "--streams", type=click.IntRange(min=1), default=1000, help="Random streams for each check."
)
@click.option("--pairs", type=COUNT, default=100, help="Random pairs of mistakes.")
@click.option("--terms", type=COUNT, default=10, help="Fresh seeds for the hidden cases.")
@click.option("--seed", type=int, help="Repeat an audit. By default, fresh.")
@jobs_option
@click.option("--out", type=PATH, default="out/verify", help="Where the details go.")
@course_option
def verify(
    lab: str | None,
    part: Sequence[str],
    question: Sequence[str],
    streams: int,
    pairs: int,
    terms: int,
    seed: int | None,
    jobs: int | None,
    out: Path,
    course_file: Path | None,
) -> None:
    """Staff: audit the graders. Do they pass wrong work, fail good work or misname a cause?"""
    import secrets
    import time
    from importlib import import_module

    from rlgrade import course
    from rlgrade.authoring.generate import refresh
    from rlgrade.errors import require
    from rlgrade.files import write_whole
    from rlgrade.grading.grader import select
    from rlgrade.grading.key import load_lab
    from rlgrade.machine import cores
    from rlgrade.staff.audit.common import Settings
    from rlgrade.staff.course_setup import original
    from rlgrade.views.terminal import say

    lab = lab and original(lab, course_file)
    if "mutants" in (part or PARTS):
        require("mutmut", "audit", "Making mutants")
    seed = secrets.randbelow(10**9) if seed is None else seed
    settings = Settings(jobs or cores(), streams, pairs, terms, seed, question)
    say(f"Seed {seed}. Details go to {out}.")
    failed = False
    for name in [lab] if lab else course.names():
        started = time.monotonic()
        refresh(name)
        select(load_lab(name), question or None)
        for chosen in part or PARTS:
            found = import_module(f"rlgrade.staff.audit.{chosen}").audit(name, settings)
            lines = [f"{'✗' if found.faults else '✓'} {name} {chosen}: {found.summary}"]
            lines += [f"    {fault}" for fault in found.faults]
            say("\n".join(lines))
            write_whole(out / f"{name}-{chosen}.txt", "\n".join([*lines, *found.details, ""]))
            failed |= bool(found.faults)
        say(f"{name} took {(time.monotonic() - started) / 60:.1f} minutes.")
    sys.exit(failed)
