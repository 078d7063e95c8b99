"""The slippery 8×8 lake, where a model must hold more than each pair's last outcome."""

from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import TableEnv, lake, start_value

from .common import GAMMA, live, new_planner

BEST = course.optima("lab04")["lake_8x8"]
TABULATED = (5, 10, 15, 20)  # in units of `stride` steps


def skate(lab: ModuleType, seed: int, method: str, planning: int, stride: int) -> dict[str, Any]:
    world = lake("8x8")
    agent = new_planner(lab, method, world, seed, planning_steps=planning, alpha=0.1)
    pauses = range(stride, 21 * stride, stride)
    worth = [
        start_value(world, np.argmax(agent.Q, axis=1), GAMMA)
        for _ in live(TableEnv(world), agent, seed, pauses)
    ]
    return {
        "steps": pauses,
        "worth": worth,
        "values": np.max(agent.Q, axis=1),
        "policy": np.argmax(agent.Q, axis=1),
        "unrewarded": not np.any(agent.Q),
        "updates": agent.updates / 1000,
        **{f"at_{k}k": worth[k - 1] for k in TABULATED},
    }


def progress(figure: Any, results: Results) -> None:
    axes, steps = figure.subplots(), next(iter(results.values()))["steps"][0]
    lines = {name: runs["worth"] for name, runs in results.items()}
    for colour, runs in zip(figures.COLOURS, lines.values(), strict=False):
        axes.plot(steps, runs[:10].T, color=colour, linewidth=0.5, alpha=0.4)
    labels: dict[str, Any] = {"xlabel": "real steps", "ylabel": "greedy policy's start value"}
    figures.curves(axes, lines, steps, levels={"optimum": BEST["value"]}, **labels)


def maps(figure: Any, results: Results) -> None:
    world = lake("8x8")
    shown = {"the optimal policy": (BEST["values"], BEST["policy"])}
    for name, runs in results.items():
        run = figures.typical(runs["at_20k"])
        shown[f"{name}, worth {runs['at_20k'][run]:.3f}"] = runs["values"][run], runs["policy"][run]
    panels = figures.panels(figure, list(shown), 4)
    for axes, (values, policy) in zip(panels, shown.values(), strict=True):
        image = figures.board(axes, world.grid, values, vmin=0, vmax=1)
        figures.arrows(axes, world, policy)
    figure.colorbar(image, ax=panels, label="best action value", shrink=0.8)


PART = Part(
    "2",
    "Expected updates on the 8×8 lake",
    about="Agents take 20,000 real steps on the slippery lake, with no time limit, α = 0.1, "
    "γ = 0.99, ε = 0.1 and 10 planning steps. The table gives the greedy policy's exact start "
    "value after so many real steps, and the share of runs that never found the goal.",
    trial=skate,
    variants={
        "Q-learning": {"method": "DynaQ", "planning": 0},
        "Dyna-Q": {"method": "DynaQ", "planning": 10},
        "expected Dyna": {"method": "ExpectedDyna", "planning": 10},
    },
    settings={"stride": 1_000},
    quick={"stride": 10},
    runs=5,
    survey=60,
    measures=[
        *(Measure(f"at_{k}k", f"{k},000 steps", 3) for k in TABULATED),
        Measure("unrewarded", "never paid", statistic="share"),
    ],
    exact={"optimum": {f"at_{k}k": BEST["value"] for k in TABULATED}},
    plots=[
        Plot(
            "curves",
            "Means with 95% bands or the single runs. Thin lines are single runs.",
            progress,
        ),
        Plot("policies", "Each median run's values and greedy policy.", maps, (11, 2.9)),
    ],
)

SAMPLES = replace(
    PART,
    id="further-3",
    title="Sample updates against expected ones",
    about="Part 2 again, with three sample updates from the counts in place of each expected "
    "update. Both look at about three outcomes for each planning step.",
    variants={
        "expected Dyna": {"method": "ExpectedDyna", "planning": 10},
        "sample Dyna": {"method": "SampleDyna", "planning": 10},
    },
    runs=10,
    survey=30,
    plots=[PART.plots[0], replace(PART.plots[1], size=(9, 3))],
    optional=True,
    timed=True,
)
