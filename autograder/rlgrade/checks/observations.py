"""What a scenario reports: named values, and samples of results that vary by chance."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rlgrade.checks.data import plain

Observed = Iterator[tuple[str, Any]]  # what a scenario yields: a name for the feedback, and a value


@dataclass(frozen=True)
class Sample:
    """Yield this in place of a value: the result of `draw()`, that many times.

    Each result must be one that the reference gives, and about as often, unless `shares` is False.
    """

    draw: Callable[[], Any]
    draws: int
    shares: bool = True

    def tally(self, effort: int) -> dict[str, Any]:
        results = [plain(self.draw())]
        with summed_up(f"and so on, {self.draws:,} times in all"):
            results += [plain(self.draw()) for _ in range(self.draws * effort - 1)]
        keys = list(map(repr, results))
        examples = dict(zip(keys, results, strict=True))
        tally = [[examples[key], count] for key, count in Counter(keys).most_common()]
        return {"tally": tally, "draws": self.draws, "shares": self.shares}


def note(*parts: Any) -> None:
    """Add a line of words and values to the story, for something that is not a call.

    It has no body: the story's recorder sees this call as it sees any other.
    """


@contextmanager
def summed_up(*parts: Any) -> Iterator[None]:
    """The story has this note in place of the calls within."""
    note(*parts)
    recorder = sys.getprofile()
    if not callable(recorder):  # there is none, or it is a profiler's
        yield
        return
    sys.setprofile(None)
    try:
        yield
    finally:
        sys.setprofile(recorder)


def observe(observed: Observed, effort: int, count: int | None) -> list[list[Any]]:
    """Run a scenario, to its end or for `count` observations. `effort` multiplies all draws."""
    found = []
    for name, value in observed:
        found.append([name, value.tally(effort) if isinstance(value, Sample) else plain(value)])
        if len(found) == count:
            break
    return found
