"""Takes the course's late penalty off a result on Gradescope."""

import json
from pathlib import Path
from typing import Any

from rlgrade import course
from rlgrade.hosted.limit import read_time
from rlgrade.lateness import Lateness
from rlgrade.settings import FULL_MARKS, Late

SLIP_DAYS = "If you spent slip days on earlier labs, the staff will take off more."


def with_penalty(results: dict[str, Any], lab: str, metadata: Path) -> dict[str, Any]:
    policy = course.settings().late
    if policy == Late() or not metadata.exists():
        return results
    submission = json.loads(metadata.read_bytes() or "{}")
    usual = (submission.get("assignment") or {}).get("due_date")
    due = course.settings().lab(lab).due or (read_time(usual) if usual else None)
    if not due or not submission.get("created_at"):
        return results
    # A student's own date differs from the assignment's if they have an extension.
    own = [(user.get("assignment") or {}).get("due_date") for user in submission.get("users") or []]
    due = max([due, *(read_time(date) for date in own if date and date != usual)])
    # Gradescope shows us no other lab, so every slip day counts as unspent.
    late = Lateness.of(read_time(submission["created_at"]), due, policy, policy.slip_days)
    if not late.days:
        return results
    cost = late.cost(results["score"], FULL_MARKS)
    message = f"This is {late}. {SLIP_DAYS if late.slip_days else ''}".strip()
    test = {"name": "Lateness", "score": 0 - cost, "max_score": 0, "status": "failed"}
    test |= {"output": message, "tags": ["lateness"], "visibility": "after_published"}
    return results | {
        "score": round(results["score"] - cost, 2),
        "output": f"{message}\n{results['output']}",
        "tests": [*results["tests"], test],
    }
