from functools import partial
from pathlib import Path

import click

from rlgrade.staff.options import gradebook_options, output_folder
from rlgrade.student.options import course_option


@output_folder
@course_option
@gradebook_options
@click.option("--hide-names", "hide", is_flag=True, help="Start with names hidden.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="With 0, any free port."
)
@click.option("--open/--no-open", "opens", default=True, help="Open a browser.")
def mark(
    out: Path,
    course_file: Path | None,
    gradebook: Path | None,
    column: str | None,
    replace: bool,
    hide: bool,
    port: int,
    opens: bool,
) -> None:
    """Staff: mark the written answers in a browser. It goes one question at a time."""
    from rlgrade.staff.classroom.marking.command import run
    from rlgrade.staff.classroom.term.command import applied

    apply = partial(applied, out, course_file, gradebook, column, replace)
    if gradebook or column or replace:
        apply()  # report a wrong gradebook option now, and not after all the marking
    run(out.expanduser(), course_file, apply, port, hide, opens)
