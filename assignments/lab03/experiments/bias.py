"""Maximization bias: the book's figure 6.5, on your own environment."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import made

from .common import EPSILON

FLOOR = 100 * EPSILON / 2  # half of the exploring actions go left


def gamble(lab: ModuleType, seed: int, method: str, episodes: int) -> dict[str, Any]:
    env = made(lab.MaximizationBias)
    agent = getattr(lab, method)(3, 10, alpha=0.1, gamma=1.0, epsilon=EPSILON, seed=seed + 1)
    left = 100 * np.not_equal(lab.train(env, agent, episodes, seed=seed), 0)  # only B ever pays
    return {"left": left, "early": left[:100].mean(), "late": left[-100:].mean()}


def shares(figure: Any, results: Results) -> None:
    figures.curves(
        figure.subplots(),
        {name: runs["left"] for name, runs in results.items()},
        levels={"best ε-greedy": FLOOR},
        xlabel="episode",
        ylabel="% of runs that go left from A",
        ylim=(0, 100),
    )


PART = Part(
    "further-5",
    "Maximization bias",
    about="Q-learning and double Q on your `MaximizationBias`, for 300 episodes with γ = 1, "
    "α = 0.1 and ε = 0.1. Going left loses 0.1 on average.",
    trial=gamble,
    variants={"Q-learning": {"method": "QLearning"}, "double Q": {"method": "DoubleQLearning"}},
    settings={"episodes": 300},
    quick={"episodes": 30},
    runs=300,
    survey=600,
    measures=[Measure("early", "% left, first 100"), Measure("late", "% left, last 100")],
    exact={"best ε-greedy": {"early": FLOOR, "late": FLOOR}},
    plots=[Plot("left", "How often each method takes the worse action.", shares)],
    optional=True,
)
