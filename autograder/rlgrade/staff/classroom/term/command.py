"""What the commands that apply decisions share."""

from pathlib import Path

from rlgrade.errors import UserError
from rlgrade.staff.classroom.gradebooks.reading import read_gradebook
from rlgrade.staff.classroom.pages import terminal
from rlgrade.staff.classroom.run import check_paths
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.storage.store import FEEDBACK, Store
from rlgrade.staff.classroom.term.applying import apply, follow_course
from rlgrade.views.terminal import say


def run(
    out: Path,
    course_file: Path | None,
    gradebook: Path | None,
    column: str | None,
    replace: bool,
    returns: bool = False,
    hidden: bool = False,
) -> None:
    out = out.expanduser()
    terminal.show(applied(out, course_file, gradebook, column, replace, returns, hidden), out)
    if returns:
        say(f"Feedback:  {out / FEEDBACK} ({'with' if hidden else 'without'} hidden cases)")


def applied(
    out: Path,
    course_file: Path | None,
    gradebook: Path | None,
    column: str | None,
    replace: bool,
    returns: bool = False,
    hidden: bool = False,
) -> Summary:
    if (column or replace) and not gradebook:
        raise UserError("--column and --replace are about a gradebook. Give --gradebook too.")
    out, gradebook = out.expanduser(), gradebook and gradebook.expanduser()
    store = Store.graded(out)
    lab = follow_course(store, course_file)
    check_paths(None, out, gradebook)
    book = read_gradebook(gradebook, lab, column) if gradebook else None
    try:
        return apply(lab, store, book, replace, returns, hidden)
    except OSError as error:
        raise UserError(f"{error}. Fix that and run this again.") from None
