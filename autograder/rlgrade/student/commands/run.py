import sys
from collections.abc import Sequence
from pathlib import Path

import click

from rlgrade.student import options

MAX_RUNS = 10_000


@options.lab_argument
@options.file_argument
@click.option(
    "--out",
    type=options.PATH,
    default="results",
    metavar="DIR",
    help="The folder for the page, the figures and results.json.",
)
@click.option(
    "--part",
    multiple=True,
    metavar="ID",
    help="Only this part, or `all` for the optional ones too. Repeatable.",
)
@click.option(
    "--runs", type=click.IntRange(1, MAX_RUNS), metavar="N", help="Runs for each row of a table."
)
@options.jobs_option
@click.option("--quick", is_flag=True, help="A few very short runs, to see that all works.")
@options.course_option
def run(
    lab: str,
    file: Path | None,
    out: Path,
    part: Sequence[str],
    runs: int | None,
    jobs: int | None,
    quick: bool,
    course_file: Path | None,
) -> None:
    """Run a lab's experiments on your work. This makes their tables and figures."""
    from rlgrade.experiments.showing import run_and_show

    lab, path = options.lab_and_file(lab, file, course_file, experiments=True)
    if not run_and_show(lab, path, out, list(part), runs, jobs, quick):
        sys.exit(1)
