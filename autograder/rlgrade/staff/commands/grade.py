import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from rlgrade.staff.options import check_gradebook_options, gradebook_options
from rlgrade.student.options import PATH, course_option, jobs_option

LAYOUTS = ("canvas", "moodle", "gradescope", "blackboard", "brightspace", "class", "one")


@click.argument("lab", help="The lab's name.")
@click.argument(
    "submissions",
    type=PATH,
    required=False,
    help="One submission, a class or a platform's download, zipped or not.",
)
@click.option(
    "--out", type=PATH, required=True, metavar="DIR", help="A new folder, or an earlier run's."
)
@course_option
@click.option(
    "--from",
    "source",
    type=click.Choice(LAYOUTS, case_sensitive=False),
    metavar="LAYOUT",
    help="What SUBMISSIONS is, if its names leave a doubt: canvas, moodle, gradescope, "
    "blackboard, brightspace, class (a file or folder for each student) or one.",
)
@jobs_option
@gradebook_options
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--unconfined", is_flag=True, help="Run submitted code with all of your own rights.")
@click.option("--example", is_flag=True, help="Grade a generated class in place of SUBMISSIONS.")
@click.option(
    "--against",
    type=PATH,
    multiple=True,
    help="An earlier term's download, to look for copies of. Repeatable.",
)
def grade(
    lab: str,
    out: Path,
    submissions: Path | None = None,
    course_file: Path | None = None,
    source: str | None = None,
    jobs: int | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    replace: bool = False,
    scheduler: str | None = None,
    unconfined: bool = False,
    example: bool = False,
    against: Sequence[Path] = (),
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
    from rlgrade.staff import course_setup
    from rlgrade.staff.classroom.downloads import download
    from rlgrade.staff.classroom.gradebooks.reading import read_gradebook
    from rlgrade.staff.classroom.pages import terminal
    from rlgrade.staff.classroom.run import Options, check_paths, grade_class
    from rlgrade.staff.classroom.similarity.sources import of_earlier_terms
    from rlgrade.staff.classroom.storage.store import Store

    if example == (submissions is not None):
        raise UserError("Give either SUBMISSIONS or --example.")
    check_gradebook_options(gradebook, column, replace)
    out = _expanded(out)
    submissions, gradebook = (path and _expanded(path) for path in (submissions, gradebook))
    course_setup.load(course_file)
    checks = key.load_lab(lab)
    lab = checks.name
    course_setup.report_dropped_questions(lab)
    check_paths(submissions, out, gradebook)
    book = read_gradebook(gradebook, checks, column) if gradebook else None
    terms = [_expanded(path) for path in against]
    launcher.hide(*filter(None, [submissions, out, gradebook]), *terms)
    # The example is the kit's own code, so it may run where nothing can confine it.
    confined = not unconfined and (not example or can_confine())
    options = Options(jobs, scheduler, confined, replace, of_earlier_terms(lab, terms, submissions))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        store = Store(out, course.original(lab))
        with (
            download.opened(lab, submissions, [out, gradebook or out], source)
            if submissions
            else nullcontext(example_class(lab))
        ) as entries:
            summary = grade_class(checks, entries, store, book, options)
    except KeyboardInterrupt:
        click.echo("\nStopped. Run the same command again to go on from here.", err=True)
        sys.exit(130)
    except OSError as error:
        raise UserError(f"{error}. Fix that and run this again: finished work is kept.") from None
    terminal.show(summary, out)
    if summary.failed:
        sys.exit(1)


def _expanded(path: Path) -> Path:
    """zsh and sh leave the tilde in `make grade SUBMISSIONS=~/class.zip` as it is."""
    return Path(os.path.expanduser(path))
