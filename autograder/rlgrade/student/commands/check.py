from pathlib import Path
from typing import Annotated

import typer

from rlgrade.student.options import CourseFile, lab_and_file


def check(
    lab: Annotated[str, typer.Argument(help="The lab's name, as on its handout.")],
    file: Annotated[Path | None, typer.Argument(help="Your work. By default, ./LAB.py.")] = None,
    question: Annotated[
        list[str] | None,
        typer.Option("--question", "-q", metavar="ID", help="Only this question. Repeatable."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again at every save.")] = False,
    course_file: CourseFile = None,
) -> None:
    """Run a lab's public checks on your work."""
    from rlgrade.sandbox import launcher
    from rlgrade.views import console

    launcher.warm_up()
    lab, path = lab_and_file(lab, file, course_file)
    words = ["rlgrade", "check", lab, *([str(file)] if file else [])]
    again = console.command_line([*words, "--course", str(course_file)] if course_file else words)
    from rlgrade.student import checking

    if watch:
        checking.watch(lab, path, question, again)
    elif not checking.check_once(lab, path, question, again):
        raise typer.Exit(1)
