"""submissions_per_day, on Gradescope's metadata."""

import json
from datetime import datetime, timedelta

from rlgrade.hosted.limit import REFUSED, results_if_over

NOW = datetime.fromisoformat("2020-03-01T12:00:00.123456-08:00")
LAST = {"score": 70, "output": "Earlier.", "tests": [{"visibility": "after_published"}]}


def over(tmp_path, hours_ago, errors=(), results=LAST):
    earlier = [
        {
            "submission_time": (NOW - timedelta(hours=hours)).isoformat(),
            "score": "70.0",
            "autograder_error": hours in errors,
            "results": results if hours == min(hours_ago) else None,
        }
        for hours in hours_ago
    ]
    path = tmp_path / "submission_metadata.json"
    path.write_text(json.dumps({"created_at": NOW.isoformat(), "previous_submissions": earlier}))
    return results_if_over(path, 2)


def test_past_the_limit_the_last_results_stand_with_one_message(tmp_path):
    results = over(tmp_path, [1, 23])
    assert (results["score"], results["tests"]) == (70, LAST["tests"])
    assert "2020-03-01 13:01" in results["output"] and results["output"].endswith("Earlier.")
    assert over(tmp_path, [0.5, 23, 1], results=results)["output"].count(REFUSED) == 1


def test_old_failed_refused_and_later_submissions_do_not_count(tmp_path):
    assert over(tmp_path, [1, 25]) is None
    assert over(tmp_path, [1, 2], errors=[2]) is None
    assert over(tmp_path, [26, 25, 5, 4, 3]) is None
    assert over(tmp_path, [1, -1]) is None


def test_without_the_last_results_the_score_stands_and_stays_hidden(tmp_path):
    results = over(tmp_path, [1, 2, 3], errors=[1])
    assert results["score"] == 70 and results["tests"][0]["visibility"] == "after_published"
