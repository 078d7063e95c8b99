"""Plans a check's drawn cases, so that together they meet everything that tends to hide a bug.

Nothing here is left to luck. There is one case for each magnitude, a few larger ones, and one for
each special situation that a generator asks about, such as a very long episode or gamma = 0.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec

P = ParamSpec("P")


@dataclass(frozen=True)
class Magnitude:
    """The numbers `offset + unit * k`, for whole k from `low` to `high`."""

    name: str
    low: int
    high: int
    unit: float
    offset: float = 0.0


PLAIN = Magnitude("plain", -90, 90, 0.1)
NEGATIVE = Magnitude("all negative", -99, -1, 0.1)
WHOLE = Magnitude("integers", -9, 9, 1)
POSITIVE = Magnitude("all positive", 1, 99, 0.1)
ZERO = Magnitude("a best value of 0", -90, 90, 0.1)
CANCELLING = Magnitude("values that add up to 0", -90, 90, 0.1)
TIES = Magnitude("exact ties", -90, 90, 0.1)
HUGE = Magnitude("huge", -90, 90, 1000)
# Not lower: a running maximum that starts at -99999 or -1e9 does no harm in practice.
DEEP = Magnitude("far below zero", -90, -20, 1000)
TINY = Magnitude("tiny", -9, 9, 5e-8)
# Single precision tells these apart, and `np.isclose` does not.
FAR = Magnitude("near a million", -9, 9, 0.5, 1e6)
CLOSE = Magnitude("near ties", -5, 5, 1e-4, -100)
MAGNITUDES = (
    PLAIN,
    NEGATIVE,
    WHOLE,
    POSITIVE,
    ZERO,
    TIES,
    HUGE,
    DEEP,
    TINY,
    CANCELLING,
    FAR,
    CLOSE,
)
LARGER_CASES = 4


@dataclass(frozen=True, eq=False)
class Size:
    """A count, such as of states. Within one case it is the same wherever it is used.

    Most cases have 2 to 9. If `least` or `most` lies outside that, one case has exactly so many.
    """

    least: int
    most: int


@dataclass(frozen=True)
class Plan:
    number: int
    magnitude: Magnitude = PLAIN
    larger: bool = False
    special: Hashable = None


@dataclass(frozen=True)
class Drawn:
    """A generator: an input that is drawn anew for each case."""

    make: Callable[[Draw], Any]
    adopt: Callable[[Any], Any] = lambda value: value  # gives an example's value the right type
    usual: Any = ...  # what an example gets if it leaves this input out
    derived: bool = False  # it follows from the inputs before it, in an example too


@dataclass
class Draw:
    """The drawing of one case. Call it with a generator or a Size to get a value."""

    plan: Plan
    rng: random.Random
    solution: Any = None  # the reference, as a module
    inputs: dict[str, Any] = field(default_factory=dict)  # those that are drawn so far
    sizes: dict[Size, int] = field(default_factory=dict)
    specials: dict[Hashable, None] = field(default_factory=dict)  # those asked about, in order
    scale: float = 0.0  # the largest value that was drawn, which the tolerance follows

    def __call__(self, source: Any) -> Any:
        if isinstance(source, Size):
            if source not in self.sizes:
                self.sizes[source] = self._count(source)
            return self.sizes[source]
        return source.make(self) if isinstance(source, Drawn) else source

    def special(self, situation: Hashable) -> bool:
        """Is this the case planned for that situation? Each situation asked about gets a case."""
        self.specials[situation] = None
        return self.plan.special == situation

    def typed(self, number: Any, kind: Callable[[Any], Any]) -> Any:
        """Every third case has NumPy's scalars, as Gymnasium and `argmax` give them."""
        return kind(number) if self.plan.number % 3 == 2 and not self.plan.special else number

    def _count(self, size: Size) -> int:
        if size.least < 2 and self.special((size, "least")):
            return size.least
        if size.most > 9 and self.special((size, "most")):
            return size.most
        count = self.rng.randint(5, 9) if self.plan.larger else self.rng.randint(2, 4)
        return min(max(count, size.least), size.most)


def generator(function: Callable[Concatenate[Draw, P], Any]) -> Callable[P, Any]:
    """Make a generator of `function(draw, ...)`, which may use `draw.rng` and `draw(other)`."""

    @wraps(function)
    def bound(*args: P.args, **kwargs: P.kwargs) -> Any:
        return Drawn(lambda draw: function(draw, *args, **kwargs))

    return bound


def ordinary_plans(magnitudes: Sequence[Magnitude], count: int | None) -> list[Plan]:
    """A small case for each magnitude, then larger ones. With few cases, a third are larger."""
    if count is None:
        count = len(magnitudes) + LARGER_CASES
    small = len(magnitudes) if count > len(magnitudes) else count - count // 3
    return [Plan(n, magnitudes[n % len(magnitudes)], larger=n >= small) for n in range(count)]
