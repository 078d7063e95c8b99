from collections.abc import Sequence
from pathlib import Path

import click

from rlgrade.student.options import course_option, jobs_option


@click.argument("lab", help="The lab whose handout is to be filled in.")
@click.option(
    "--part",
    multiple=True,
    metavar="ID",
    help="Survey this part again, or `all`. By default, only new parts.",
)
@jobs_option
@course_option
def expected(lab: str, part: Sequence[str], jobs: int | None, course_file: Path | None) -> None:
    """Staff: remake a handout's expected results. They come from many runs of the reference."""
    from rlgrade.authoring.expected import measure, survey, write_section
    from rlgrade.experiments import terminal
    from rlgrade.experiments.model import parts_of
    from rlgrade.staff.course_setup import original

    lab = original(lab, course_file)
    for each in parts_of(lab, list(part) or ["all"]):
        if part or each.id not in survey(lab):
            terminal.say(f"Surveying {each.id}: {each.title}")
            with terminal.progress_bar() as progress:
                measure(lab, each, jobs, progress)
    write_section(lab)
    terminal.say(f"{lab}: the handout's expected results are up to date")
