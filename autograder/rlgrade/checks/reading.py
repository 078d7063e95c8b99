"""How a judge takes a result apart. Results are untrusted: any surprise raises Wrong."""

from typing import Any

import numpy as np

from rlgrade.checks.model import Wrong
from rlgrade.checks.wording import show as show

LARGEST = 1e100  # so that a judge's own arithmetic cannot overflow
NUMBER = (int, float, np.number, np.bool_)


def as_array(value: Any, shape: tuple[int | None, ...], what: str) -> np.ndarray:
    """Finite numbers of that shape, where None stands for any length."""
    # As objects, so that one long string among the numbers cannot blow the array up.
    try:
        array = np.array(value, dtype=object)
    except ValueError:  # ragged
        array = np.array(None)
    if shape and shape[0] in (None, 0) and array.shape == (0,):
        return np.zeros([0, *(length or 0 for length in shape[1:])])
    fits = array.ndim == len(shape) and all(
        want in (None, got) for want, got in zip(shape, array.shape, strict=True)
    )
    if not fits or not all(issubclass(kind, NUMBER) for kind in set(map(type, array.flat))):
        raise Wrong(f"{what} should be {_describe(shape)}, but is {show(value)}")
    if not all(-LARGEST < number < LARGEST for number in array.flat):
        raise Wrong(f"{what} should be finite, but is {show(value)}")
    return array.astype(float)


def as_number(value: Any, what: str) -> float:
    return float(as_array(value, (), what))


def as_indices(value: Any, shape: tuple[int | None, ...], below: int, what: str) -> np.ndarray:
    """Whole numbers from 0 up to `below`, such as states or actions."""
    array = as_array(value, shape, what)
    illegal = array[(array < 0) | (array >= below) | (array != array.round())]
    if illegal.size:
        raise Wrong(f"{what} should be a whole number from 0 to {below - 1}, got {illegal[0]:g}")
    return array.astype(int)


def as_list(value: Any, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or length not in (None, len(value)):
        size = "a sequence" if length is None else f"{length} values"
        raise Wrong(f"{what} should be {size}, but is {show(value)}")
    return value


def as_fields(value: Any, *names: str) -> list[Any]:
    """The named entries of a dictionary that a driver returned."""
    if not isinstance(value, dict) or not value.keys() >= set(names):
        raise Wrong(f"the check could not read the result {show(value)}")
    return [value[name] for name in names]


def _describe(shape: tuple[int | None, ...]) -> str:
    if not shape:
        return "one number"
    if len(shape) == 1:
        return f"a sequence of {shape[0]} numbers".replace("None ", "")
    return f"an array of numbers with shape {shape}".replace("None", "n")
