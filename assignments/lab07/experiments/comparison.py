"""Full-length training in each world: what the baseline does, and the routes that are learned."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.continuous import simulate
from rlgrade.experiments import Measure, Part, Plot, Results, figures

from ..model import TASKS, policy
from .common import RING_OF_STARTS, best_return, draw_paths, learn, learning_curves


def thetas(results: Results) -> dict[str, np.ndarray]:
    """The untrained policy's, and that of each row's median run."""
    found = {row: runs["theta"][figures.typical(runs["return"])] for row, runs in results.items()}
    return {"untrained": np.zeros((3, 2)), **found}


def draw_curves(world: str, figure: Any, results: Results) -> None:
    axes = figure.subplots()
    learning_curves(axes, results, world)
    axes.set(title=f"Learning {world}", ylabel="the batch's mean return")


def draw_routes(world: str, figure: Any, results: Results) -> None:
    chosen = thetas(results)
    panels = figures.panels(figure, list(chosen), 4, sharey=True)
    for axes, theta in zip(panels, chosen.values(), strict=True):
        contours = draw_paths(axes, world, simulate(TASKS[world], policy(theta), RING_OF_STARTS))
    panels[0].set_ylabel("y")
    figure.colorbar(contours, ax=panels, label="reward", shrink=0.8)


def part(world: str) -> Part:
    return Part(
        f"1-{world.lower()}",
        f"Learning {world}",
        about="300 iterations from θ = 0, with batch size 50, step size 0.1 and γ = 0.9. The final "
        "policy's undiscounted return is the mean of 10,000 episodes in the true world. Without "
        "noise it is the mean of 2,000, so it can come out a little above the optimum.",
        trial=learn,
        variants={
            "without a baseline": {"use_baseline": False},
            "with a baseline": {"use_baseline": True},
        },
        settings={
            "world": world,
            "iterations": 300,
            "batch_size": 50,
            "step_size": 0.1,
            "gamma": 0.9,
        },
        quick={"iterations": 2, "batch_size": 3},
        runs=3,
        survey=8,
        measures=[
            Measure("return", "return"),
            Measure("noiseless", "without noise"),
            Measure("gain x", "gain on x"),
            Measure("gain y", "gain on y"),
        ],
        exact={
            "untrained": {"return": course.optima("lab07")[world]["untrained"]},
            "optimum": {"return": best_return(world), "noiseless": best_return(world)},
        },
        plots=[
            Plot(
                "curves",
                "Returns while learning, with 95% bands or the single runs.",
                partial(draw_curves, world),
            ),
            Plot(
                "routes",
                "Twelve episodes of each row's median run, over the reward's contours. Each goes "
                "from a circle to a dot, or to a cross where it leaves the square.",
                partial(draw_routes, world),
                (9, 3.1),
            ),
        ],
    )
