from pathlib import Path
from typing import Annotated

import typer

from rlgrade.student.options import CourseFile, lab_and_file

MAX_RUNS = 10_000


def run(
    lab: Annotated[str, typer.Argument(help="The lab's name, as on its handout.")],
    file: Annotated[Path | None, typer.Argument(help="Your work. By default, ./LAB.py.")] = None,
    out: Annotated[
        Path,
        typer.Option(help="The folder for the page, the figures and results.json."),
    ] = Path("results"),
    part: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID", help="Only this part, or `all` for the optional ones too. Repeatable."
        ),
    ] = None,
    runs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", max=MAX_RUNS, help="Runs for each row of a table."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Runs at a time. By default, one for each core."),
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="A few very short runs, to see that all works.")
    ] = False,
    course_file: CourseFile = None,
) -> None:
    """Run a lab's experiments on your work. This makes their tables and figures."""
    from rlgrade.experiments.showing import run_and_show

    lab, path = lab_and_file(lab, file, course_file, experiments=True)
    if not run_and_show(lab, path, out, part or [], runs, jobs, quick):
        raise typer.Exit(1)
