"""The ten-armed testbed: the book's figures 2.2 to 2.6, with fewer runs."""

from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results, figures

from ..arms import gaussian


def trial(
    lab: ModuleType, seed: int, steps: int, agent: str, centre: float = 0.0, **settings: Any
) -> dict[str, Any]:
    means = np.random.default_rng(seed).normal(centre, 1.0, 10)
    player = getattr(lab, agent)(10, seed=seed + 1, **settings)
    actions, rewards = lab.play(gaussian(means.tolist(), seed), player, steps)
    best = 100.0 * np.equal(actions, means.argmax())
    return {
        "rewards": np.array(rewards, float),
        "best": best,
        "reward": np.mean(rewards),
        "late": best[-100:].mean(),
    }


def opening(lab: ModuleType, seed: int, **settings: Any) -> dict[str, Any]:
    best = trial(lab, seed, **settings)["best"]
    return {"best": best, **{f"step {n}": best[n - 1] for n in (10, 11, 13)}}


def sweep(
    lab: ModuleType, seed: int, name: str, powers: list[int], **settings: Any
) -> dict[str, Any]:
    values = [2.0**power for power in powers]
    earned = []
    for value in values:
        settings[name] = value
        earned.append(trial(lab, seed, **settings)["reward"])
    ends = {"lowest": earned[0], "middle": earned[len(earned) // 2], "highest": earned[-1]}
    return {"values": np.array(values), "earned": np.array(earned), **ends}


def progress(figure: Any, results: Results) -> None:
    left, right = figures.panels(figure, ["Average reward", "Pulls of the best arm"], 2)
    rewards = {name: runs["rewards"] for name, runs in results.items()}
    figures.curves(left, rewards, window=20, xlabel="step", ylabel="reward")
    best = {name: runs["best"] for name, runs in results.items()}
    figures.curves(right, best, window=10, legend=False, xlabel="step", ylabel="% of runs")


def first_steps(figure: Any, results: Results) -> None:
    best = {name: runs["best"] for name, runs in results.items()}
    title = "Pulls of the best arm, step by step"
    figures.curves(figure.subplots(), best, title=title, xlabel="step", ylabel="% of runs")


def study(figure: Any, results: Results) -> None:
    axes = figure.subplots()
    for name, runs in results.items():
        figures.curves(axes, {name: runs["earned"]}, runs["values"][0])
    axes.set_xscale("log", base=2)
    axes.set(title="Reward against each method's setting", xlabel="ε, α, c or Q₁", ylabel="reward")


def greedy(epsilon: float, **settings: Any) -> dict[str, Any]:
    return {"agent": "EpsilonGreedy", "epsilon": epsilon, **settings}


CURVES = Plot("curves", "Reward, and how often the best arm is pulled.", progress)
part = partial(
    Part,
    trial=trial,
    settings={"steps": 1000},
    quick={"steps": 50},
    runs=100,
    survey=150,
    measures=[Measure("reward", "mean reward", 2), Measure("late", "% best arm, last 100", 0)],
    plots=[CURVES],
)
EPSILON = part(
    "1a",
    "Greedy and ε-greedy",
    about="Figure 2.2: 1,000 steps on the ten-armed testbed, with sample averages.",
    variants={"greedy": greedy(0.0), "ε = 0.01": greedy(0.01), "ε = 0.1": greedy(0.1)},
)
OPTIMISM = part(
    "1b",
    "Optimistic starts",
    about="Figure 2.3: the testbed, with α = 0.1.",
    variants={
        "Q₁ = 5, ε = 0": greedy(0.0, initial=5, alpha=0.1),
        "Q₁ = 0, ε = 0.1": greedy(0.1, alpha=0.1),
    },
)
UCB = part(
    "1c",
    "Upper confidence bounds",
    about="Figure 2.4: the testbed, with sample averages.",
    variants={"UCB, c = 2": {"agent": "UCB", "c": 2.0}, "ε = 0.1": greedy(0.1)},
)
GRADIENT = part(
    "1d",
    "The gradient bandit's baseline",
    about="Figure 2.5: the testbed, with every arm's mean raised by 4.",
    variants={
        f"α = {alpha}, {words}": {"alpha": alpha, "baseline": baseline}
        for words, baseline in [("baseline", True), ("no baseline", False)]
        for alpha in (0.1, 0.4)
    },
    settings={"steps": 1000, "agent": "GradientBandit", "centre": 4.0},
)
START = part(
    "1e",
    "The first steps",
    about="The first 30 steps of the optimistic agent of part 1b, and of UCB with c = 2.",
    trial=opening,
    variants={
        "optimistic": greedy(0.0, initial=5, alpha=0.1),
        "UCB": {"agent": "UCB", "c": 2.0},
    },
    settings={"steps": 30},
    quick={},
    runs=1000,
    survey=1000,
    measures=[Measure(f"step {n}", f"% best arm, step {n}", 0) for n in (10, 11, 13)],
    plots=[Plot("start", "Each step is shown, with no smoothing.", first_steps, (7.0, 4.0))],
)
STUDY = part(
    "2",
    "A parameter study",
    about="Figure 2.6: the mean reward over 1,000 steps of the testbed, at five settings of each "
    "method. The table has the lowest, the middle and the highest.",
    trial=sweep,
    variants={
        "ε-greedy (ε)": {
            "agent": "EpsilonGreedy",
            "name": "epsilon",
            "powers": [-8, -6, -4, -2, -1],
        },
        "gradient (α)": {"agent": "GradientBandit", "name": "alpha", "powers": [-6, -4, -2, 0, 2]},
        "UCB (c)": {"agent": "UCB", "name": "c", "powers": [-4, -2, 0, 1, 2]},
        "optimistic (Q₁)": greedy(0.0, alpha=0.1)
        | {"name": "initial", "powers": [-4, -2, 0, 2, 4]},
    },
    runs=80,
    survey=100,
    measures=[Measure(key, f"{key} setting", 2) for key in ("lowest", "middle", "highest")],
    plots=[Plot("study", "Each point is the mean reward of a whole run.", study, (7.0, 4.0))],
)
