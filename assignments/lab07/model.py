"""The true worlds, for thousands of episodes at once. They score the policies that you learn."""

from typing import Any

import numpy as np

from rlgrade.checks.continuous import Policy, Task, linear_gaussian

SPEED, RING, STEPS = 0.025, 0.9, 40
JUMP = 1.001 * SPEED  # a point that goes farther than this on an axis has been put back
CLASSES = {"chakra": "Chakra", "vishamC": "VishamC"}


def starts(count: int, rng: np.random.Generator) -> np.ndarray:
    points = 2 * rng.random((4 * count + 200, 2)) - 1  # 36% are kept, so these always suffice
    return points[np.einsum("ei,ei->e", points, points) > RING**2][:count]


def move(points: np.ndarray, actions: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    moved = points + actions.clip(-SPEED, SPEED)
    gone = (np.abs(moved) > 1).any(axis=1)
    moved[gone] = starts(int(gone.sum()), rng)
    return moved


def bowl(weights: list[float], power: float) -> Task:
    return Task(starts, move, lambda p: -(np.einsum("...i,i", p * p, weights) ** power), STEPS)


TASKS = {"chakra": bowl([1, 1], 0.5), "vishamC": bowl([0.5, 5], 1)}


def policy(theta: Any, spread: float = 1.0) -> Policy:
    return linear_gaussian(theta, 2, 2, spread)


def jumps(paths: np.ndarray) -> np.ndarray:
    """Which steps of these paths left the square: those that went farther than a move can."""
    return np.asarray(np.abs(np.diff(paths, axis=0)).max(axis=-1) > JUMP)
