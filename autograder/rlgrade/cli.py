"""The `rlgrade` command."""

import atexit
import gc
import os
import pkgutil
import sys
from importlib import import_module
from importlib.util import find_spec

import click

from rlgrade.errors import UserError
from rlgrade.views import console


def main() -> None:
    # Our arrays are small, and NumPy's idle threads would take a core from the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # collecting garbage at exit takes as long as checking a question
    console.spell_what_cannot_be_shown()
    app = click.Group(help="Autograded reinforcement learning labs.")
    # A handout has no staff package.
    for package in filter(find_spec, ("rlgrade.student", "rlgrade.staff")):
        commands = import_module(f"{package}.commands")
        for found in pkgutil.iter_modules(commands.__path__):
            module = import_module(f"{commands.__name__}.{found.name}")
            app.command()(getattr(module, found.name))
    try:
        app(prog_name="rlgrade", show_default=True)
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
