"""For scenarios: calls that must leave their arguments alone, and remember no earlier call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong
from rlgrade.checks.observations import summed_up


@contextmanager
def unchanged(function: str, **things: Any) -> Iterator[None]:
    """`function` may read these things, and must not change them."""
    before = {name: repr(plain(thing)) for name, thing in things.items()}
    yield
    for name, thing in things.items():
        if repr(plain(thing)) != before[name]:
            raise Wrong(
                f"`{function}` changed {name}, which it should only read", f"changed {name}"
            )


@contextmanager
def beforehand(*parts: Any) -> Iterator[None]:
    """Calls that must leave no trace. The story has this note for them, and they may fail."""
    with summed_up(*parts), suppress(Exception):
        yield


def others(array: np.ndarray) -> list[np.ndarray]:
    """Other values for the same array: opposite ones, and the same ones in other places."""
    return [-array, np.roll(array, 1, axis=-1)]


@contextmanager
def other_values(number: int, *things: Any) -> Iterator[None]:
    """Within the block, each float array holds one of its `others`. Then it is restored."""
    arrays = [x for x in things if isinstance(x, np.ndarray) and x.dtype.kind == "f" and x.ndim]
    originals = [array.copy() for array in arrays]
    for array, original in zip(arrays, originals, strict=True):
        array[...] = others(original)[number]
    try:
        yield
    finally:
        for array, original in zip(arrays, originals, strict=True):
            array[...] = original


def call(function: Callable[..., Any], *args: Any, used: bool = False, **kwargs: Any) -> Any:
    """Call a function that must not change its arguments.

    If `used`, the same arrays have been through it before with other values, and go through it
    again afterwards. That finds a result that is cached, or that a later call writes over.
    """

    def call_with_others(number: int) -> None:
        # These values may be outside the function's domain.
        with other_values(number, *args, *kwargs.values()), suppress(Exception):
            function(*args, **kwargs)

    name = getattr(function, "__name__", "your function")
    if used:
        call_with_others(1)
    with unchanged(name, **{"an argument": [args, kwargs]}):
        result = function(*args, **kwargs)
    if used:
        call_with_others(0)
    return result
