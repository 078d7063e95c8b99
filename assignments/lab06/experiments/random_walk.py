"""Prediction on the 19-state random walk: the book's figures 7.2 and 12.6."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results, figures

TRUE_VALUES = np.arange(-9, 10) / 10
ALPHAS = (0.0, 0.025, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
IN_TABLE = (0.1, 0.4, 0.8)


def walk(rng: np.random.Generator) -> tuple[list[int], list[float]]:
    """One episode's states and rewards."""
    states, state = [], len(TRUE_VALUES) // 2
    while 0 <= state < len(TRUE_VALUES):
        states.append(state)
        state += 1 if rng.random() < 0.5 else -1
    rewards = [0.0] * len(states)
    rewards[-1] = -1.0 if state < 0 else 1.0
    return states, rewards


@np.errstate(over="ignore", invalid="ignore")  # large step sizes blow up
def predict(lab: ModuleType, seed: int, method: str, depth: float, episodes: int) -> dict[str, Any]:
    """`depth` is the method's n or lambda."""
    rng = np.random.default_rng(seed)
    walks = [walk(rng) for _ in range(episodes)]
    curve = {}
    for alpha in ALPHAS:
        V: np.ndarray = np.zeros(len(TRUE_VALUES))
        errors = []
        for states, rewards in walks:
            V = np.array(getattr(lab, method)(V, list(states), list(rewards), depth, alpha, 1.0))
            errors.append(np.sqrt(np.mean((V - TRUE_VALUES) ** 2)))
        curve[alpha] = np.fmin(errors, 1.0).mean()
    return {"curve": list(curve.values()), **{f"α = {alpha}": curve[alpha] for alpha in IN_TABLE}}


def against_alpha(figure: Any, results: Results) -> None:
    figures.curves(
        figure.subplots(),
        {label: runs["curve"] for label, runs in results.items()},
        ALPHAS,
        legend=False,
        title="Error of the learned values, against the step size",
        xlabel="step size α",
        ylabel="root mean square error",
        ylim=(0.2, 0.56),
    )
    figure.legend(loc="outside right center")


def part(id: str, name: str, method: str, depths: dict[str, float], in_book: str) -> Part:
    return Part(
        id,
        f"{name} on the random walk",
        about="The root mean square error over the 19 states, averaged over the first 10 episodes, "
        "from zeros and with γ = 1. All settings see the same walks. An error above 1 counts as 1.",
        trial=predict,
        variants={label: {"depth": depth} for label, depth in depths.items()},
        settings={"method": method, "episodes": 10},
        quick={"episodes": 1},
        runs=30,
        survey=60,
        measures=[Measure(f"α = {alpha}", f"error at α = {alpha}", 2) for alpha in IN_TABLE],
        plots=[
            Plot(
                "errors",
                f"Means, with 95% bands or the single runs. Compare the book's {in_book}.",
                against_alpha,
            )
        ],
        optional=True,
    )


PARTS = [
    part(
        "further-5",
        "n-step TD",
        "n_step_td",
        {f"n = {n}": n for n in (1, 2, 4, 8, 16, 64)},
        "figure 7.2",
    ),
    part(
        "further-6",
        "TD(λ)",
        "td_lambda",
        {f"λ = {lam:g}": lam for lam in (0.0, 0.4, 0.8, 0.9, 0.95, 1.0)},
        "figure 12.6 (left)",
    ),
]
