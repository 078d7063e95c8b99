"""Generators of numbers. A scenario names them as its parameters' defaults, or in `check`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rlgrade.checks.plans import (
    CANCELLING,
    CLOSE,
    DEEP,
    FAR,
    HUGE,
    MAGNITUDES,
    NEGATIVE,
    PLAIN,
    POSITIVE,
    TIES,
    TINY,
    WHOLE,
    ZERO,
    Draw,
    Drawn,
    Magnitude,
    Size,
    generator,
)

__all__ = ["CLOSE", "DEEP", "FAR", "HUGE", "NEGATIVE", "PLAIN", "POSITIVE", "TIES", "TINY"]
__all__ += ["CANCELLING", "WHOLE", "ZERO", "Draw", "generator"]

Count = Size | int


def without(*left_out: Magnitude) -> list[Magnitude]:
    """For `check(magnitudes=...)`, where the handout leaves the result open on some."""
    return [magnitude for magnitude in MAGNITUDES if magnitude not in left_out]


def values(*shape: Count, integers: bool = False) -> Any:
    """A number, or an array of floats, at the case's magnitude: action values, weights, states.

    Along the last axis they all differ, except at TIES. With `integers`, WHOLE gives an int array.
    """

    def make(draw: Draw) -> Any:
        *outer, length = [draw(size) for size in shape] or [1]
        rows = [_row(draw, length) for _ in range(int(np.prod(outer)))]
        return _typed(draw, rows, draw.plan.magnitude, [*outer, length] if shape else [], integers)

    return _numbers(make, shape, integers)


def rewards(*shape: Count, integers: bool = False) -> Any:
    """Like `values`, but they may repeat, and they stay small where the values are far from 0."""

    def make(draw: Draw) -> Any:
        counts, magnitude = [draw(size) for size in shape], draw.plan.magnitude
        found = [draw.rng.randint(magnitude.low, magnitude.high) for _ in np.ndindex(*counts)]
        if magnitude in (ZERO, CANCELLING):
            found = [draw.rng.choice([0, 0, 15, -15]) for _ in found]
        if magnitude is TIES:
            found = [draw.rng.choice([-10, 25]) for _ in found]
        return _typed(draw, found, replace(magnitude, offset=0), counts, integers)

    return _numbers(make, shape, integers)


def _row(draw: Draw, length: int) -> list[int]:
    magnitude = draw.plan.magnitude
    wider = length // (magnitude.high - magnitude.low) + 1
    row = draw.rng.sample(range(magnitude.low * wider, magnitude.high * wider + 1), length)
    if magnitude is TIES and length > 1:
        for place in draw.rng.sample(range(length), draw.rng.randint(1, length - 1)):
            row[place if row[place] < max(row) else place - 1] = max(row)
    if magnitude is ZERO:
        return [k - max(row) for k in row]
    if magnitude is CANCELLING and -sum(row[1:]) not in row[1:]:
        row[0] = -sum(row[1:])
    return row


def _typed(draw: Draw, steps: Any, magnitude: Magnitude, shape: list[int], integers: bool) -> Any:
    array = np.round(magnitude.offset + magnitude.unit * np.array(steps, float), 9).reshape(shape)
    draw.scale = max(draw.scale, float(np.abs(array).max(initial=0)))
    if magnitude == WHOLE and (integers or not shape):
        array = array.astype(int)
    if shape:
        return array
    return array.item() if magnitude == WHOLE else draw.typed(array.item(), np.float64)


def _numbers(make: Callable[[Draw], Any], shape: Sequence[Count], integers: bool) -> Drawn:
    if not shape:
        return Drawn(make)
    return Drawn(make, adopt=lambda given: np.array(given, None if integers else float))


@generator
def index(draw: Draw, size: Count) -> Any:
    """One of `size` things, such as a state. The first and the last come up more than others."""
    last = draw(size) - 1
    if draw.plan.special == (size, "most"):
        return last - draw.rng.randint(0, 1)
    return draw.typed(draw.rng.choice([0, last, *range(last + 1)]), np.int64)


@generator
def count(draw: Draw, size: Size) -> int:
    return draw(size)


@generator
def lists(draw: Draw, source: Any, size: Count) -> list[Any]:
    """That many draws from one generator."""
    return [draw(source) for _ in range(draw(size))]


@generator
def tuples(draw: Draw, *sources: Any) -> tuple[Any, ...]:
    return tuple(draw(source) for source in sources)


@generator
def between(draw: Draw, low: float, high: float, *extremes: float) -> float:
    """A number with two decimals, but never a half. Each of the `extremes` gets one case."""
    number = round(draw.rng.uniform(low, high), 2)
    chosen = [extreme for extreme in extremes if draw.special((low, high, extreme))]
    # At 0.5, x and 1 - x cannot be told apart.
    return chosen[0] if chosen else 0.45 if number == 0.5 else number


@generator
def step_size(draw: Draw) -> float:
    """A step size. Near a million it is large, since a small update would be lost in rounding."""
    return 0.9 if draw.plan.magnitude is FAR else draw(between(0.1, 0.45, 1, 0.01))


@generator
def discount(draw: Draw, *extremes: float) -> float:
    """Where 1 is among the `extremes`, values near a million get it: targets then lie close."""
    if draw.plan.magnitude is FAR and 1 in extremes:
        return 1.0
    return draw(between(0.6, 0.95, *extremes))


@generator
def one_of(draw: Draw, *options: Any) -> Any:
    """The options take turns from case to case. Each may be a generator."""
    return draw(options[draw.plan.number % len(options)])


@generator
def any_of(draw: Draw, *options: Any) -> Any:
    """One of the options, by chance."""
    return draw(draw.rng.choice(options))


def sometimes(source: Any = True, otherwise: Any = False) -> Any:
    """`source` in every second case, and `otherwise` in the rest and in examples."""
    return Drawn(lambda draw: draw(source if draw.plan.number % 2 else otherwise), usual=otherwise)


def seeds(usual: int | None = None) -> Any:
    """A seed, for a world's labels or for the code under test. Examples get `usual`."""
    return Drawn(lambda draw: draw.rng.randrange(1, 10**6), usual=usual)


def derived(function: Callable[..., Any]) -> Any:
    """`function(**inputs)`, of the inputs before this one. Examples need not give it."""
    return Drawn(lambda draw: function(**draw.inputs), derived=True)


def answers(name: str, calls: Callable[..., Iterable[Sequence[Any]]]) -> Any:
    """For `overruled`: what the reference's function gives for each of `calls(**inputs)`."""

    def make(draw: Draw) -> list[Any]:
        function = getattr(draw.solution, name)
        return [(tuple(args), function(*args)) for args in calls(**draw.inputs)]

    return Drawn(make, derived=True)
