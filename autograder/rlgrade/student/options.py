"""The options that students and staff share, and how a command finds its lab and its file."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

IS_STAFF = bool(find_spec("rlgrade.staff"))  # a handout has its course's settings built in
PATH = click.Path(path_type=Path)

lab_argument = click.argument("lab", help="The lab's name, as on its handout.")
file_argument = click.argument(
    "file", type=PATH, required=False, help="Your work. By default, ./LAB.py."
)
question_option = click.option(
    "--question", "-q", multiple=True, metavar="ID", help="Only this question. Repeatable."
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many to work on at once. By default, one for each core.",
)
course_option = click.option(
    "--course",
    "course_file",
    type=PATH,
    metavar="FILE",
    hidden=not IS_STAFF,
    help="The course's settings. By default, ./course.toml.",
)


def lab_and_file(
    lab: str, file: Path | None, course_file: Path | None, experiments: bool = False
) -> tuple[str, Path]:
    """The course's name for the lab, and the work: by default, the script with either name."""
    from rlgrade import course

    if IS_STAFF and (course_file or course.FILE.exists()):
        course_setup = import_module("rlgrade.staff.course_setup")
        course_setup.load(course_file)
        if experiments:
            course_setup.drop_experiments(lab)
    course.original(lab)  # refuses a name that no lab has
    scripts = [Path(f"{name}.py") for name in course.both_names(lab)]
    return scripts[0].stem, file or next(filter(Path.exists, scripts), scripts[0])
