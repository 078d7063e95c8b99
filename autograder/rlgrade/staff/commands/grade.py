import os
import signal
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from rlgrade.staff.options import Column, CourseFile, GradebookFile, Replace


class Source(str, Enum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    GRADESCOPE = "gradescope"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"
    CLASS = "class"
    ONE = "one"


def grade(
    lab: Annotated[str, typer.Argument(help="The lab's name.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder, or an earlier run's.")],
    submissions: Annotated[
        Path | None,
        typer.Argument(help="One submission, a class or a platform's download, zipped or not."),
    ] = None,
    course_file: CourseFile = None,
    source: Annotated[
        Source | None,
        typer.Option(
            "--from",
            case_sensitive=False,
            metavar="LAYOUT",
            help="What SUBMISSIONS is, if its names leave a doubt: canvas, moodle, gradescope, "
            "blackboard, brightspace, class (a file or folder for each student) or one.",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many at once. By default, one a core."),
    ] = None,
    gradebook: GradebookFile = None,
    column: Column = None,
    replace: Replace = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask cluster.")
    ] = None,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run submitted code with all of your own rights.")
    ] = False,
    example: Annotated[
        bool, typer.Option("--example", help="Grade a generated class in place of SUBMISSIONS.")
    ] = False,
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="An earlier term's download, to look for copies of."),
    ] = None,
) -> None:
    """Staff: grade one submission or a class. This runs the public and the hidden checks."""
    from rlgrade.sandbox import launcher

    launcher.warm_up()

    from contextlib import nullcontext

    from rlgrade import course
    from rlgrade.authoring.example import example_class
    from rlgrade.errors import UserError
    from rlgrade.grading import key
    from rlgrade.sandbox.session import can_confine
    from rlgrade.staff import following
    from rlgrade.staff.classroom.downloads import download
    from rlgrade.staff.classroom.gradebooks.reading import read_gradebook
    from rlgrade.staff.classroom.pages import terminal
    from rlgrade.staff.classroom.run import Options, check_paths, grade_class
    from rlgrade.staff.classroom.similarity.sources import of_earlier_terms
    from rlgrade.staff.classroom.storage.store import Store

    if example == (submissions is not None):
        raise UserError("Give either SUBMISSIONS or --example.")
    if (column or replace) and not gradebook:
        raise UserError("--column and --replace are about a gradebook. Give --gradebook too.")
    out = _expanded(out)
    submissions, gradebook = (path and _expanded(path) for path in (submissions, gradebook))
    following.follow(course_file)
    checks = key.load_lab(lab)
    lab = checks.name
    following.say_what_is_dropped(lab)
    check_paths(submissions, out, gradebook)
    book = read_gradebook(gradebook, checks, column) if gradebook else None
    terms = [_expanded(path) for path in against or []]
    launcher.hide(*filter(None, [submissions, out, gradebook]), *terms)
    # The example is the kit's own code, so it may run where nothing can confine it.
    confined = not unconfined and (not example or can_confine())
    options = Options(jobs, scheduler, confined, replace, of_earlier_terms(lab, terms, submissions))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        store = Store(out, course.original(lab))
        with (
            download.opened(
                lab, submissions, [out, gradebook or out], source.value if source else None
            )
            if submissions
            else nullcontext(example_class(lab))
        ) as entries:
            summary = grade_class(checks, entries, store, book, options)
    except KeyboardInterrupt:
        typer.echo("\nStopped. Run the same command again to go on from here.", err=True)
        raise typer.Exit(130) from None
    except OSError as error:
        raise UserError(f"{error}. Fix that and run this again: finished work is kept.") from None
    terminal.show(summary, out)
    if summary.failed:
        raise typer.Exit(1)


def _expanded(path: Path) -> Path:
    """zsh and sh leave the tilde in `make grade SUBMISSIONS=~/class.zip` as it is."""
    return Path(os.path.expanduser(path))
