"""The mountain car's least cost-to-go, by dynamic programming on a fine grid.

Values between the grid's points are interpolated, so this is an estimate and not a bound.
"""

from typing import Any

import numpy as np

from assignments.lab05.car import GOAL, HIGH, LOW, STARTS

POINTS = 481  # in each dimension
SHIPPED_EVERY = 8  # the figure needs only a coarse copy


def optima() -> dict[str, Any]:
    cost = least_cost()
    coarse = cost.reshape(POINTS, POINTS)[::SHIPPED_EVERY, ::SHIPPED_EVERY]
    return {"steps": round(mean_steps(cost), 1), "cost_to_go": coarse.round().astype(int)}


def least_cost() -> np.ndarray:
    """The fewest steps to the goal from each point, by value iteration."""
    position, velocity = np.meshgrid(*np.linspace(LOW, HIGH, POINTS).T, indexing="ij")
    corners, weights = _surroundings(*_successors(position.ravel(), velocity.ravel()))
    cost = np.zeros(POINTS**2, dtype=np.float32)
    while True:
        cost, before = 1 + (cost.take(corners) * weights).sum(axis=0).min(axis=0), cost
        if np.abs(cost - before).max() < 0.01:
            return cost


def mean_steps(cost: np.ndarray) -> float:
    """What the greedy policy really takes, from starts that are spread evenly as a reset's are."""
    starts = np.linspace(*STARTS, 2001)
    position, velocity, steps = starts, np.zeros_like(starts), 0
    while cars := len(position):
        steps += cars
        options = _successors(position, velocity)
        corners, weights = _surroundings(*options)
        best = (cost[corners] * weights).sum(axis=0).argmin(axis=0)
        position, velocity, arrived = (each[best, np.arange(cars)] for each in options)
        position, velocity = position[~arrived], velocity[~arrived]
    return steps / len(starts)


def _successors(position: np.ndarray, velocity: np.ndarray) -> tuple[np.ndarray, ...]:
    """The next position and velocity, and whether that is the goal: a row for each action."""
    pushes = np.array([[-0.001], [0.0], [0.001]])
    velocity = np.clip(velocity + pushes - 0.0025 * np.cos(3 * position), LOW[1], HIGH[1])
    position = np.clip(position + velocity, LOW[0], HIGH[0])
    velocity[(position == LOW[0]) & (velocity < 0)] = 0
    return position, velocity, (position >= GOAL) & (velocity >= 0)


def _surroundings(*successors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The four points around each state, and their bilinear weights, which are 0 at the goal."""
    *state, arrived = successors
    x, y = ((s - a) / (b - a) * (POINTS - 1) for s, a, b in zip(state, LOW, HIGH, strict=True))
    i, j = (np.minimum(at.astype(int), POINTS - 2) for at in (x, y))
    x, y = x - i, y - j
    corners = np.add.outer([0, 1, POINTS, POINTS + 1], i * POINTS + j)
    weights = np.stack([(1 - x) * (1 - y), (1 - x) * y, x * (1 - y), x * y]) * ~arrived
    return corners, weights.astype(np.float32)
