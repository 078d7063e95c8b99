"""Writes any value as a student would type it, within a given length."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np


def show(value: Any, digits: int = 6, room: int = 120) -> str:
    """A student's own object is shown as its type's name, since its `repr` may do anything."""
    if isinstance(value, np.ndarray) and value.ndim > 1 and value.size > 4 * room:
        return f"<array of shape {value.shape}>"
    if isinstance(value, np.ndarray | np.generic):
        value = (np.asarray(value)[:room] if value.ndim else value).tolist()
    if isinstance(value, float):
        return f"{value + 0.0:.{digits + 2 if abs(value) >= 100 else digits}g}"  # never -0
    if isinstance(value, int) and value.bit_length() > 300:
        return "<a huge integer>"
    if value is None or type(value) in (int, bool, str, range):
        return repr(value)[: max(room, 20)]
    if isinstance(value, Mapping):
        pairs = [(f"{show(key)}: ", item) for key, item in islice(value.items(), room)]
        return _joined("{}", pairs, digits, room)
    if isinstance(value, list | tuple | set | frozenset):
        brackets = "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
        return _joined(brackets, [("", item) for item in islice(value, room)], digits, room)
    if callable(value) and hasattr(value, "__qualname__"):
        return str(value.__name__)[:room]  # a scenario may name a function by its formula
    return f"<{type(value).__name__}>"


def _joined(brackets: str, items: list[tuple[str, Any]], digits: int, room: int) -> str:
    parts = []
    for label, item in items:
        if room < 8:
            parts.append("...")
            break
        parts.append(label + show(item, digits, room - 2))
        room -= len(parts[-1]) + 2
    return brackets[0] + ", ".join(parts) + brackets[1]
