"""Digests of all that a stored result or page depends on. If one changes, it is made again."""

import hashlib
import json
import platform
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from rlgrade import course
from rlgrade.checks.model import Lab
from rlgrade.grading.key import Key
from rlgrade.submission import Submission

# These only read or show results, so stored results outlast a change to them.
CANNOT_CHANGE_A_SCORE = {"authoring", "labs", "staff", "student", "views"}
PAGE_LIBRARIES = (
    "beautifulsoup4",
    "jinja2",
    "latex2mathml",
    "markdown-it-py",
    "mdit-py-plugins",
    "nh3",
    "pygments",
)


@cache
def kit_digest(lab: str) -> str:
    """Covers the engine, and the lab's checks, data and key."""
    engine = [
        path
        for path in _sources(course.PACKAGE)
        if path.relative_to(course.PACKAGE).parts[0] not in CANNOT_CHANGE_A_SCORE
    ]
    paths = engine + _sources(course.public_folder(lab)) + _sources(course.secret_folder(lab))
    # Git may check the same file out with either line ending.
    return digest(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)


def lab_digest(lab: Lab, key: Key) -> str:
    """Covers the kit, the key, and those of the course's settings that a report depends on."""
    questions = [(q.id, q.points, [check.id for check in q.checks]) for q in lab.questions]
    fitted = [lab.name, questions, lab.carry_forward, course.settings().lab(lab.name).allow]
    kit = kit_digest(course.original(lab.name))
    return digest([json.dumps([kit, fitted, key.public, key.secret]).encode()])


def feedback_digest(lab: Lab) -> str:
    """Covers all that feedback shows, other than one student's own work and results."""
    templates = [path for path in course.PACKAGE.rglob("templates/*") if path.is_file()]
    handout = course.public_folder(lab.name).glob("*.md")
    paths = sorted([*course.PACKAGE.rglob("*.py"), *templates, *handout])
    settings = [lab.title, course.settings().labs, *map(version, PAGE_LIBRARIES)]
    return digest([ascii(settings).encode(), *(path.read_bytes() for path in paths)])


def result_key(lab_digest: str, submission: Submission, confined: bool) -> str:
    """Two submissions have the same key only if grading them would give the same report."""
    parts = [lab_digest, _libraries(), str(confined), submission.main]
    files = [
        part for name, data in sorted(submission.files.items()) for part in (name.encode(), data)
    ]
    return digest([*(part.encode() for part in parts), *files])


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def of_identity(identity: str) -> str:
    """A file name for a student's records. It does not show who the student is."""
    return digest([identity.encode(errors="replace")])


def _sources(folder: Path) -> list[Path]:
    paths = [path for path in folder.rglob("*") if path.suffix in (".py", ".json")]
    return sorted(paths, key=Path.as_posix)


@cache
def _libraries() -> str:
    return " ".join([platform.python_version(), version("numpy"), version("gymnasium")])
