"""What the parts of the audit share."""

from collections.abc import Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from rlgrade.grading.grader import grade
from rlgrade.results import Report
from rlgrade.submission import Submission

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Settings:
    jobs: int = 1
    streams: int = 1000
    pairs: int = 100
    terms: int = 10
    seed: int = 0
    questions: Collection[str] = ()  # by default, all

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(work, items))


@dataclass
class Findings:
    summary: str
    faults: list[str] = field(default_factory=list)  # each fails the audit
    details: list[str] = field(default_factory=list)  # for a person to read


def grade_text(
    lab: str, source: str, questions: Collection[str] | None = None, hidden: bool = True
) -> Report:
    """The code is the staff's own, so it needs no confinement."""
    submission = Submission.from_text(lab, source)
    return grade(lab, submission, questions=questions, hidden=hidden, confined=False)


def lost(report: Report) -> set[str]:
    return {question.id for question in report.questions if question.score < question.points}


def named(report: Report) -> set[str]:
    return {mistake for question in report.questions for mistake in question.mistakes}
