from pathlib import Path

import click

from rlgrade.student.options import PATH, course_option


@click.argument("lab", required=False, help="By default, every lab.")
@click.option("--out", type=PATH, required=True, metavar="DIR", help="The folder for the zips.")
@course_option
def build(lab: str | None, out: Path, course_file: Path | None) -> None:
    """Staff: make a lab's handout, Gradescope and Otter zips."""
    from rlgrade import course
    from rlgrade.authoring.generate import current
    from rlgrade.errors import UserError, require
    from rlgrade.grading.key import load_lab
    from rlgrade.staff import course_setup

    require("otter", "build", "Building")
    from rlgrade.staff.shipping import bundles, validation

    course_setup.load(course_file)
    for name in [load_lab(lab).name] if lab else course.names():
        validation.require_agreement(name)
        key = current(course.original(name), course.settings().seed)
        validation.require_full_marks(name, key)
        course_setup.report_dropped_questions(name)
        course_setup.drop_experiments(name)
        try:
            print(*bundles.build(name, out, key), sep="\n")
        except OSError as error:
            raise UserError(f"The zips of {name} could not be written: {error}") from None
        for note in validation.mentions_of_dropped(load_lab(name)):
            print(note)
    print("Give students only the handout: the other zips hold the hidden cases.")
