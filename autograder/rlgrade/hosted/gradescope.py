"""What `run_autograder` starts: python -m rlgrade.hosted.gradescope ROOT"""

import json
import sys
from pathlib import Path
from typing import Any

from rlgrade import course
from rlgrade.files import write_whole
from rlgrade.hosted import late, limit
from rlgrade.hosted.upload import grade_upload
from rlgrade.results import Report
from rlgrade.views.gradescope import results

UNFINISHED = "The grader stopped before it had finished. Submit again, and tell the staff."


def main(root: Path) -> int:
    def save(report: Report) -> None:
        found = late.with_penalty(
            _with_bonus(report), report.lab, root / "submission_metadata.json"
        )
        write_whole(root / "results" / "results.json", json.dumps(found, indent=1))

    def save_so_far(report: Report) -> None:
        report.notes.insert(0, UNFINISHED)  # the student sees this only if the grader is stopped
        save(report)

    (lab,) = course.names()
    per_day = course.settings().lab(lab).submissions_per_day
    if earlier := limit.results_if_over(root / "submission_metadata.json", per_day):
        write_whole(root / "results" / "results.json", json.dumps(earlier, indent=1))
        return 0
    report = grade_upload(root, root / "submission", save_so_far)
    save(report)
    return int(report.grader_failed)


def _with_bonus(report: Report) -> dict[str, Any]:
    found, bonus = results(report), course.settings().lab(report.lab).bonus
    earned = {q.id: q.score for q in report.questions if q.id in bonus and q.score}
    if earned:
        points = round(sum(earned.values()), 2)
        found["score"] = round(found["score"] + points, 2)
        test = {"name": "Bonus", "score": points, "max_score": 0, "status": "passed"}
        shares = "\n".join(f"{id}: +{score:g}" for id, score in earned.items())
        found["tests"].append(
            test | {"output": shares, "tags": ["bonus"], "visibility": "after_published"}
        )
    return found


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
