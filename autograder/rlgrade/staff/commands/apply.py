from pathlib import Path

from rlgrade.staff.options import gradebook_options, output_folder
from rlgrade.student.options import course_option


@output_folder
@course_option
@gradebook_options
def apply(
    out: Path,
    course_file: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    replace: bool = False,
) -> None:
    """Staff: update the grades from DIR/decisions.csv. This runs no submitted code."""
    from rlgrade.staff.classroom.pages import terminal
    from rlgrade.staff.classroom.term.command import applied

    terminal.show(applied(out, course_file, gradebook, column, replace), out.expanduser())
