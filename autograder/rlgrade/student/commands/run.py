from pathlib import Path
from typing import Annotated

import typer

from rlgrade.student.options import CourseFile, lab_and_file

MAX_RUNS = 10_000


def run(
    lab: Annotated[str, typer.Argument(help="The lab's name, as on its handout.")],
    out: Annotated[Path, typer.Option(help="The folder for the page, figures and results.json.")],
    file: Annotated[Path | None, typer.Argument(help="Your work. By default, ./LAB.py.")] = None,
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
    from contextlib import closing

    from rlgrade.experiments import terminal
    from rlgrade.experiments.folder import Folder
    from rlgrade.experiments.model import parts_of
    from rlgrade.experiments.running import run_parts
    from rlgrade.submission import Submission

    lab, path = lab_and_file(lab, file, course_file, experiments=True)
    parts = parts_of(lab, part or ())
    work = Submission.from_file(path)
    folder = Folder(out, lab, work, quick)
    statuses: list[str] = []
    with terminal.progress_bar() as progress:
        results = run_parts(lab, work, parts, runs=runs, jobs=jobs, quick=quick, progress=progress)
        with closing(results):
            for finished in results:
                for note in () if statuses else finished.notes:
                    terminal.say(note, "yellow")
                record = folder.add(finished)
                terminal.show(finished.part.id, record, folder.seconds[finished.part.id])
                statuses.append(record["status"])
    if quick:
        terminal.say("\nThese were quick runs, far too short to learn from.", "yellow")
    if "failed" in statuses:
        terminal.say(f"\nA part failed. `rlgrade check {lab}` may tell you why.", "red")
    terminal.say(f"\nTables and figures: {folder.page}")
    raise typer.Exit(int("failed" in statuses))
