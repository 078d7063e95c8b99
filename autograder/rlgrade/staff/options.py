"""The options that several staff commands share."""

from pathlib import Path
from typing import Annotated

import typer

CourseFile = Annotated[
    Path | None,
    typer.Option(
        "--course", metavar="FILE", help="The course's settings. By default, ./course.toml."
    ),
]
