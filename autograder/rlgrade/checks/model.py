"""A lab is questions, a question is checks, and a check is a scenario with its cases.

`Question.check` is the short way to make a Check: the engine then draws the cases, judges the
results against the reference's, and tells the story.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from importlib import import_module
from typing import Any, TypeVar

from rlgrade.checks.data import pack, plain
from rlgrade.checks.plans import MAGNITUDES, Drawn, Magnitude
from rlgrade.results import is_optional

LEARNING_SECONDS = 20.0  # the limit for a case that trains an agent
LEARNING: dict[str, Any] = {"tries": 3, "seconds": LEARNING_SECONDS}  # such a check's options
# As a share of the largest number in play. Single precision is correct too, and rounds by 6e-8.
TOLERANCE = 2e-6

Scenario = TypeVar("Scenario", bound=Callable[..., Any])


class Wrong(Exception):
    """Raised by a judge, or by a driver's stand-in, with what the student should read.

    `symptom` is plain data that says how the result was wrong: the wrong numbers, or a word for
    the fault that an audit found. A known mistake is named when a student's symptoms equal its
    own on the public cases of a check. Numbers are equal within `slack`. A `faint` failure is one
    that the same code might escape by luck. Without a symptom, no mistake is named.
    """

    def __init__(
        self, message: str, symptom: Any = None, slack: float = 0.0, faint: bool = False
    ) -> None:
        super().__init__(message)
        self.symptom, self.slack, self.faint = symptom, slack, faint
        self.observation: int | None = None  # the story ends with this one, counted from 1
        self.mismatch: tuple[str, str] | None = None  # the value that was expected, and what came


@dataclass(frozen=True)
class Case:
    inputs: dict[str, Any]  # keyword arguments for the driver
    expected: Any = None  # for the judge; it never reaches the worker

    @cached_property
    def packed(self) -> dict[str, Any]:
        """The inputs as JSON, with their types."""
        return {name: pack(value) for name, value in self.inputs.items()}

    def __call__(self, scenario: Scenario) -> Scenario:
        """As a decorator, it belongs to the `check` above it."""
        vars(scenario).setdefault("examples", []).insert(0, self)
        return scenario


def case(*, expected: Any = None, **inputs: Any) -> Case:
    """Make a case of plain data. A hidden case without `expected` gets the reference's result."""
    return Case(plain(inputs), plain(expected))


def example(*, expected: Any = None, **inputs: Any) -> Case:
    """A case that is worked by hand, which tests the reference too.

    `expected` is the scenario's last observation, or a dict of some of its entries by index. For a
    Sample, it lists the chance of 0, 1, 2, ..., or (result, chance) pairs.
    """
    return Case(inputs, expected)


Judge = Callable[[Any, Case], None]


@dataclass(frozen=True)
class Drawing:
    """How `rlgrade generate` makes a scenario's cases. `Question.check` takes each field."""

    inputs: dict[str, Any]  # generators and constants, by the scenario's parameters
    magnitudes: Sequence[Magnitude] = MAGNITUDES
    count: int | None = None  # of ordinary public cases, if the default number would be too slow
    hidden: int = 3
    where: Callable[..., bool] | None = None  # given the inputs, False to draw the case again
    tolerance: float = TOLERANCE
    scale: float | None = None  # the size of the results, if it does not follow the drawn values
    record: bool = False  # give a judge of the check's own the reference's result as `expected`


@dataclass(frozen=True)
class Check:
    """One claim about the student's code. It earns its share when all of its cases pass."""

    id: str
    title: str  # a sentence that is true of correct code
    # Runs in the worker as `driver(lab, **inputs)`, where `lab` is the student's module. If it
    # has a parameter `seed`, it gets a new one for each case and try.
    driver: Callable[..., Any]
    # `judge(result, case)` raises Wrong, and must not trust the result's form. With None, what
    # the driver yields is compared with what the reference gave.
    judge: Judge | None = None
    # Tells the student what was run: a format string over the inputs, or a function of them.
    # With None, the calls are recorded.
    story: str | Callable[..., str] | None = None
    cases: Sequence[Case] = ()  # the hand-made public ones, smallest first
    weight: float = 1.0  # its share of the question's points
    needs: Sequence[str] = ()  # earlier questions whose code it runs, and may fail through
    tries: int = 1  # a case passes on the first of this many seeds that passes
    seconds: float = 2.0  # processor time for one case: a backstop, far above what is needed
    picture: Callable[[Any, Case], str] | None = None  # drawn from the result, pass or fail
    drawing: Drawing | None = None


@dataclass(frozen=True)
class Question:
    id: str  # one that starts with `extra_` is optional
    title: str
    points: float
    checks: list[Check] = field(default_factory=list)

    @property
    def optional(self) -> bool:
        return is_optional(self.id)

    def label(self, check: Check) -> str:
        """What hidden cases are filed under, and seeds are made from."""
        return f"{self.id}/{check.id}"

    def check(
        self, id: str = "", title: str = "", *examples: Case, **options: Any
    ) -> Callable[[Scenario], Scenario]:
        """Add a check that runs the decorated scenario. One scenario may carry several.

        The id and the title default to the scenario's name and docstring. An option is a field of
        Check or of Drawing, or else an input: a generator or a constant, which replaces the
        parameter's default.
        """
        place = len(self.checks)  # stacked decorators are made from the top, and run from below

        def add(scenario: Scenario) -> Scenario:
            given = dict(options)
            fields = {name: given.pop(name) for name in CHECK_OPTIONS if name in given}
            drawing = {name: given.pop(name) for name in DRAWING_OPTIONS if name in given}
            # In the order of the parameters, since a generator may read the inputs before it.
            parameters = inspect.signature(scenario).parameters.items()
            inputs = {
                name: given.get(name, parameter.default)
                for name, parameter in parameters
                if name in given or isinstance(parameter.default, Drawn)
            }
            check = Check(
                id or scenario.__name__,
                title or inspect.cleandoc(scenario.__doc__ or "").partition("\n")[0],
                scenario if "judge" in fields else _yielding(scenario),
                cases=[*examples, *vars(scenario).pop("examples", [])],
                drawing=Drawing(inputs | given, **drawing),
                **fields,
            )
            self.checks.insert(place, check)
            return scenario

        return add


CHECK_OPTIONS = ("judge", "story", "weight", "needs", "tries", "seconds", "picture")
DRAWING_OPTIONS = ("magnitudes", "count", "hidden", "where", "tolerance", "scale", "record")


def _yielding(scenario: Callable[..., Any]) -> Callable[..., Any]:
    """A scenario that returns its result makes one observation."""

    @wraps(scenario)
    def yielding(*args: Any, **kwargs: Any) -> Iterator[tuple[str, Any]]:
        result = scenario(*args, **kwargs)
        if inspect.isgeneratorfunction(scenario):
            yield from result
        else:
            yield "the result", result

    return yielding


def questions_in(package: str, ids: Iterable[str]) -> list[Question]:
    """Each id names a module of the package, and the Question in that module."""
    return [getattr(import_module(f"{package}.{id}"), id) for id in ids]


@dataclass(frozen=True)
class Lab:
    """Defined as `LAB` in `assignments/<name>/checks`."""

    name: str
    title: str
    questions: Sequence[Question]
    # Patterns for the files that staff mark by hand, which are kept with the feedback.
    by_hand: Sequence[str] = ("answers.md",)
    carry_forward: bool = True  # see `rlgrade.causes`
    # A course sets these two. Both are outside `max_score`, which is what the checks can give.
    bonus: Sequence[str] = ()  # the optional questions whose points are added to the grade
    written: Mapping[str, float] = field(default_factory=dict)  # points, for written_1, ...

    @property
    def max_score(self) -> float:
        return round(sum(q.points for q in self.questions if not q.optional), 2)

    @property
    def full_marks(self) -> float:
        """For the checks and the written answers together."""
        return round(self.max_score + sum(self.written.values()), 2)

    @cached_property
    def checks(self) -> dict[str, Check]:
        """Every check, by its label."""
        return {q.label(check): check for q in self.questions for check in q.checks}
