import sys
from collections.abc import Sequence
from pathlib import Path

import click

from rlgrade.student import options


@options.lab_argument
@options.file_argument
@options.question_option
@click.option("--watch", is_flag=True, help="Check again at every save.")
@options.course_option
def check(
    lab: str, file: Path | None, question: Sequence[str], watch: bool, course_file: Path | None
) -> None:
    """Run a lab's public checks on your work."""
    from rlgrade import course
    from rlgrade.sandbox import launcher
    from rlgrade.views import console

    lab, path = options.lab_and_file(lab, file, course_file)
    launcher.warm_up(course.checks_module(lab))
    words = ["rlgrade", "check", lab, *([str(file)] if file else [])]
    again = console.command_line([*words, "--course", str(course_file)] if course_file else words)
    from rlgrade.student import checking

    if watch:
        checking.watch(lab, path, question, again)
    elif not checking.check_once(lab, path, question, again):
        sys.exit(1)
