from pathlib import Path
from typing import Annotated

import typer

from rlgrade.errors import UserError
from rlgrade.staff.options import Column, CourseFile, GradebookFile, OutputFolder, Replace


def merge(
    out: OutputFolder,
    other: Annotated[Path, typer.Argument(metavar="COPY", help="Another TA's copy of DIR.")],
    course_file: CourseFile = None,
    gradebook: GradebookFile = None,
    column: Column = None,
    replace: Replace = False,
    theirs: Annotated[
        bool, typer.Option("--theirs", help="Where the two differ, let the copy's mark count.")
    ] = False,
) -> None:
    """Staff: take another TA's marks into DIR, and name those that conflict."""
    from rlgrade.staff.classroom.marking import merging
    from rlgrade.staff.classroom.storage.store import Store
    from rlgrade.staff.classroom.term import applying, command
    from rlgrade.views.terminal import say

    store, copy = Store.graded(out.expanduser()), Store.graded(other.expanduser())
    if copy.lab != store.lab:
        raise UserError(f"{other} holds {copy.lab}, and {out} holds {store.lab}.")
    merged = merging.merge(applying.follow_course(store, course_file), store, copy, theirs)
    try:
        command.run(out, course_file, gradebook, column, replace)
    finally:
        say(f"\nTaken from {other}: {merged.taken}. Conflicts: {len(merged.conflicts)}.", bold=True)
        for conflict in merged.conflicts:
            say("  " + " ".join(conflict.splitlines()))
    if merged.conflicts:
        say(f"The marks {'there' if theirs else 'here'} count. `rlgrade mark` shows both.")
        raise typer.Exit(1)
