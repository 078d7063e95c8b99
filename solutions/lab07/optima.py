"""The best return inside the square, by quadrature, and the untrained policy's, by simulation."""

import numpy as np

from assignments.lab07.model import RING, SPEED, STEPS, TASKS, policy
from rlgrade.checks.continuous import Task, mean_return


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


def optima() -> dict[str, dict[str, float]]:
    return {
        name: {
            "return": round(best_return(task), 3),
            "untrained": round(mean_return(task, policy(np.zeros((3, 2))), 100_000), 1),
        }
        for name, task in TASKS.items()
    }
