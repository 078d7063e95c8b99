"""The gambler's problem: the chance of winning, and every stake that achieves it."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results, figures

from .common import arrays

GOAL = 100


def gamble(lab: ModuleType, seed: int, p_heads: float, flips: int) -> dict[str, Any]:
    T, R = arrays(lab, lab.gambler_model(GOAL, p_heads))
    V = np.array(lab.backward_induction(T, R, 1.0, flips)[0])
    Q = np.array(lab.action_values(T, R, V[1], 1.0))
    capitals = np.arange(GOAL + 1)
    allowed = np.arange(GOAL // 2) < np.minimum(capitals, GOAL - capitals)[:, None]
    best = allowed & np.isclose(Q, Q.max(axis=1, keepdims=True), rtol=1e-6, atol=0)
    return {"values": V[0], "best": best} | {str(n): V[0, n] for n in (25, 50, 75)}


def stakes(figure: Any, results: Results) -> None:
    titles = ["The chance of winning", *(f"Every best first stake, {name}" for name in results)]
    first, *others = figures.panels(figure, titles, 2)
    for axes, colour, name in zip(others, figures.COLOURS, results, strict=False):
        first.plot(range(1, GOAL), results[name]["values"][0][1:GOAL], label=name)
        capitals, actions = np.nonzero(results[name]["best"][0])
        axes.scatter(capitals, actions + 1, s=6, color=colour)
        axes.set(xlabel="capital", ylabel="stake", ylim=(0, 52))
    first.set(xlabel="capital", ylabel="chance of reaching 100")
    first.legend()


PART = Part(
    "6",
    "The gambler",
    about="Backward induction solves your model, for a goal of 100 and at most 200 flips.",
    trial=gamble,
    variants={f"heads {p}": {"p_heads": p} for p in (0.25, 0.4, 0.55)},
    settings={"flips": 200},
    quick={"flips": 5},
    runs=1,
    survey=2,
    measures=[Measure(str(n), f"chance of winning from {n}", 4) for n in (25, 50, 75)],
    plots=[Plot("stakes", "The gambler's optimal values and stakes.", stakes, (9, 6))],
)
