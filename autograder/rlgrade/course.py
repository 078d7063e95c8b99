"""Where the labs are, and how their modules and data are reached."""

import json
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from rlgrade.errors import UserError

PACKAGE = Path(__file__).resolve().parent
# A wheel or a bundle carries its labs inside the package. A checkout has them at its top.
ROOT = PACKAGE / "labs" if (PACKAGE / "labs").is_dir() else PACKAGE.parents[1]
# What graded code may import besides the standard library, NumPy and Gymnasium, by import name.
EXTRA_LIBRARIES: tuple[str, ...] = ()


def names() -> list[str]:
    return sorted(folder.parent.name for folder in ROOT.glob("assignments/*/checks*"))


def public_folder(lab: str) -> Path:
    if lab not in names():
        raise UserError(f"There is no lab called {lab!r} here. The labs are: {', '.join(names())}.")
    return ROOT / "assignments" / lab


def secret_folder(lab: str) -> Path:
    """Whole in a checkout or the wheel, just the key in a grading bundle, absent in a handout."""
    return ROOT / "solutions" / public_folder(lab).name


def module(name: str) -> ModuleType:
    """Import `assignments.LAB.x` or `solutions.LAB.x` without putting ROOT on the path."""
    for top in ("assignments", "solutions"):
        sys.modules.setdefault(top, ModuleType(top)).__path__ = [str(ROOT / top)]
    return import_module(name)


@cache
def optima(lab: str) -> dict[str, Any]:
    """The lab's exact answers, which ship as numbers because a solver would answer a stub."""
    return json.loads((public_folder(lab) / "optima.json").read_bytes())
