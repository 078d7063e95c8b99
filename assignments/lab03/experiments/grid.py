"""The warm-up: on a grid without danger, SARSA and Q-learning act alike but learn other values."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import start_value

from ..open_grid import open_grid
from .common import greedy, new_agent, new_env

BEST = course.optima("lab03")["open_grid"]


def learn(lab: ModuleType, seed: int, method: str, episodes: int) -> dict[str, Any]:
    world = open_grid()
    agent = new_agent(lab, method, world, seed, alpha=0.5)
    lab.train(new_env(world, episodes), agent, episodes, seed=seed)
    values = np.max(agent.Q, axis=1)
    return {
        "values": values,
        "start": world.start @ values,
        "greedy": start_value(world, greedy(agent, world), max_steps=100),
    }


def tables(figure: Any, results: Results) -> None:
    shown = {name: runs["values"].mean(axis=0) for name, runs in results.items()}
    shown |= {"exact: best ε-greedy": BEST["exploring"]["values"], "exact: optimal": BEST["values"]}
    for axes, values in zip(figures.panels(figure, list(shown), 4), shown.values(), strict=True):
        figures.board(axes, open_grid().grid, values, cmap="Blues_r", vmin=-18, vmax=0)
        figures.numbers(axes, open_grid().grid, values, "{:.1f}")


WARM_UP = Part(
    "3-warmup",
    "Warm-up on an open grid",
    about="SARSA and Q-learning cross a 5×5 grid from corner to corner, at −1 a step, for 500 "
    "episodes with γ = 1, α = 0.5 and ε = 0.1.",
    trial=learn,
    variants={"SARSA": {"method": "Sarsa"}, "Q-learning": {"method": "QLearning"}},
    settings={"episodes": 500},
    short=True,
    quick={"episodes": 20},
    runs=10,
    survey=200,
    measures=[
        Measure("start", "best value in the start's row of Q", 2),
        Measure("greedy", "greedy return", statistic="median"),
    ],
    exact={
        "best ε-greedy": {"start": BEST["exploring"]["values"][20], "greedy": BEST["return"]},
        "optimum": {"start": BEST["values"][20], "greedy": BEST["return"]},
    },
    plots=[Plot("values", "Each cell's best action value, averaged over runs.", tables, (10, 2.8))],
)
