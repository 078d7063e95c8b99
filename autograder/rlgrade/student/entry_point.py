"""Starts the copy of the kit that came with a lab's handout.

A handout installs this file as `rlgrade_LAB/__init__.py`, with the kit inside that folder. So no
two handouts share a file, and installing one leaves the others as they were.
"""

import sys
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent


def activate(folder: Path = HERE) -> None:
    """Make `import rlgrade` find the kit in that folder."""
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def launch() -> None:
    """The `rlgrade` command, whichever handout installed it last."""
    if not find_spec("rlgrade"):  # the staff's own kit has every lab, and more commands
        activate(_kit_for(sys.argv[2:]))
    from rlgrade.cli import main

    main()


def _kit_for(arguments: list[str]) -> Path:
    for name in (f"rlgrade_{word}" for word in arguments if word.isidentifier()):
        # Prefer the handout in the current folder: it may be newer than the installed one.
        if Path(name, "rlgrade").is_dir():
            return Path(name).resolve()
        if (installed := find_spec(name)) and installed.origin:
            return Path(installed.origin).parent
    return HERE
