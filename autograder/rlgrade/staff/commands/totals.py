from collections.abc import Sequence
from pathlib import Path

import click

from rlgrade.student.options import PATH, course_option


@click.argument(
    "folders",
    type=PATH,
    nargs=-1,
    required=True,
    metavar="DIR...",
    help="The labs' output folders, or their parent.",
)
@course_option
def totals(folders: Sequence[Path], course_file: Path | None = None) -> None:
    """Staff: print the term's table as CSV. It has each lab's grade and the slip days spent."""
    from rlgrade.staff.classroom.term import applying, labs

    stores = labs.stores_at([folder.expanduser() for folder in folders])
    applying.follow_course(max(stores, key=lambda store: store.last_run), course_file)
    table, notes = labs.totals(stores)
    click.echo(table.encode(errors="replace"), nl=False)
    for note in notes:
        click.echo(note, err=True)
