"""Where the labs are, and how their modules and data are reached."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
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
FILE = Path("course.toml")  # what staff commands follow by default
WRITTEN = re.compile(r"^#+ (\d+)\. ", re.MULTILINE)  # the heading of a written question
BUNDLED = "course.json"  # at a bundle's ROOT

_followed = (
    Course.from_json((ROOT / BUNDLED).read_bytes()) if (ROOT / BUNDLED).exists() else Course()
)
_followed_here: ContextVar[Course] = ContextVar("course")


def settings() -> Course:
    """The course that this process follows."""
    return _followed_here.get(_followed)


def follow(course: Course) -> None:
    global _followed
    _followed = course


@contextmanager
def following(course: Course) -> Iterator[None]:
    """For this thread alone, since a cluster's worker may serve several courses at once."""
    token = _followed_here.set(course)
    try:
        yield
    finally:
        _followed_here.reset(token)


def names() -> list[str]:
    """The course's names for the labs. Wherever a lab is named, the kit's name will do too."""
    return [settings().renamed(lab) for lab in originals()]


def originals() -> list[str]:
    """The kit's own names for its labs, which their folders have."""
    return sorted(folder.parent.name for folder in ROOT.glob("assignments/*/checks*"))


def original(lab: str) -> str:
    if settings().original(lab) not in originals():
        raise UserError(f"There is no lab called {lab!r} here. The labs are: {', '.join(names())}.")
    return settings().original(lab)


def both_names(lab: str) -> list[str]:
    """The course's name first."""
    return list(dict.fromkeys([settings().renamed(lab), settings().original(lab)]))


def public_folder(lab: str) -> Path:
    return ROOT / "assignments" / original(lab)


def secret_folder(lab: str) -> Path:
    """Whole in a checkout or the wheel, just the key in a grading bundle, absent in a handout."""
    return ROOT / "solutions" / original(lab)


def checks_module(lab: str) -> str:
    return f"assignments.{original(lab)}.checks"


def module(name: str) -> ModuleType:
    """Import `assignments.LAB.x` or `solutions.LAB.x` without putting ROOT on the path."""
    for top in ("assignments", "solutions"):
        sys.modules.setdefault(top, ModuleType(top)).__path__ = [str(ROOT / top)]
    return import_module(name)


def written_questions(lab: str) -> list[str]:
    """One for each numbered heading of the lab's answers.md."""
    path = public_folder(lab) / "answers.md"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return [f"written_{number}" for number in WRITTEN.findall(text)]


def extra_libraries(lab: str) -> list[str]:
    """What graded code may import besides the standard library, NumPy and Gymnasium."""
    return [name for pin in settings().lab(lab).allow for name in _import_names(pin)]


@cache
def _import_names(pin: str) -> list[str]:
    """A library may be imported under another name: scikit-learn is `sklearn`."""
    from importlib import metadata

    library = pin.partition("==")[0]
    try:
        files = metadata.files(library) or []
    except metadata.PackageNotFoundError:
        files = []
    tops = {file.parts[0].partition(".")[0] for file in files if file.suffix in (".py", ".so")}
    return sorted(filter(str.isidentifier, tops)) or [library.lower().replace("-", "_")]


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
