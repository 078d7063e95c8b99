from pathlib import Path

import click

from rlgrade.staff.options import gradebook_options, output_folder
from rlgrade.student.options import course_option


@output_folder
@course_option
@gradebook_options
@click.option(
    "--show-hidden", "hidden", is_flag=True, help="Show hidden cases too: all late work is in."
)
def feedback(
    out: Path,
    course_file: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    replace: bool = False,
    hidden: bool = False,
) -> None:
    """Staff: write DIR/feedback.zip for Canvas or Moodle. This applies the decisions first."""
    from rlgrade.staff.classroom.pages import terminal
    from rlgrade.staff.classroom.storage.store import FEEDBACK
    from rlgrade.staff.classroom.term.command import applied
    from rlgrade.views.terminal import say

    out = out.expanduser()
    summary = applied(out, course_file, gradebook, column, replace, write_zip=True, hidden=hidden)
    terminal.show(summary, out)
    say(f"Feedback:  {out / FEEDBACK} ({'with' if hidden else 'without'} hidden cases)")
