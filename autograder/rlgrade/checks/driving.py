"""The worker's side of a check: running a driver repeatably, and helpers for drivers."""

import inspect
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.data import plain, unpack
from rlgrade.checks.observations import observe

_entropy = random.Random()
_seed_as_told = random.Random.seed


def drive(
    driver: Callable[..., Any],
    lab: ModuleType,
    packed: dict[str, Any],
    seed: int,
    effort: int = 1,
    observations: int | None = None,
) -> Any:
    """Run one case on a student's module, and return the result as plain data."""
    seed_everything(seed)
    inputs = {name: unpack(value) for name, value in packed.items()}
    if _takes_seed(driver):
        inputs = {"seed": seed, **inputs}
    if inspect.isgeneratorfunction(driver):
        return observe(driver(lab, **inputs), effort, observations)
    return plain(driver(lab, **inputs))


@cache
def _takes_seed(driver: Callable[..., Any]) -> bool:
    return "seed" in inspect.signature(driver).parameters


def seed_everything(seed: int) -> None:
    """Make all randomness repeat, even that of generators which are given no seed.

    So one file always gets one score. The streams differ from each other and from `seed`'s own.
    """
    _entropy.seed(f"entropy {seed}")
    random.seed(_entropy.getrandbits(64))
    np.random.seed(_entropy.getrandbits(32))
    np.random.bit_generator.randbits = _entropy.getrandbits  # type: ignore[attr-defined]
    random.Random.seed = _seed_from_entropy  # type: ignore[method-assign]


def _seed_from_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_as_told(self, _entropy.getrandbits(64) if a is None else a, version)


@contextmanager
def replaced(owner: Any, name: str, stand_in: Any) -> Iterator[None]:
    """Put a stand-in in the place of one attribute of a module, class or object."""
    before = vars(owner).copy()
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        if name in before:
            setattr(owner, name, before[name])
        else:
            delattr(owner, name)
