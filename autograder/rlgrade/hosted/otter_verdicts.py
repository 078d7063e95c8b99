"""What the Otter plugin starts: python -m rlgrade.hosted.otter_verdicts ROOT UPLOAD

It writes ROOT/results/verdicts.json, which Otter's test files read.
"""

import json
import sys
from pathlib import Path
from typing import Any

from rlgrade import course
from rlgrade.causes import public_only
from rlgrade.errors import UserError
from rlgrade.files import write_whole
from rlgrade.hosted.upload import grade_upload
from rlgrade.results import Outcome, QuestionResult
from rlgrade.views import gradescope, text


def main(root: Path, upload: Path) -> None:
    report = grade_upload(root, upload)
    if report.grader_failed:
        print(text.report_feedback(report))  # for staff: it may show hidden cases
        raise UserError("The grader failed. That is not your fault: tell the staff.")
    pairs = zip(report.questions, public_only(report).questions, strict=True)
    questions = {question.id: _verdicts(question, public) for question, public in pairs}
    verdicts = {"summary": gradescope.summary(report), "questions": questions}
    write_whole(root / "results" / "verdicts.json", json.dumps(verdicts))


def _verdicts(question: QuestionResult, public: QuestionResult) -> dict[str, Any]:
    def failures(shown: QuestionResult) -> dict[str, str]:
        return {c.id: text.check_feedback(c) for c in shown.checks if not c.verdict.passed}

    counts = not question.optional or question.id in course.settings().lab(*course.names()).bonus
    return {
        "score": round(question.score + question.carried, 2) if counts else 0,
        "left_out": question.optional and public.outcome is Outcome.NOT_STARTED,
        "public": failures(public),
        "all": failures(question),
    }


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:]))
    except UserError as error:
        sys.exit(str(error))
