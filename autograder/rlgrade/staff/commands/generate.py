from collections.abc import Sequence
from pathlib import Path

import click

from rlgrade.student.options import course_option, question_option


@click.argument("lab", required=False, help="By default, every lab.")
@question_option
@course_option
def generate(lab: str | None, question: Sequence[str], course_file: Path | None) -> None:
    """Staff: remake a lab's skeleton and answer key. Run it after editing the lab."""
    from rlgrade import course
    from rlgrade.authoring.generate import generate as remake
    from rlgrade.errors import UserError
    from rlgrade.staff.course_setup import original

    lab = lab and original(lab, course_file)
    if question and not lab:
        raise UserError("Name the lab that the question belongs to.")
    for name in [lab] if lab else course.names():
        remake(name, question or None)
        print(f"{name}: remade the skeleton, and the key for {', '.join(question or ['all'])}")
