"""The best return inside the square, and the untrained policy's, both by quadrature."""

from statistics import NormalDist

import numpy as np

from assignments.lab07.model import RING, SPEED, STEPS, TASKS
from rlgrade.checks.continuous import Task


def best_return(task: Task, cells: int = 300) -> float:
    """Each axis goes to 0 at full speed. By symmetry, one quadrant of starts is enough."""
    # Columns of starts, which narrow towards x = RING, where the ring's edge turns vertical.
    edges = np.r_[RING * np.sin(np.linspace(0, np.pi / 2, cells)), np.linspace(RING, 1, cells // 4)]
    x = (edges[:-1] + edges[1:])[:, None] / 2
    lowest = np.sqrt(np.maximum(RING**2 - x**2, 0))
    y = lowest + (1 - lowest) * (np.arange(cells) + 0.5) / cells
    points = np.stack(np.broadcast_arrays(x, y), axis=-1)
    totals = sum(task.reward(np.maximum(points - SPEED * t, 0)) for t in range(1, STEPS + 1))
    areas = np.diff(edges) * (1 - lowest[:, 0])
    return float(np.average(np.mean(totals, axis=1), weights=areas))


def untrained_return(task: Task, reach: int = 2) -> float:
    """Follows the chance of being in each cell of a grid, where a full move is `reach` cells."""
    width = SPEED / reach
    cells = round(2 / width)
    fine = (np.arange(5 * cells) + 0.5) * width / 5 - 1  # to share out the cells that the ring cuts
    starts = (np.hypot(fine, fine[:, None]) > RING).reshape(cells, 5, cells, 5).sum(axis=(1, 3))
    starts = starts / starts.sum()
    rewards = task.reward(np.stack(np.meshgrid(fine[2::5], fine[2::5]), axis=-1))
    # Each axis moves on its own, by a standard normal that is clipped to SPEED.
    below = [NormalDist().cdf((k + 0.5) * width) for k in range(-reach, reach)]
    shifts = enumerate(np.diff([0, *below, 1]), -reach)
    move = np.sum([p * np.eye(cells, k=k) for k, p in shifts], axis=0)
    chances, total = starts, 0.0
    for _ in range(STEPS):
        chances = move @ chances @ move  # which is symmetric
        chances += (1 - chances.sum()) * starts  # what left the square starts afresh
        total += float((chances * rewards).sum())
    return total


def optima() -> dict[str, dict[str, float]]:
    return {
        name: {
            "return": round(best_return(task), 3),
            "untrained": round(untrained_return(task), 1),
        }
        for name, task in TASKS.items()
    }
