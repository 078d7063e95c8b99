"""The functions that need neither an agent nor an environment."""

import copy
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.model import Wrong

from .tables import require_unchanged


def probabilities(lab: ModuleType, q: list[float], epsilon: float) -> Any:
    row = np.array(q, dtype=float)
    result = lab.epsilon_greedy_probs(row, epsilon)
    require_unchanged(row, q, "epsilon_greedy_probs")
    return result


def solve(lab: ModuleType, P: list[Any], gamma: float, **options: float) -> Any:
    model = {
        state: {action: list(map(tuple, outcomes)) for action, outcomes in enumerate(actions)}
        for state, actions in enumerate(P)
    }
    before = copy.deepcopy(model)
    result = lab.value_iteration(model, gamma, **options)
    if model != before:
        raise Wrong("`value_iteration` changed P, which belongs to the environment")
    return result


def plays(lab: ModuleType, hands: list[list[int]]) -> list[Any]:
    return [lab.blackjack_policy(*hand) for hand in hands]
