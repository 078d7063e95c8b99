"""The grading of one submission, here or on a cluster, and what its result depends on."""

import hashlib
import platform
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from rlgrade import course
from rlgrade.errors import UserError
from rlgrade.grading.grader import grade
from rlgrade.sandbox import confinement
from rlgrade.submission import Submission

# These only read or show results, so a change to them moves no score.
BYSTANDERS = {"audit", "authoring", "classroom", "commands", "labs", "views"}


def grade_one(lab: str, submission: Submission, confined: bool, kit: str) -> dict[str, Any]:
    """A report as data. `kit` is the caller's `kit_digest`, which must be this machine's too."""
    if kit != kit_digest(lab):
        raise UserError(
            f"The worker on {platform.node()} has another version of the kit or of {lab}. "
            "Install this one on every worker, and start them again."
        )
    if confined:
        require_confinement()
    return grade(lab, submission, confined=confined).to_data()


@cache
def require_confinement() -> None:
    if not confinement.means():
        raise UserError(
            f"{confinement.ADVICE}\nTo run the submissions anyway, with all of your own rights, "
            "add --unconfined."
        )


@cache
def kit_digest(lab: str) -> str:
    """Covers the engine, and the lab's checks, data and key."""
    engine = [
        path
        for path in _sources(course.PACKAGE)
        if path.relative_to(course.PACKAGE).parts[0] not in BYSTANDERS
    ]
    paths = engine + _sources(course.public_folder(lab)) + _sources(course.secret_folder(lab))
    # Git may check the same file out with either line ending.
    return digest(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)


def result_key(lab: str, submission: Submission, confined: bool) -> str:
    """Equal only where grading again would give the same report."""
    parts = [kit_digest(lab), _libraries(), str(confined), submission.main]
    files = [
        part for name, data in sorted(submission.files.items()) for part in (name.encode(), data)
    ]
    return digest([*(part.encode() for part in parts), *files])


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def _sources(folder: Path) -> list[Path]:
    paths = [path for path in folder.rglob("*") if path.suffix in (".py", ".json")]
    return sorted(paths, key=Path.as_posix)


@cache
def _libraries() -> str:
    return " ".join([platform.python_version(), version("numpy"), version("gymnasium")])
