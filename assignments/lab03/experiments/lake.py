"""FrozenLake: step sizes in a noisy world, and the price of taking a time limit for an ending."""

from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import Wrapper, lake, start_value

from .common import greedy, new_agent, new_env, train_in_stages

BEST = course.optima("lab03")["lake"]
LIMIT = 100


class TimeIsTheEnd(Wrapper):
    """The truncation bug, made in the environment so that your agent can stay correct."""

    def step(self, action: Any) -> Any:
        state, reward, terminated, truncated, info = self.env.step(action)
        return state, reward, terminated or truncated, False, info


def skate(
    lab: ModuleType, seed: int, alpha: Any, episodes: int, limit: int = LIMIT, bug: bool = False
) -> dict[str, Any]:
    world, env = lake(), new_env(lake(), episodes, limit)
    agent = new_agent(lab, "QLearning", world, seed, alpha=alpha, gamma=0.99)
    played, successes, estimates = [], [], []
    for so_far in train_in_stages(
        lab, TimeIsTheEnd(env) if bug else env, agent, episodes, seed, 10
    ):
        played.append(so_far)
        successes.append(start_value(world, greedy(agent, world), max_steps=LIMIT))
        estimates.append(np.max(agent.Q[0]))
    return {
        "episodes": played,
        "successes": successes,
        "estimates": estimates,
        "success": successes[-1],
        "start": estimates[-1],
        "error": abs(estimates[-1] - BEST["values"][0]),
        "values": np.max(agent.Q, axis=1),
        "policy": greedy(agent, world),
    }


def progress(figure: Any, results: Results) -> None:
    played = next(iter(results.values()))["episodes"][0]
    titles = ["the greedy policy's chance of success", "the table's value for the start"]
    optima = {"successes": BEST["return"], "estimates": BEST["values"][0]}
    for axes, (key, best) in zip(figures.panels(figure, titles, 2), optima.items(), strict=True):
        lines = {name: runs[key] for name, runs in results.items()}
        options: dict[str, Any] = {"xlabel": "episodes", "ylim": (0, 1.15 * best)}
        figures.curves(axes, lines, played, levels={"optimum": best}, legend=False, **options)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5)


def maps(figure: Any, results: Results) -> None:
    shown = {"exact: optimal": (BEST["values"], BEST["policy"])}
    for name, runs in results.items():
        run = figures.typical(runs["success"])
        shown[name] = runs["values"][run], runs["policy"][run]
    panels = figures.panels(figure, list(shown), 5)
    for axes, (values, policy) in zip(panels, shown.values(), strict=True):
        image = figures.board(axes, lake().grid, values, vmin=0, vmax=1)
        figures.arrows(axes, lake(), policy)
    figure.colorbar(image, ax=panels, label="best action value", shrink=0.8)


def errors(figure: Any, results: Results) -> None:
    panels = figures.panels(figure, list(results), 4)
    for axes, runs in zip(panels, results.values(), strict=True):
        error = runs["values"].mean(axis=0) - BEST["values"]
        image = figures.board(axes, lake().grid, error, cmap="RdBu", vmin=-0.6, vmax=0.6)
        figures.numbers(axes, lake().grid, error, "{:+.2f}")
    figure.colorbar(image, ax=panels, label="learned value − V*", shrink=0.8)


PROGRESS = Plot("curves", "Means over runs, with 95% bands or the single runs.", progress)

PART = Part(
    "4b",
    "Step sizes on FrozenLake",
    about="Q-learning on the slippery 4×4 lake, for 10,000 episodes of at most 100 steps, with "
    "γ = 0.99 and ε = 0.1. Success is the greedy policy's exact chance of reaching the goal within "
    "100 steps.",
    trial=skate,
    variants={
        "α = 0.1": {"alpha": 0.1},
        "α = 0.01": {"alpha": 0.01},
        "α = 1/n": {"alpha": lambda n: 1 / n},
        "α = n^−0.6": {"alpha": lambda n: n**-0.6},
    },
    settings={"episodes": 10_000},
    quick={"episodes": 100},
    runs=3,
    survey=60,
    measures=[
        Measure("success", "success", 3),
        Measure("start", "start value", 3),
        Measure("error", "its distance from V*", 3),
    ],
    exact={"optimum": {"success": BEST["return"], "start": BEST["values"][0], "error": 0}},
    plots=[
        Plot("policies", "The values and greedy policy of each median run.", maps, (11, 2.4)),
        PROGRESS,
    ],
)

TRUNCATION = replace(
    PART,
    id="further-3",
    title="The truncation bug, on purpose",
    about="Part 4b with episodes cut off after 20 steps. With the bug, the agent is told that a "
    "cut-off episode terminated. Success is still measured over 100 steps.",
    variants={
        f"{name}, {'bug' if bug else 'correct'}": {**PART.variants[name], "limit": 20, "bug": bug}
        for name in ("α = 0.1", "α = n^−0.6")
        for bug in (False, True)
    },
    survey=16,
    plots=[
        Plot("errors", "The error of each value, averaged over runs.", errors, (10, 2.6)),
        PROGRESS,
    ],
    optional=True,
)
