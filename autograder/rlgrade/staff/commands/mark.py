from functools import partial
from typing import Annotated

import typer

from rlgrade.staff.options import Column, CourseFile, GradebookFile, OutputFolder, Replace


def mark(
    out: OutputFolder,
    course_file: CourseFile = None,
    gradebook: GradebookFile = None,
    column: Column = None,
    replace: Replace = False,
    hide: Annotated[bool, typer.Option("--hide-names", help="Start with names hidden.")] = False,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="By default, any that is free.")
    ] = 0,
    opens: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser.")] = True,
) -> None:
    """Staff: mark the written answers in a browser, one question at a time."""
    from rlgrade.staff.classroom.marking.command import run
    from rlgrade.staff.classroom.term.command import applied

    apply = partial(applied, out, course_file, gradebook, column, replace)
    if gradebook or column or replace:
        apply()  # so that a fault in these shows now, and not after an evening's work
    run(out.expanduser(), course_file, apply, port, hide, opens)
