"""Taxi: what planning saves, and what it cannot supply."""

from itertools import permutations
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import TableEnv, start_value, state_values, taxi

from .common import LIMIT, live, new_planner

BEST = course.optima("lab04")["taxi"]
PAUSES = np.array([1, 2, 3, 4, 5, 7, 10, 14, 20, 25, 30, 40])  # in units of `stride` steps
TABULATED = (2, 5, 10, 20, 40)


def drive(lab: ModuleType, seed: int, method: str, planning: int, stride: int) -> dict[str, Any]:
    world = taxi()
    agent = new_planner(lab, method, world, seed, planning_steps=planning, alpha=1.0)
    returns, updates = {}, []
    for steps in live(TableEnv(world, LIMIT), agent, seed, (PAUSES * stride).tolist()):
        returns[steps // stride] = start_value(world, np.argmax(agent.Q, axis=1), max_steps=LIMIT)
        updates.append(agent.updates)
    return {
        "steps": PAUSES * stride,
        "returns": list(returns.values()),
        "work": updates,
        "updates": updates[-1] / 1000,
        **{f"at_{pause}k": returns[pause] for pause in TABULATED},
    }


def savings(figure: Any, results: Results) -> None:
    titles = ["How much experience is needed", "How much computation is needed"]
    by_steps, by_updates = figures.panels(figure, titles, 2, sharey=True)
    lines = {name: runs["returns"] for name, runs in results.items()}
    steps, level = next(iter(results.values()))["steps"][0], {"optimum": BEST["return"]}
    figures.curves(
        by_steps, lines, steps, levels=level, xlabel="real steps", ylabel="greedy return"
    )
    for name, runs in results.items():
        figures.curves(by_updates, {name: lines[name]}, runs["work"].mean(axis=0), legend=False)
    figures.curves(by_updates, {}, levels=level, legend=False, xlabel="updates", xscale="log")


def leftovers(lab: ModuleType, seed: int, direct: bool, stride: int) -> dict[str, Any]:
    world = taxi()
    agent = new_planner(lab, "PrioritizedSweeping", world, seed, planning_steps=10, alpha=1.0)
    learner = new_planner(lab, "DynaQ", world, seed, planning_steps=0, alpha=1.0)
    tried = np.zeros((world.n_states, world.n_actions), bool)

    def listen(state: int, action: int, *outcome: Any) -> None:
        tried[state, action] = True
        if direct:  # your Q-learning makes the direct update, in the sweeper's own table
            learner.Q = agent.Q
            learner.observe(state, action, *outcome)

    untried, stale = [], []
    for _ in live(TableEnv(world, LIMIT), agent, seed, (PAUSES[4:] * stride).tolist(), listen):
        returns = state_values(world, np.argmax(agent.Q, axis=1), max_steps=LIMIT)
        short, known = (world.start > 0) & (returns < BEST["returns"]), best_route_among(tried)
        untried.append(np.sum(short & ~known))
        stale.append(np.sum(short & known))
    return {
        "steps": PAUSES[4:] * stride,
        "untried_so_far": untried,
        "stale_so_far": stale,
        "short": short,
        "untried": untried[-1],
        "stale": stale[-1],
        "return": world.start @ returns,
        "pairs": tried.sum(),
    }


def best_route_among(tried: np.ndarray) -> np.ndarray:
    """The mask of the states from which some optimal route uses only these pairs."""
    world, best = taxi(), np.array(BEST["returns"])
    reached, delivers = world.successor[:, :, 0], world.terminated[:, :, 0]
    usable = tried & (delivers | (best[reached] > best[:, None]))  # a step nearer to the fare
    known = np.zeros(world.n_states, bool)
    for _ in range(20):  # no optimal route is longer
        known = (usable & (delivers | known[reached])).any(axis=1)
    return known


def causes(figure: Any, results: Results) -> None:
    titles = {
        "untried_so_far": "every best route has an untried pair",
        "stale_so_far": "a best route is in the model, but the values are stale",
    }
    steps = next(iter(results.values()))["steps"][0]
    for axes, key in zip(
        figures.panels(figure, [*titles.values()], 2, sharey=True), titles, strict=True
    ):
        lines = {name: runs[key] for name, runs in results.items()}
        figures.curves(
            axes, lines, steps, xlabel="real steps", ylabel="starts that are not optimal"
        )


def starts(figure: Any, results: Results) -> None:
    # A state is 20 * cell + 4 * the passenger's place + the destination.
    trips = {f"{'RGYB'[a]} to {'RGYB'[b]}": 4 * a + b for a, b in permutations(range(4), 2)}
    counts = [runs["short"].sum(axis=0).reshape(25, 20).T for runs in results.values()]
    panels = figures.panels(figure, list(results), 2, sharey=True)
    for axes, count in zip(panels, counts, strict=True):
        image = axes.imshow(
            count[[*trips.values()]], cmap="Blues", vmin=0, vmax=max(np.max(counts), 1)
        )
        axes.set_yticks(range(12), list(trips))
        axes.set(xticks=range(0, 25, 5), xlabel="the taxi's cell, row by row")
    figure.colorbar(image, ax=panels, label="runs", shrink=0.8).locator.set_params(integer=True)


PART = Part(
    "1",
    "Planning on Taxi",
    about="Four agents take 40,000 real steps with α = 1, γ = 0.99 and ε = 0.1. The number in a "
    "name is its planning steps. The table gives the greedy policy's exact return over all 300 "
    "starts, after so many real steps.",
    trial=drive,
    variants={
        "Q-learning": {"method": "DynaQ", "planning": 0},
        "Dyna-Q 10": {"method": "DynaQ", "planning": 10},
        "Dyna-Q 50": {"method": "DynaQ", "planning": 50},
        "sweeping 10": {"method": "PrioritizedSweeping", "planning": 10},
    },
    settings={"stride": 1_000},
    quick={"stride": 10},
    runs=5,
    measures=[
        *(Measure(f"at_{k}k", f"{k},000 steps", 1) for k in TABULATED),
        Measure("updates", "1,000s of updates"),
    ],
    exact={"optimum": {f"at_{k}k": BEST["return"] for k in TABULATED}},
    plots=[Plot("curves", "The same runs twice, with 95% bands or the single runs.", savings)],
    timed=True,
)

LEFTOVERS = Part(
    "further-1",
    "Where sweeping falls short",
    about="The starts, out of 300, from which prioritized sweeping's greedy route is not optimal "
    "after 40,000 steps. Either every optimal route uses an untried pair, or one is in the model "
    "and the values are stale. The second row adds a direct update after each real step's sweep.",
    trial=leftovers,
    variants={"sweeping": {"direct": False}, "with a direct update": {"direct": True}},
    settings={"stride": 1_000},
    quick={"stride": 10},
    runs=10,
    survey=20,
    measures=[
        Measure("return", "greedy return", 2),
        Measure("untried", "starts short: untried pairs"),
        Measure("stale", "starts short: stale values"),
        Measure("pairs", "pairs tried, of 2,400", 0),
    ],
    exact={"optimum": {"return": BEST["return"], "untried": 0, "stale": 0}},
    plots=[
        Plot("causes", "Means over runs, with 95% bands or the single runs.", causes),
        Plot("starts", "In how many runs each of the 300 starts falls short.", starts, (10, 2.9)),
    ],
    optional=True,
)
