"""The `rlgrade` command."""

import pkgutil
import sys
from importlib import import_module

import typer

from rlgrade import commands
from rlgrade.errors import UserError


def main() -> None:
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(help="Autograded reinforcement learning labs.", no_args_is_help=True)(lambda: None)
    # A handout carries only the students' commands, so they are found and not listed.
    for found in pkgutil.iter_modules(commands.__path__):
        app.command()(getattr(import_module(f"rlgrade.commands.{found.name}"), found.name))
    try:
        app(prog_name="rlgrade")
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
