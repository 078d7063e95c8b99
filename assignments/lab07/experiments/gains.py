"""Policies whose gains are set by hand, so that nothing has to be trained."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.continuous import mean_return, simulate
from rlgrade.experiments import Measure, Part, Plot, Results, figures

from ..model import TASKS, policy
from .common import RING_OF_STARTS, best_return, draw_paths, new_env

WORLD = "chakra"


def play(lab: ModuleType, seed: int, gain: float, episodes: int) -> dict[str, Any]:
    env, theta = new_env(lab, WORLD), gain * np.eye(3, 2)
    rng = np.random.default_rng(seed + 1)  # the world has `seed` itself
    returns = []
    for episode in range(episodes):
        _, _, rewards = lab.rollout(env, theta, rng, seed if episode == 0 else None)
        returns.append(np.sum(rewards))
    return {
        "theta": theta,
        "return": np.mean(returns),
        "noiseless": mean_return(TASKS[WORLD], policy(theta, spread=0)),
    }


def draw(figure: Any, results: Results) -> None:
    panels = figures.panels(figure, list(results), 3, sharey=True)
    for axes, runs in zip(panels, results.values(), strict=True):
        paths = simulate(TASKS[WORLD], policy(runs["theta"][0]), RING_OF_STARTS)
        contours = draw_paths(axes, WORLD, paths)
    panels[0].set_ylabel("y")
    figure.colorbar(contours, ax=panels, label="reward", shrink=0.8)


PART = Part(
    "2",
    "Gains set by hand",
    about="On chakra, both gains are set to one number, and the rest of θ is 0. The return is the "
    "mean of 100 episodes of your `rollout`. The return without noise comes from the true world.",
    trial=play,
    variants={f"gains of −{size}": {"gain": -size} for size in (0.1, 1, 10)},
    settings={"episodes": 100},
    quick={"episodes": 2},
    runs=5,
    measures=[Measure("return", "return"), Measure("noiseless", "without noise")],
    exact={
        "untrained": {"return": course.optima("lab07")[WORLD]["untrained"]},
        "optimum": {"return": best_return(WORLD), "noiseless": best_return(WORLD)},
    },
    plots=[
        Plot(
            "routes",
            "Twelve episodes of each policy, with its noise. Each goes from a circle to a dot, or "
            "to a cross where it leaves the square.",
            draw,
            (9, 3.1),
        )
    ],
    short=True,
)
