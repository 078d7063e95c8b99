"""Optimal action values for the judges, from the engine's solver and not from the reference."""

from typing import Any

import numpy as np

from rlgrade.authoring.optimum import action_values, optimal_q
from rlgrade.worlds import MDP


def as_world(T: Any, R: Any) -> MDP:
    """Kept from students, who could use it and the engine to answer three questions."""
    rows = [(s, a, T[s, a, to], to, R[s, a], False) for s, a, to in np.argwhere(T)]
    rows += [(s, a, max(0, 1 - T[s, a].sum()), s, R[s, a], True) for s, a in np.ndindex(R.shape)]
    return MDP.from_rows(rows)


def without_limit(T: Any, R: Any, gamma: float, **_: Any) -> list[Any]:
    return list(optimal_q(as_world(T, R), gamma))


def at_each_time(T: Any, R: Any, gamma: float, horizon: int, **_: Any) -> list[Any]:
    world, Q = as_world(T, R), [1.0 * R]
    while len(Q) < horizon:
        Q.insert(0, action_values(world, Q[0].max(axis=1), gamma))
    return Q
