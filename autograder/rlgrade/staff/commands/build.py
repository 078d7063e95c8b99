from pathlib import Path
from typing import Annotated

import typer


def build(
    out: Annotated[Path, typer.Option(help="The folder for the zips.")],
    lab: Annotated[str | None, typer.Argument(help="By default, every lab.")] = None,
) -> None:
    """Staff: make a lab's handout, Gradescope and Otter zips."""
    from rlgrade import course
    from rlgrade.authoring.generate import refresh
    from rlgrade.errors import UserError, require

    require("otter", "build", "Building")
    from rlgrade.staff.shipping import bundles

    for name in [lab] if lab else course.names():
        refresh(name)
        try:
            print(*bundles.build(name, out), sep="\n")
        except OSError as error:
            raise UserError(f"The zips of {name} could not be written: {error}") from None
    print("Give students only the handout: the other zips hold the hidden cases.")
