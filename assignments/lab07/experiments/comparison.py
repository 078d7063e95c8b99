"""Full-length training in each world: the baseline, the routes, and the value function."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.continuous import returns, simulate
from rlgrade.experiments import Measure, Part, Plot, Results, figures

from ..model import TASKS, policy
from .common import RING_OF_STARTS, SQUARE, best, grid, learn, learning_curves, routes

VARIANTS: dict[str, dict[str, Any]] = {
    "50, 0.1, 300, no baseline": {"batch_size": 50, "step_size": 0.1, "use_baseline": False},
    "50, 0.1, 300": {"batch_size": 50, "step_size": 0.1},
    "200, 0.3, 100": {"batch_size": 200, "step_size": 0.3, "iterations": 100},
}
LESSONS = {
    "chakra": "Every reward is negative, so without a baseline each action is discouraged, and the "
    "gradient is mostly noise. With one, learning is faster and ends within about 1 of the "
    "optimum. The gap that remains is the policy's own noise, which only a larger gain drowns out.",
    "vishamC": "The gain on y grows first and stays the larger, since y costs ten times as much. "
    "The values follow the reward's narrow valley. The noiseless mean is close to the optimum in "
    "every row, which is why it is not what you are graded on. (It rests on 2,000 episodes, so it "
    "can come out a little above the optimum.)",
}


def thetas(results: Results) -> dict[str, np.ndarray]:
    """The untrained policy's, and that of each row's median run."""
    found = {row: runs["theta"][figures.typical(runs["return"])] for row, runs in results.items()}
    return {"untrained": np.zeros((3, 2)), **found}


def draw_curves(world: str, figure: Any, results: Results) -> None:
    axes = figure.subplots()
    learning_curves(axes, results, world)
    axes.set_ylabel("the batch's mean return")


def draw_routes(world: str, figure: Any, results: Results) -> None:
    chosen = thetas(results)
    panels = figures.panels(figure, list(chosen), 4, sharey=True)
    for axes, theta in zip(panels, chosen.values(), strict=True):
        contours = routes(axes, world, simulate(TASKS[world], policy(theta), RING_OF_STARTS))
    panels[0].set_ylabel("y")
    figure.colorbar(contours, ax=panels, label="reward", shrink=0.8)


def draw_values(world: str, figure: Any, results: Results, size: int = 21, each: int = 30) -> None:
    chosen, task = thetas(results), TASKS[world]
    starts = np.repeat(grid(size).reshape(-1, 2), each, axis=0)
    maps = [
        returns(task, simulate(task, policy(theta), starts), 0.9).reshape(size, size, each).mean(-1)
        for theta in chosen.values()
    ]
    panels = figures.panels(figure, list(chosen), 4, sharey=True)
    for axes, values in zip(panels, maps, strict=True):
        image = axes.imshow(
            values, origin="lower", extent=(-1, 1, -1, 1), vmin=np.min(maps), vmax=0
        )
        axes.set(**SQUARE, xlabel="x")
    panels[0].set_ylabel("y")
    figure.colorbar(image, ax=panels, label="value", shrink=0.8)


def part(world: str) -> Part:
    return Part(
        f"1-{world.lower()}",
        f"Learning {world}",
        about="Each row gives the batch size, the step size and the number of iterations, from "
        "θ = 0 with γ = 0.9. The final policy's undiscounted return is the mean of 10,000 episodes "
        "in the true world. The gains are θ[0, 0] and θ[1, 1].",
        trial=learn,
        variants={row: {"iterations": 300, **settings} for row, settings in VARIANTS.items()},
        settings={"world": world, "gamma": 0.9},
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
            "optimum": {"return": best(world), "noiseless": best(world)},
        },
        plots=[
            Plot(
                "curves",
                "Returns while learning, with 95% bands or the single runs. Each label gives the "
                "batch size, the step size and the number of iterations.",
                partial(draw_curves, world),
            ),
            Plot(
                "routes",
                "Twelve episodes of each row's median run, over the reward's contours. Each goes "
                "from a circle to a dot, or to a cross where it leaves the square.",
                partial(draw_routes, world),
                (10, 2.9),
            ),
            Plot(
                "values",
                "The same policies' values with γ = 0.9: the mean of 30 episodes from each cell.",
                partial(draw_values, world),
                (10, 2.9),
            ),
        ],
        lesson=LESSONS[world],
    )
