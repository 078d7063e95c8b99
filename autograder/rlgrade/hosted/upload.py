"""Grades one upload in the layout that Gradescope and Otter share.

ROOT/source/   ROOT/submission/   ROOT/results/   ROOT/submission_metadata.json
"""

import os
from collections.abc import Callable
from pathlib import Path

from rlgrade import course, intake
from rlgrade.errors import Ungradable, UserError
from rlgrade.grading.grader import grade, ungraded
from rlgrade.results import Report
from rlgrade.sandbox import launcher, session
from rlgrade.worker import confinement

UNCONFINED = "RLGRADE_UNCONFINED"
# The metadata holds the results of earlier submissions, hidden cases included.
PRIVATE = ("source", "submission", "results", "submission_metadata.json")


def grade_upload(
    root: Path, upload: Path, progress: Callable[[Report], None] = lambda report: None
) -> Report:
    (lab,) = course.names()  # a bundle carries one lab
    for path in filter(Path.exists, [upload, *(root / name for name in PRIVATE)]):
        path.chmod(0o700 if path.is_dir() else 0o600)
        launcher.hide(path)
    try:
        submission, notes = intake.find(lab, upload)
    except Ungradable as error:
        return ungraded(lab, str(error))
    confined = os.environ.get(UNCONFINED) != "1"
    if confined and not session.can_confine():
        raise UserError(f"{confinement.ADVICE} To grade without it, set {UNCONFINED}=1.")

    def noted(report: Report) -> Report:
        report.notes = notes + report.notes
        return report

    return noted(grade(lab, submission, confined=confined, progress=lambda r: progress(noted(r))))
