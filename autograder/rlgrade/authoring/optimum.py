"""Exact optima by dynamic programming. For staff only: this would answer a student's stub."""

import numpy as np

from rlgrade.worlds import MDP

TOLERANCE = 1e-13
MAX_SWEEPS = 200_000


def action_values(world: MDP, V: np.ndarray, gamma: float = 1.0) -> np.ndarray:
    """What each action is worth, if the state that it leads to is worth `V`."""
    later = np.where(world.terminated, 0.0, V[world.successor])
    return (world.prob * (world.reward + gamma * later)).sum(axis=2)


def optimal_q(world: MDP, gamma: float = 1.0, epsilon: float = 0.0) -> np.ndarray:
    """Q*, or with `epsilon` the action values of the best epsilon-greedy policy."""
    V = np.zeros(world.n_states)
    for _ in range(MAX_SWEEPS):
        Q = action_values(world, V, gamma)
        V, before = (1 - epsilon) * Q.max(axis=1) + epsilon * Q.mean(axis=1), V
        if np.abs(V - before).max() <= TOLERANCE * max(1.0, np.abs(V).max()):
            return Q
    raise ValueError("the values do not settle: without a discount, can every episode end?")


def optimal_policy(world: MDP, gamma: float = 1.0, epsilon: float = 0.0) -> np.ndarray:
    """The first best action in each state. Rounding keeps ties the same on every machine."""
    Q = optimal_q(world, gamma, epsilon)
    return (Q.max(axis=1, keepdims=True) - Q < 1e-10).argmax(axis=1)


def optimal_value(world: MDP, gamma: float = 1.0) -> float:
    """The best expected return of an episode."""
    return float(world.start @ optimal_q(world, gamma).max(axis=1))
