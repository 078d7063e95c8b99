import sys
from pathlib import Path

import click

from rlgrade.errors import UserError
from rlgrade.staff.options import gradebook_options, output_folder
from rlgrade.student.options import PATH, course_option


@output_folder
@click.argument("other", type=PATH, metavar="COPY", help="Another TA's copy of DIR.")
@course_option
@gradebook_options
@click.option("--theirs", is_flag=True, help="Where the two differ, let the copy's mark count.")
def merge(
    out: Path,
    other: Path,
    course_file: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    replace: bool = False,
    theirs: bool = False,
) -> None:
    """Staff: take another TA's marks into DIR. Those that conflict are listed."""
    from rlgrade.staff.classroom.marking import merging
    from rlgrade.staff.classroom.pages import terminal
    from rlgrade.staff.classroom.storage.store import Store
    from rlgrade.staff.classroom.term import applying, command
    from rlgrade.views.terminal import say

    store, copy = Store.existing(out.expanduser()), Store.existing(other.expanduser())
    if copy.lab != store.lab:
        raise UserError(f"{other} holds {copy.lab}, and {out} holds {store.lab}.")
    merged = merging.merge(applying.follow_course(store, course_file), store, copy, theirs)
    try:
        summary = command.applied(out, course_file, gradebook, column, replace)
        terminal.show(summary, out.expanduser())
    finally:
        say(f"\nTaken from {other}: {merged.taken}. Conflicts: {len(merged.conflicts)}.", bold=True)
        for conflict in merged.conflicts:
            say("  " + " ".join(conflict.splitlines()))
    if merged.conflicts:
        say(f"The marks {'there' if theirs else 'here'} count. `rlgrade mark` shows both.")
        sys.exit(1)
