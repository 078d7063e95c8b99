"""What the commands that apply decisions share."""

from pathlib import Path

from rlgrade.errors import UserError
from rlgrade.staff.classroom.gradebooks.reading import read_gradebook
from rlgrade.staff.classroom.run import check_paths
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.term.applying import apply, follow_course
from rlgrade.staff.options import check_gradebook_options


def applied(
    out: Path,
    course_file: Path | None,
    gradebook: Path | None,
    column: str | None,
    replace: bool,
    write_zip: bool = False,
    hidden: bool = False,
) -> Summary:
    """Apply the decisions in the output folder `out`, given the options of the command."""
    check_gradebook_options(gradebook, column, replace)
    out, gradebook = out.expanduser(), gradebook and gradebook.expanduser()
    store = Store.existing(out)
    lab = follow_course(store, course_file)
    check_paths(None, out, gradebook)
    book = read_gradebook(gradebook, lab, column) if gradebook else None
    try:
        return apply(lab, store, book, replace, write_zip, hidden)
    except OSError as error:
        raise UserError(f"{error}. Fix that and run this again.") from None
