from typing import Annotated

import typer

from rlgrade.staff.options import CourseFile


def generate(
    lab: Annotated[str | None, typer.Argument(help="One lab. By default, all.")] = None,
    question: Annotated[
        list[str] | None,
        typer.Option("--question", "-q", metavar="ID", help="Only this question. Repeatable."),
    ] = None,
    course_file: CourseFile = None,
) -> None:
    """Staff: remake a lab's skeleton and answer key, after editing it."""
    from rlgrade import course
    from rlgrade.authoring.generate import generate as remake
    from rlgrade.errors import UserError
    from rlgrade.staff.following import original

    lab = lab and original(lab, course_file)
    if question and not lab:
        raise UserError("Name the lab that the question belongs to.")
    for name in [lab] if lab else course.names():
        remake(name, question or None)
        print(f"{name}: remade the skeleton, and the key for {', '.join(question or ['all'])}")
