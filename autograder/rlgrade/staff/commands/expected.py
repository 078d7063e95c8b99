from typing import Annotated

import typer

from rlgrade.staff.options import CourseFile


def expected(
    lab: Annotated[str, typer.Argument(help="The lab whose handout is to be filled in.")],
    part: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID", help="Survey this part again, or `all`. By default, only new parts."
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Runs at a time. By default, one for each core."),
    ] = None,
    course_file: CourseFile = None,
) -> None:
    """Staff: remake a handout's expected results. They come from many runs of the reference."""
    from rlgrade.authoring.expected import measure, survey, write_section
    from rlgrade.experiments import terminal
    from rlgrade.experiments.model import parts_of
    from rlgrade.staff.following import original

    lab = original(lab, course_file)
    for each in parts_of(lab, part or ["all"]):
        if part or each.id not in survey(lab):
            terminal.say(f"Surveying {each.id}: {each.title}")
            with terminal.progress_bar() as progress:
                measure(lab, each, jobs, progress)
    write_section(lab)
    terminal.say(f"{lab}: the handout's expected results are up to date")
