"""The grading of one submission, here or on a cluster."""

import platform
from functools import cache
from typing import Any

from rlgrade.errors import UserError
from rlgrade.grading.grader import grade
from rlgrade.sandbox import session
from rlgrade.staff.classroom.storage import digests
from rlgrade.submission import Submission
from rlgrade.worker import confinement


def grade_one(lab: str, submission: Submission, confined: bool, kit: str) -> dict[str, Any]:
    """A report as data. `kit` is the caller's `kit_digest`, which must be this machine's too."""
    if kit != digests.kit_digest(lab):
        raise UserError(
            f"The worker on {platform.node()} has another version of the kit or of {lab}. "
            "Install this one on every worker, and start them again."
        )
    if confined:
        require_confinement()
    return grade(lab, submission, confined=confined).to_data()


@cache
def require_confinement() -> None:
    if not session.can_confine():
        raise UserError(
            f"{confinement.ADVICE}\nTo run the submissions anyway, with all of your own rights, "
            "add --unconfined."
        )
