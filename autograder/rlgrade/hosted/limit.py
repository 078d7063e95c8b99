"""A course's limit on submissions. Gradescope leaves that to the grader."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

DAY = timedelta(hours=24)
REFUSED = "This submission was not graded"
# Gradescope hides the total only while some test is hidden.
WITHHELD = {"name": "Your last graded submission", "visibility": "after_published"}


def results_if_over(metadata: Path, limit: int | None) -> dict[str, Any] | None:
    """Past the limit, the last results again, with a message. Otherwise None."""
    about = json.loads(metadata.read_bytes() or "{}") if limit and metadata.exists() else {}
    if not limit or not about.get("created_at"):
        return None
    now = read_time(about["created_at"])  # never the clock: a rerun must decide the same
    earlier = [
        each
        for each in about.get("previous_submissions") or []
        if not each.get("autograder_error") and read_time(each["submission_time"]) < now
    ]
    earlier.sort(key=lambda each: read_time(each["submission_time"]))
    graded: list[datetime] = []  # refused submissions do not count toward the limit
    for when in (read_time(each["submission_time"]) for each in earlier):
        if _is_within_limit(graded, when, limit):
            graded.append(when)
    if _is_within_limit(graded, now, limit):
        return None
    last = earlier[-1]
    results = last.get("results") or {"score": float(last.get("score") or 0), "tests": [WITHHELD]}
    output = results.get("output") or ""
    if output.startswith(REFUSED):
        output = output.partition("\n\n")[2]
    again = (graded[-limit] + DAY + timedelta(minutes=1)).astimezone(now.tzinfo)
    message = (
        f"{REFUSED}: the limit is {limit} in any 24 hours. Your last graded one stands, and its "
        f"results are below. Submit again from {again:%Y-%m-%d %H:%M (%Z)}."
    )
    return results | {"output": f"{message}\n\n{output}", "output_format": "text"}


def _is_within_limit(graded: list[datetime], when: datetime, limit: int) -> bool:
    return len(graded) < limit or when - graded[-limit] >= DAY


def read_time(text: str) -> datetime:
    return datetime.fromisoformat(text.replace("Z", "+00:00"))
