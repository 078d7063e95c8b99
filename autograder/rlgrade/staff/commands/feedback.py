from typing import Annotated

import typer

from rlgrade.staff.options import Column, CourseFile, GradebookFile, OutputFolder, Replace


def feedback(
    out: OutputFolder,
    course_file: CourseFile = None,
    gradebook: GradebookFile = None,
    column: Column = None,
    replace: Replace = False,
    hidden: Annotated[
        bool, typer.Option("--show-hidden", help="Show hidden cases too: all late work is in.")
    ] = False,
) -> None:
    """Staff: apply the decisions, and write DIR/feedback.zip to upload to Canvas or Moodle."""
    from rlgrade.staff.classroom.term.command import run

    run(out, course_file, gradebook, column, replace, returns=True, hidden=hidden)
