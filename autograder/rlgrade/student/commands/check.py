import itertools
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
    if watch:
        _watch(lab, path, question, again)
    elif not _check_once(lab, path, question, again):
        raise typer.Exit(1)


def _check_once(lab: str, path: Path, questions: list[str] | None, again: str) -> bool:
    from rlgrade.errors import Ungradable
    from rlgrade.grading.grader import grade
    from rlgrade.results import Outcome, Report
    from rlgrade.submission import Submission
    from rlgrade.views import terminal

    done = itertools.count(1)

    def show_progress(report: Report) -> None:
        terminal.show_progress(next(done), len(report.questions))

    submission = Submission.from_file(path)
    report = grade(
        lab,
        submission,
        hidden=False,
        confined=False,
        questions=questions or None,
        progress=show_progress,
    )
    if report.problem:
        raise Ungradable(report.problem)
    terminal.show(report, again, pictures=bool(questions))
    return all(
        question.outcome is Outcome.PASSED
        or (question.optional and question.outcome is Outcome.NOT_STARTED and not questions)
        for question in report.questions
    )


def _watch(lab: str, path: Path, questions: list[str] | None, again: str) -> None:
    import watchfiles
    from rich.console import Console

    from rlgrade.errors import Ungradable, UserError
    from rlgrade.views import terminal

    if not path.is_file():
        raise UserError(f"There is no file {path} to watch.")
    # The folder is watched because editors save by replacing the file. The first, empty, batch
    # comes once watching has begun, so a save during the first check is not missed.
    batches = watchfiles.watch(
        path.resolve().parent,
        watch_filter=lambda _, changed: changed.lower().endswith((".py", path.name.lower())),
        recursive=False,
        rust_timeout=100,
        yield_on_timeout=True,
        raise_interrupt=False,
    )
    for _ in itertools.chain(itertools.islice(batches, 1), filter(None, batches)):
        Console().clear()
        try:
            _check_once(lab, path, questions, again)
        except Ungradable as error:
            terminal.say(str(error))
        terminal.say(f"\nWatching {path}. Press Ctrl+C to stop.")
