"""Sarsa(lambda): what traces do for early learning, when they help, and when they blow up."""

from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.experiments.estimates import margin

from ..model import LIMIT
from .common import SETTINGS, CountingEnv, learning_curves, new_agent

LAMBDAS = {f"λ = {lam:g}": lam for lam in (0.0, 0.3, 0.5, 0.9, 0.99, 1.0)}
EARLY = 25  # the episode at which the values of lambda are compared
HUGE = 1e6  # no return in this world lies outside -30 to 10


def learn(lab: ModuleType, seed: int, variant: str, lam: float, episodes: int) -> dict[str, Any]:
    env = CountingEnv(variant, episodes)
    rewards = lab.train(env, new_agent(lab, "SarsaLambda", seed, lam=lam), episodes, seed=seed)
    steps, early = env.lengths(), min(EARLY, episodes) - 1
    return {
        "steps": steps,
        "reward": rewards,
        "early episode": early + 1,
        "early steps": steps[early],
        "early reward": rewards[early],
        "stuck": steps[early] == LIMIT,
        "mean steps": steps.mean(),
        "mean reward": np.mean(rewards),
    }


def against_lambda(figure: Any, results: Results) -> None:
    episode = next(iter(results.values()))["early episode"][0]
    titles = [f"{key} in episode {episode:g}" for key in ("steps", "reward")]
    places = [f"{LAMBDAS[label]:g}" for label in results]
    for axes, key in zip(figures.panels(figure, titles, 2), ("steps", "reward"), strict=True):
        samples = np.array([runs[f"early {key}"] for runs in results.values()]).T
        axes.errorbar(places, samples.mean(axis=0), margin(samples), fmt="o", capsize=4)
        axes.set_xlabel("λ (not to scale)")
        axes.grid(True)
    figure.axes[0].set_ylim(bottom=0)


def part(id: str, variant: str) -> Part:
    return Part(
        id,
        f"Sarsa(λ), goal {variant}",
        about=f"Accumulating traces, for 50 episodes with {SETTINGS}, from a table of zeros.",
        trial=learn,
        variants={label: {"lam": lam} for label, lam in LAMBDAS.items()},
        settings={"variant": variant, "episodes": 50},
        quick={"episodes": 2},
        runs=50,
        survey=50,
        measures=[
            Measure("early steps", f"steps in episode {EARLY}", 0),
            Measure("early reward", f"reward in episode {EARLY}"),
            Measure("stuck", "runs out of time in it", 0, "share"),
            Measure("mean steps", "mean steps", 0),
            Measure("mean reward", "mean reward"),
        ],
        plots=[
            Plot(
                "curves",
                "Means over blocks of 2 episodes, with 95% bands or the single runs.",
                partial(learning_curves, variant, 2),
            ),
            Plot(
                "lambda",
                "One early episode alone, with 95% intervals.",
                against_lambda,
                size=(9.0, 3.2),
            ),
        ],
    )


PARTS = [part("2a", "A"), part("2b", "B"), part("2c", "C")]


class BlownUp(Exception):
    """Ends a run before its numbers overflow."""


def stress(
    lab: ModuleType, seed: int, alpha: float, replacing: bool, episodes: int
) -> dict[str, Any]:
    agent = new_agent(lab, "SarsaLambda", seed, lam=1.0, alpha=alpha, replacing=replacing)
    largest = [0.0]

    class Watched(CountingEnv):
        def step(self, action: Any) -> tuple[int, float, bool, bool, dict]:
            largest.append(np.abs(agent.Q).max())
            if largest[-1] > HUGE:
                raise BlownUp
            return super().step(action)

    with suppress(BlownUp):
        lab.train(Watched("B", episodes), agent, episodes, seed=seed)
    return {"largest": min(max(largest), HUGE), "blown": max(largest) > HUGE}


STABILITY = Part(
    "further-3",
    "When traces blow up",
    about="Sarsa(1) on goal B for 200 episodes, with both kinds of trace and three step sizes. "
    "A run is stopped when a value passes a million.",
    trial=stress,
    variants={
        f"{kind}, α = {alpha:g}": {"alpha": alpha, "replacing": kind == "replacing"}
        for kind in ("accumulating", "replacing")
        for alpha in (0.1, 0.3, 1.0)
    },
    settings={"episodes": 200},
    quick={"episodes": 2},
    runs=10,
    survey=20,
    measures=[
        Measure("largest", "largest size of a value", 0, "median"),
        Measure("blown", "runs that blew up", 0, "share"),
    ],
    optional=True,
)


def compare(
    lab: ModuleType,
    seed: int,
    lam: float,
    episodes: int,
    free_water: bool = False,
    initial: float = 0,
) -> dict[str, Any]:
    env = CountingEnv("A", episodes, free_water)
    agent = new_agent(lab, "SarsaLambda", seed, lam=lam)
    agent.Q[:] = initial
    lab.train(env, agent, episodes, seed=seed)
    steps = env.lengths()
    return {"mean": steps.mean(), "median": steps.mean(), "stuck": steps[-10:].mean() > LIMIT / 2}


CHANGES: dict[str, dict[str, Any]] = {
    "as in 2a": {},
    "free water": {"free_water": True},
    "table of 3s": {"initial": 3.0},
}
WHEN_THEY_HELP = Part(
    "further-4",
    "When traces help",
    about="Part 2a again, then with water that costs nothing, and then from a table filled with 3. "
    "A run is stuck if its last ten episodes average over 500 steps.",
    trial=compare,
    variants={
        f"{name}, λ = {lam:g}": {"lam": lam, **change}
        for name, change in CHANGES.items()
        for lam in (0.0, 0.9)
    },
    settings={"episodes": 50},
    quick={"episodes": 2},
    runs=100,
    survey=200,
    measures=[
        Measure("mean", "steps per episode", 0),
        Measure("median", "the same", 0, "median"),
        Measure("stuck", "stuck runs", 0, "share"),
    ],
    optional=True,
)
