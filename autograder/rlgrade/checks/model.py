"""A lab is questions, a question is checks, and a check is a driver, a judge and cases."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rlgrade.checks.data import plain
from rlgrade.results import is_optional

LEARNING_SECONDS = 20.0  # the limit for a case that trains an agent


class Wrong(Exception):
    """Raised by a judge, or by a driver's stand-in, with what the student should read.

    `symptom` is plain data that says how the result was wrong: the wrong numbers, or a word for
    the fault that an audit found. A known mistake is named when a student's symptoms equal its
    own on every public case of a check. Numbers are equal within `slack`. Without a symptom, a
    failure names nothing.
    """

    def __init__(self, message: str, symptom: Any = None, slack: float = 0.0) -> None:
        super().__init__(message)
        self.symptom = symptom
        self.slack = slack


@dataclass(frozen=True)
class Case:
    inputs: dict[str, Any]  # keyword arguments for the driver
    expected: Any = None  # for the judge; it never reaches the worker
    effort: float = 1.0  # a long public case gets this many times its check's `seconds`


def case(*, expected: Any = None, **inputs: Any) -> Case:
    """Make a case of plain data. A hidden case without `expected` gets the reference's result."""
    return Case(plain(inputs), plain(expected))


Judge = Callable[[Any, Case], None]


@dataclass(frozen=True)
class Check:
    """One claim about the student's code. It earns its share when all of its cases pass."""

    id: str
    title: str  # a sentence that is true of correct code
    # Runs in the worker as `driver(lab, **inputs)`, where `lab` is the student's module. If it
    # has a parameter `seed`, it gets a new one for each case and try.
    driver: Callable[..., Any]
    judge: Judge  # `judge(result, case)` raises Wrong. It must not trust the result's form
    # Tells the student what was run: a format string over the inputs, or a function of them.
    story: str | Callable[..., str]
    cases: Sequence[Case]  # the public ones, smallest first
    weight: float = 1.0  # its share of the question's points
    needs: Sequence[str] = ()  # earlier questions whose code it runs, and may fail through
    tries: int = 1  # a case passes on the first of this many seeds that passes
    seconds: float = 2.0  # processor time for one case: a backstop, far above what is needed
    picture: Callable[[Any, Case], str] | None = None  # drawn from the result, pass or fail

    def tell(self, case: Case) -> str:
        story = self.story.format if isinstance(self.story, str) else self.story
        return story(**case.inputs)


@dataclass(frozen=True)
class Question:
    id: str  # one that starts with `extra_` is optional
    title: str
    points: float
    checks: Sequence[Check]

    @property
    def optional(self) -> bool:
        return is_optional(self.id)

    def label(self, check: Check) -> str:
        """What hidden cases are filed under, and seeds are made from."""
        return f"{self.id}/{check.id}"


@dataclass(frozen=True)
class Lab:
    """Defined as `LAB` in `assignments/<name>/checks`."""

    name: str
    title: str
    questions: Sequence[Question]
    # Patterns for the files that staff mark by hand, which are kept with the feedback.
    by_hand: Sequence[str] = ("answers.md",)

    @property
    def max_score(self) -> float:
        return sum(question.points for question in self.questions if not question.optional)

    @property
    def checks(self) -> dict[str, Check]:
        """Every check, by its label."""
        return {q.label(check): check for q in self.questions for check in q.checks}
