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
OutputFolder = Annotated[Path, typer.Argument(metavar="DIR", help="The output folder of `grade`.")]
GradebookFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The platform's gradebook export, to copy and fill."),
]
Column = Annotated[
    str | None,
    typer.Option(metavar="TITLE", help="The gradebook's column, if it is not named for the lab."),
]
Replace = Annotated[
    bool, typer.Option("--replace", help="Also replace grades that a person set there.")
]
