from pathlib import Path
from typing import Annotated

import typer

from rlgrade.staff.options import CourseFile


def totals(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="DIR...", help="The labs' output folders, or their parent."),
    ],
    course_file: CourseFile = None,
) -> None:
    """Staff: print the term's table as CSV, with each lab's grade and the slip days spent."""
    from rlgrade.staff.classroom.term import applying, labs

    stores = labs.stores_at([folder.expanduser() for folder in folders])
    applying.follow_course(max(stores, key=lambda store: store.last_run), course_file)
    table, notes = labs.totals(stores)
    typer.echo(table.encode(errors="replace"), nl=False)
    for note in notes:
        typer.echo(note, err=True)
