"""Grades a student's own file, for `check`, pytest and Otter's check cells."""

from collections.abc import Collection
from functools import partial
from typing import Any

from rlgrade.grading.grader import grade
from rlgrade.results import Outcome, Report
from rlgrade.submission import Submission

FAULTS = (Outcome.WRONG, Outcome.CRASHED, Outcome.TIMED_OUT)


def report_on(lab: str, work: Submission, questions: Collection[str], **options: Any) -> Report:
    """With no `questions`, on all. If one fails through an earlier question, that one is added."""
    run = partial(grade, lab, work, hidden=False, confined=False)
    report = run(questions=questions or None, **options)
    failed = [c for q in report.questions for c in q.checks if c.verdict.outcome in FAULTS]
    if questions and (needed := {id for check in failed for id in check.needs} - {*questions}):
        faulty = {q.id for q in run(questions=needed).questions if q.outcome in FAULTS}
        if faulty:
            return run(questions={*faulty, *questions})
    return report
