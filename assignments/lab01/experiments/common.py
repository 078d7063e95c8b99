"""Your functions may return lists, so these helpers make arrays of their results."""

from types import ModuleType
from typing import Any

import numpy as np


def arrays(lab: ModuleType, P: Any) -> tuple[np.ndarray, np.ndarray]:
    T, R = lab.model_arrays(P)
    return np.array(T, float), np.array(R, float)


def solved(lab: ModuleType, T: Any, R: Any, gamma: float) -> tuple[np.ndarray, np.ndarray, int]:
    """The optimal values, a greedy policy for them, and the sweeps that it took."""
    V, sweeps = lab.value_iteration(T, R, gamma, 1e-6)
    Q = np.array(lab.action_values(T, R, np.array(V), gamma))
    return np.array(V), np.array(lab.greedy_policy(Q), float), sweeps


def evaluations(lab: ModuleType, T: Any, R: Any, gamma: float) -> list[np.ndarray]:
    """The values of each policy that policy iteration meets, from the random one on."""
    policies = lab.policy_iteration(T, R, np.full(R.shape, 1 / R.shape[1]), gamma)
    return [np.array(lab.evaluate_exactly(T, R, np.array(one), gamma)) for one in policies]
