"""Where the labs are, and how their modules and data are reached."""

import json
import re
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from rlgrade.errors import UserError
from rlgrade.settings import Course

PACKAGE = Path(__file__).resolve().parent
# A wheel or a bundle carries its labs inside the package. A checkout has them at its top.
ROOT = PACKAGE / "labs" if (PACKAGE / "labs").is_dir() else PACKAGE.parents[1]
# What graded code may import besides the standard library, NumPy and Gymnasium, by import name.
EXTRA_LIBRARIES: tuple[str, ...] = ()
BUNDLED = "course.json"  # at a bundle's ROOT

_followed = (
    Course.from_json((ROOT / BUNDLED).read_bytes()) if (ROOT / BUNDLED).exists() else Course()
)


def settings() -> Course:
    """The course that this process follows."""
    return _followed


def follow(course: Course) -> None:
    global _followed
    _followed = course


def names() -> list[str]:
    return originals()


def originals() -> list[str]:
    """The kit's own names for its labs, which their folders have."""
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


def written_questions(lab: str) -> list[str]:
    """One for each numbered heading of the lab's answers.md."""
    path = public_folder(lab) / "answers.md"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return [f"written_{number}" for number in re.findall(r"(?m)^#+ (\d+)\. ", text)]


def shared(total: float, weights: dict[str, float]) -> dict[str, float]:
    """Points in these proportions, in hundredths that add up to the total."""
    exact = {id: 100 * total * weight / sum(weights.values()) for id, weight in weights.items()}
    cents = {id: int(share) for id, share in exact.items()}
    left = round(100 * total) - sum(cents.values())
    for id in sorted(exact, key=lambda id: cents[id] - exact[id])[:left]:
        cents[id] += 1
    return {id: share / 100 for id, share in cents.items()}


@cache
def optima(lab: str) -> dict[str, Any]:
    """The lab's exact answers, which ship as numbers because a solver would answer a stub."""
    return json.loads((public_folder(lab) / "optima.json").read_bytes())
