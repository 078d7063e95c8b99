"""Builds an agent with given tables, touching only what the handout fixes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rlgrade.checks.model import Wrong

Table = Sequence[Sequence[float]]
Alpha = float | list[float]  # a number, or [c, d] for the function c / (n + d)
Step = list[Any]  # the seven arguments of `update`


def schedule(alpha: Alpha) -> float | Callable[[int], float]:
    if not isinstance(alpha, list):
        return alpha
    scale, offset = alpha
    return lambda n: scale / (n + offset)


def concrete(agent: type) -> type:
    """`Agent` itself may be abstract, so give it a `next_value`."""
    return type("Agent", (agent,), {"next_value": lambda *args, **kwargs: 0.0})


def build(kind: type, Q: Table, alpha: Alpha = 0.1, **settings: Any) -> Any:
    agent = kind(len(Q), len(Q[0]), alpha=schedule(alpha), **settings)
    fill(agent, Q=Q)
    return agent


def fill(agent: Any, **tables: Table) -> None:
    """Write in place, since the agent may hold other references to a table. Else replace it."""
    for name, table in tables.items():
        if isinstance(held := getattr(agent, name), np.ndarray) and held.shape == np.shape(table):
            held[...] = table
    for name, table in tables.items():
        if not holds(getattr(agent, name), table):
            setattr(agent, name, np.array(table, dtype=float))


def holds(array: Any, numbers: Any) -> bool:
    """Equal, as far as single precision can tell."""
    return np.array_equal(np.asarray(array, np.float32), np.asarray(numbers, np.float32))


def require_unchanged(array: Any, numbers: Any, function: str) -> None:
    if not holds(array, numbers):
        raise Wrong(f"`{function}` changed the values that it should only read", "changed")


def snapshot(table: Any) -> np.ndarray:
    return np.array(table)
