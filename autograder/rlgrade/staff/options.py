"""The options that several staff commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from rlgrade.errors import UserError
from rlgrade.student.options import PATH

Command = TypeVar("Command", bound=Callable[..., None])

output_folder = click.argument("out", type=PATH, metavar="DIR", help="`grade`'s output folder.")


def gradebook_options(command: Command) -> Command:
    options = [
        click.option(
            "--gradebook",
            type=PATH,
            metavar="FILE",
            help="The platform's gradebook export, to copy and fill.",
        ),
        click.option(
            "--column", metavar="TITLE", help="The gradebook's column, if not named for the lab."
        ),
        click.option("--replace", is_flag=True, help="Also replace grades that a person set."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def check_gradebook_options(gradebook: Path | None, column: str | None, replace: bool) -> None:
    if (column or replace) and not gradebook:
        raise UserError("--column and --replace are about a gradebook. Give --gradebook too.")
