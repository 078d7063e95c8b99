"""The grading of one submission, here or on a cluster."""

import platform
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import metadata

from rlgrade import course
from rlgrade.errors import UserError
from rlgrade.grading.grader import grade
from rlgrade.grading.key import Key
from rlgrade.results import Report
from rlgrade.sandbox import session
from rlgrade.settings import Course
from rlgrade.staff.classroom.storage import digests
from rlgrade.submission import Submission
from rlgrade.worker import confinement


@dataclass(frozen=True)
class Job:
    """The settings that a whole class shares, so that a cluster's worker needs no course file."""

    lab: str
    confined: bool
    kit: str  # the caller's `kit_digest`, which must be the worker's too
    key: Key
    course: Course


GradeOne = Callable[[Job, Submission], Report]


def grade_one(job: Job, submission: Submission) -> Report:
    with course.following(job.course):
        if job.kit != digests.kit_digest(course.original(job.lab)):
            raise UserError(
                f"The worker on {platform.node()} has another version of the kit or of {job.lab}. "
                "Install this one on every worker, and start them again."
            )
        for pin in job.course.lab(job.lab).allow:
            _require_installed(pin)
        if job.confined:
            require_confinement()
        return grade(job.lab, submission, confined=job.confined, key=job.key)


@cache
def _require_installed(pin: str) -> None:
    """Stop if a library that the course allows is missing: correct work would lose points."""
    library, _, wanted = pin.partition("==")
    found = next((each.version for each in metadata.distributions(name=library)), "")
    if re.sub(r"(\.0)+$", "", found) != re.sub(r"(\.0)+$", "", wanted):
        raise UserError(
            f"The course allows {pin}, but {platform.node()} has {found or 'none'}. Install it, "
            f"and grade again: {sys.executable} -m pip install {pin}"
        )


@cache
def require_confinement() -> None:
    if not session.can_confine():
        raise UserError(
            f"{confinement.ADVICE}\nTo run the submissions anyway, with all of your own rights, "
            "add --unconfined."
        )
