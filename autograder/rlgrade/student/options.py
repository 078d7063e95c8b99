"""How a command learns its course, its lab and its file."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

IS_STAFF = bool(find_spec("rlgrade.staff"))  # a handout has its course's settings built in

CourseFile = Annotated[
    Path | None,
    typer.Option(
        "--course",
        metavar="FILE",
        hidden=not IS_STAFF,
        help="The course's settings. By default, ./course.toml.",
    ),
]


def lab_and_file(
    lab: str, file: Path | None, course_file: Path | None, experiments: bool = False
) -> tuple[str, Path]:
    """The course's name for the lab, and the work: by default, the script with either name."""
    from rlgrade import course

    if IS_STAFF and (course_file or course.FILE.exists()):
        following = import_module("rlgrade.staff.following")
        following.follow(course_file)
        if experiments:
            following.drop_experiments(lab)
    course.original(lab)  # refuses a name that no lab has
    scripts = [Path(f"{name}.py") for name in course.both_names(lab)]
    return scripts[0].stem, file or next(filter(Path.exists, scripts), scripts[0])
