"""A Taxi that changes under the agent, so that its model goes out of date."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import TableEnv, start_value, taxi

from ..moved_taxi import moved_taxi
from .common import LIMIT, live, new_planner

OPTIMA = course.optima("lab04")


def adapt(lab: ModuleType, seed: int, method: str, stride: int, **options: float) -> dict[str, Any]:
    agent = new_planner(lab, method, taxi(), seed, planning_steps=10, alpha=1.0, **options)
    rewards, returns = [], []

    def listen(state: int, action: int, reward: float, *outcome: Any) -> None:
        rewards.append(reward)

    pauses = range(stride, 11 * stride, stride)
    for era, world in enumerate([taxi(), moved_taxi()]):
        for _ in live(TableEnv(world, LIMIT), agent, seed + 2 * era, pauses, listen):
            returns.append(start_value(world, np.argmax(agent.Q, axis=1), max_steps=LIMIT))
    return {
        "steps": stride * np.arange(1, 21),
        "returns": returns,
        "rewards": np.reshape(rewards, (20, stride)).mean(axis=1),
        "before": returns[9],
        "soon": returns[11],
        "after": returns[-1],
        "earned": np.mean(rewards[10 * stride :]),
    }


def recovery(figure: Any, results: Results) -> None:
    titles = {"returns": "the greedy policy's return", "rewards": "reward per real step"}
    steps = next(iter(results.values()))["steps"][0]
    for axes, key in zip(figures.panels(figure, [*titles.values()], 2), titles, strict=True):
        axes.axvline(steps[9], color=figures.INK, linestyle=":", label="the place moves")
        lines = {name: runs[key] for name, runs in results.items()}
        figures.curves(axes, lines, steps, xlabel="real steps", legend=key == "rewards")


PART = Part(
    "further-2",
    "Dyna-Q+ in a changing world",
    about="After 20,000 steps of Taxi, passengers at the yellow place start to wait in the "
    "middle, and 20,000 more steps follow. There are 10 planning steps, with α = 1.",
    trial=adapt,
    variants={
        "Dyna-Q": {"method": "DynaQ"},
        **{f"Dyna-Q+, κ = {k}": {"method": "DynaQPlus", "kappa": k} for k in (0.001, 0.01)},
    },
    settings={"stride": 2_000},
    quick={"stride": 10},
    runs=5,
    survey=12,
    measures=[
        Measure("before", "greedy return at 20,000"),
        Measure("soon", "at 24,000"),
        Measure("after", "at 40,000"),
        Measure("earned", "reward per step after the move", 2),
    ],
    exact={
        "optimum": {
            "before": OPTIMA["taxi"]["return"],
            **dict.fromkeys(["soon", "after"], OPTIMA["moved_taxi"]["return"]),
        }
    },
    plots=[Plot("recovery", "Means over runs, with 95% bands or the single runs.", recovery)],
    optional=True,
)
