"""Plain data, which is all that passes between the worker and the trusted side."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

MAX_DEPTH = 20
SCALARS = {float, int, bool, str, type(None)}


def plain(value: Any, depth: int = 0) -> Any:
    """Copy a value into JSON's types. An object with no such form becomes its type's name."""
    if type(value) in SCALARS:
        return value
    if depth < MAX_DEPTH:
        if type(value) in (list, tuple):  # most are, and the tests below are slow
            return [item if type(item) in SCALARS else plain(item, depth + 1) for item in value]
        if isinstance(value, np.ndarray | np.generic):
            items = np.asarray(value)
            return items.tolist() if items.dtype.char in "?bBiIlLqQefd" else _each(items, depth)
        if isinstance(value, Real):
            return int(value) if isinstance(value, Integral) else float(value)
        if isinstance(value, Mapping):
            return {str(key): plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, Iterable) and hasattr(value, "__len__") and not isinstance(value, str):
            return [plain(item, depth + 1) for item in value]
    return f"<{type(value).__name__} object>"


def pack(value: Any) -> Any:
    """An input as JSON from which `unpack` makes the same types again."""
    if type(value) in SCALARS:
        return value
    if isinstance(value, np.ndarray | np.generic):
        return {"$": "array" if value.ndim else "scalar", "of": [value.tolist(), value.dtype.name]}
    if isinstance(value, list):
        return [pack(item) for item in value]
    if isinstance(value, dict):
        return {"$": "dict", "of": [[pack(key), pack(item)] for key, item in value.items()]}
    if isinstance(value, tuple | set):
        return {"$": "set" if isinstance(value, set) else "tuple", "of": pack(list(value))}
    raise TypeError(f"a case's inputs must be data, and {value!r} is not")


def unpack(data: Any) -> Any:
    if type(data) is list:
        return [unpack(item) if type(item) in (list, dict) else item for item in data]
    if type(data) is not dict:
        return data
    kind, content = data["$"], data["of"]
    if kind in ("array", "scalar"):
        array = np.array(content[0], content[1])
        return array if kind == "array" else array[()]
    return {"dict": dict, "set": set, "tuple": tuple}[kind](unpack(content))


def excerpt(value: Any, limit: int | None) -> str:
    """The start of an untrusted string. Lone surrogates, which UTF-8 cannot hold, are replaced."""
    return value[:limit].encode(errors="replace").decode() if isinstance(value, str) else ""


def _each(items: np.ndarray, depth: int) -> Any:
    return plain((items.astype(float) if items.dtype.char == "g" else items).tolist(), depth + 1)
