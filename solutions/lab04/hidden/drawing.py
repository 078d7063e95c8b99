"""Random numbers and cases."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from rlgrade.checks.model import Case

Maker = Callable[[Generator], list[Case]]


def numbers(rng: Generator, *shape: int) -> Any:
    """All different, and of both signs."""
    return (rng.choice(np.arange(-900, 900), shape, replace=False) / 100).tolist()


def pick(rng: Generator, *options: Any) -> Any:
    return options[rng.integers(len(options))]


def several(count: int, make: Callable[..., Case | None], /, **options: Any) -> Maker:
    """So many cases. `make(rng)` gives None to reject what it has drawn."""

    def maker(rng: Generator) -> list[Case]:
        draw, cases = partial(make, rng, **options), list[Case]()
        while len(cases) < count:
            if found := draw():
                cases.append(found)
        return cases

    return maker
