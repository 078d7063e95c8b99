"""The one result model. The terminal, pytest, Otter, Gradescope and class reports all show it."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from enum import Enum
from typing import Any


class Outcome(str, Enum):
    """How a check ended. A question reports the first of these that any of its checks has."""

    GRADER_ERROR = "grader_error"
    TIMED_OUT = "timed_out"
    CRASHED = "crashed"
    WRONG = "wrong"
    NOT_STARTED = "not_started"
    BLOCKED = "blocked"
    PASSED = "passed"


_WORST_FIRST = list(Outcome)


def worst(outcomes: list[Outcome]) -> Outcome:
    return min(outcomes, key=_WORST_FIRST.index, default=Outcome.PASSED)


def is_optional(question: str) -> bool:
    """An optional question is reported, but is outside the lab's score."""
    return question.startswith("extra_")


@dataclass
class Line:
    """A line of the student's own that ran in a failed case. All of its text is untrusted."""

    file: str  # for a notebook, with its cell
    number: int
    function: str
    code: str
    values: str  # what it produced, or which branch it took
    expected: str = ""  # what the handout's formula gives there, if that is known
    in_helper: bool = False  # in a module of the student's own, and not in the lab file


@dataclass
class Verdict:
    """The end of one check's public cases, or of its hidden ones. All of its text is untrusted."""

    outcome: Outcome
    fault: str = ""  # what went wrong in the first failing case
    printed: str = ""  # what the student's code printed in that case
    picture: str = ""  # in fixed-width text, such as a policy beside the optimal one
    story: str = ""  # what was run in that case
    lines: list[Line] = field(default_factory=list)

    @property
    def detail(self) -> str:
        return f"{self.story}\n{self.fault}".lstrip("\n")

    @property
    def place(self) -> str:
        """Where its lines are, in a few words."""
        if not self.lines:
            return ""
        raised = [line for line in self.lines if "raised " in line.values]
        marked = raised[-1:] or [line for line in self.lines if line.expected] or self.lines[-1:]
        file, function = marked[0].file, marked[0].function
        numbers = [
            x.number for x in raised[-1:] or self.lines if (x.file, x.function) == (file, function)
        ]
        span = f"line {numbers[0]}" if len(numbers) == 1 else f"lines {numbers[0]}-{numbers[-1]}"
        return f"{file}, {span}"

    @property
    def passed(self) -> bool:
        return self.outcome is Outcome.PASSED


@dataclass
class CheckResult:
    id: str
    title: str
    weight: float
    public: Verdict
    hidden: Verdict | None = None  # run only when the public cases pass
    mistakes: dict[str, str] = field(default_factory=dict)  # id: explanation, from public cases
    needs: list[str] = field(default_factory=list)  # the earlier questions whose code it runs
    follows: list[str] = field(default_factory=list)  # the faulty ones that it fails through
    symptoms: list[Any] = field(default_factory=list)  # how its public cases failed, as data

    @property
    def verdict(self) -> Verdict:
        return self.hidden or self.public


@dataclass
class QuestionResult:
    id: str
    title: str
    points: float
    checks: list[CheckResult]
    has_code: bool = True  # False if it only tries out the code of other questions
    carried: float = 0.0  # points given back, as they were lost through another question's fault

    def worth(self, check: CheckResult) -> float:
        return self.points * check.weight / sum(each.weight for each in self.checks)

    @property
    def optional(self) -> bool:
        return is_optional(self.id)

    @property
    def score(self) -> float:
        return round(sum(self.worth(check) for check in self.checks if check.verdict.passed), 2)

    @property
    def outcome(self) -> Outcome:
        return worst([check.verdict.outcome for check in self.checks])

    @property
    def mistakes(self) -> dict[str, str]:
        return {id: why for check in self.checks for id, why in check.mistakes.items()}

    def public_only(self) -> QuestionResult:
        """What a student may see before grades are published."""
        checks = [replace(check, hidden=None) for check in self.checks]
        return replace(self, checks=checks)


@dataclass
class Report:
    lab: str
    questions: list[QuestionResult]
    notes: list[str] = field(default_factory=list)  # what the loader skipped, by line
    problem: str = ""  # why nothing could be graded
    confinement: list[str] = field(default_factory=list)  # the means that were used
    seconds: float = 0.0
    # For staff: why a low score may not be the student's understanding. The text is untrusted.
    refused: list[str] = field(default_factory=list)  # modules whose absence failed a check
    syntax_errors: list[str] = field(default_factory=list)  # as "lab.py, line 3: expected ':'"
    carry_forward: bool = True

    @property
    def required(self) -> list[QuestionResult]:
        return [question for question in self.questions if not question.optional]

    @property
    def carried(self) -> float:
        return round(sum(question.carried for question in self.required), 2)

    @property
    def score(self) -> float:
        """From the checks, with what is carried forward."""
        return round(sum(question.score for question in self.required) + self.carried, 2)

    @property
    def max_score(self) -> float:
        return round(sum(question.points for question in self.required), 2)

    @property
    def grader_failed(self) -> bool:
        return any(question.outcome is Outcome.GRADER_ERROR for question in self.questions)

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Report:
        def verdict(data: dict[str, Any]) -> Verdict:
            lines = [Line(**line) for line in data["lines"]]
            return Verdict(**{**data, "outcome": Outcome(data["outcome"]), "lines": lines})

        def check(data: dict[str, Any]) -> CheckResult:
            parts = {part: verdict(data[part]) for part in ("public", "hidden") if data[part]}
            return CheckResult(**{**data, **parts})

        def question(data: dict[str, Any]) -> QuestionResult:
            return QuestionResult(**{**data, "checks": [check(c) for c in data["checks"]]})

        return cls(**{**data, "questions": [question(q) for q in data["questions"]]})
