"""The `rlgrade` command."""

import pkgutil
import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from rlgrade.errors import UserError
from rlgrade.views import console


def main() -> None:
    console.spell_what_cannot_be_shown()
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(help="Autograded reinforcement learning labs.", no_args_is_help=True)(lambda: None)
    # A handout has no staff package.
    for package in filter(find_spec, ("rlgrade.student", "rlgrade.staff")):
        commands = import_module(f"{package}.commands")
        for found in pkgutil.iter_modules(commands.__path__):
            app.command()(getattr(import_module(f"{commands.__name__}.{found.name}"), found.name))
    try:
        app(prog_name="rlgrade")
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
