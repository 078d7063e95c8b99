"""What Python 3.11 to 3.13 added to the modules that a lab might use, for the Pythons before."""

import copy
import dataclasses
import datetime
import enum
import itertools
import math
import operator
import random
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

TYPING = """
    LiteralString Never NoDefault NotRequired ReadOnly Required Self TypeAliasType TypeIs
    TypeVarTuple Unpack assert_never assert_type clear_overloads dataclass_transform get_overloads
    get_protocol_members is_protocol override reveal_type
""".split()  # noqa: SIM905


def batched(iterable: Iterable, n: int, *, strict: bool = False) -> Iterator[tuple]:
    if n < 1:
        raise ValueError("n must be at least one")
    items = iter(iterable)
    while batch := tuple(itertools.islice(items, n)):
        if strict and len(batch) < n:
            raise ValueError("batched(): incomplete batch")
        yield batch


def sumprod(p: Iterable, q: Iterable, /) -> Any:
    return sum(a * b for a, b in zip(p, q, strict=True))


def fmean(data: Iterable, weights: Iterable | None = None) -> float:
    values = list(data)
    shares = [1] * len(values) if weights is None else list(weights)
    if len(shares) != len(values) or not math.fsum(shares):
        raise import_module("statistics").StatisticsError("fmean needs data, and a weight for each")
    return math.fsum(map(operator.mul, values, shares)) / math.fsum(shares)


def binomialvariate(self: random.Random, n: int = 1, p: float = 0.5) -> int:
    return sum(self.random() < p for _ in range(n))


def replace(original: Any, /, **changes: Any) -> Any:
    if isinstance(original, tuple):
        return original._replace(**changes)  # type: ignore[attr-defined]
    if dataclasses.is_dataclass(type(original)):
        return dataclasses.replace(original, **changes)
    if hasattr(original, "__replace__"):
        return original.__replace__(**changes)
    changed = copy.copy(original)
    vars(changed).update(changes)
    return changed


class StrEnum(str, enum.Enum):
    __str__ = str.__str__

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> str:
        return name.lower()


# By module and name: the minor version of Python that has it in full, and what stands in before.
ADDED: dict[tuple[str, str], tuple[int, Any]] = {
    ("copy", "replace"): (13, replace),
    ("datetime", "UTC"): (11, datetime.timezone.utc),
    ("enum", "StrEnum"): (11, StrEnum),
    ("itertools", "batched"): (13, batched),
    ("math", "cbrt"): (11, lambda x: math.copysign(abs(x) ** (1 / 3), x)),
    ("math", "exp2"): (11, lambda x: 2.0**x),
    ("math", "fma"): (13, lambda x, y, z: float(x * y + z)),
    ("math", "sumprod"): (12, sumprod),
    ("operator", "call"): (11, lambda function, /, *args, **options: function(*args, **options)),
    ("random", "binomialvariate"): (12, binomialvariate.__get__(random._inst)),
    ("statistics", "fmean"): (11, fmean),
}
# Too large to supply, so no Python has them.
WITHHELD = [("statistics", "kde"), ("statistics", "kde_random")]


def provide(words: set[str]) -> None:
    """Supply those that a file names. The rest would only cost it time."""
    for (module, name), (version, stand_in) in ADDED.items():
        if name in words and sys.version_info < (3, version):
            setattr(import_module(module), name, stand_in)
    if "binomialvariate" in words and not hasattr(random.Random, "binomialvariate"):
        setattr(random.Random, "binomialvariate", binomialvariate)  # noqa: B010
    typing = import_module("typing")
    for name in words.intersection(TYPING):
        if not hasattr(typing, name):
            setattr(typing, name, getattr(import_module("typing_extensions"), name))
    for module, name in WITHHELD:
        if name in words:
            vars(import_module(module)).pop(name, None)
