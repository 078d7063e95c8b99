from typing import Annotated

import typer


def generate(
    lab: Annotated[str | None, typer.Argument(help="One lab. By default, all.")] = None,
) -> None:
    """Staff: remake a lab's skeleton and answer key, after editing it."""
    from rlgrade import course
    from rlgrade.authoring.generate import generate as remake

    for name in [lab] if lab else course.names():
        remake(name)
        print(f"{name}: the skeleton and the key are up to date")
