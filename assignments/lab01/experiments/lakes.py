"""The slippery lakes: what the discount does to the policy, and to the work of finding it."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import lake, start_value

from .common import arrays, evaluations, solved

GAMMAS = (0.9, 0.99, 0.999)


def plan(lab: ModuleType, seed: int, size: str, gamma: float) -> dict[str, Any]:
    world = lake(size)
    V, policy, _ = solved(lab, *arrays(lab, world.to_P()), gamma)
    return {
        "values": V,
        "actions": policy.argmax(axis=1),
        "start": V[0],
        "goal": start_value(world, policy),
    }


def maps(figure: Any, results: Results) -> None:
    for axes, name in zip(figures.panels(figure, list(results), 3), results, strict=True):
        world, runs = lake(name[:3].replace("×", "x")), results[name]
        image = figures.board(axes, world.grid, runs["values"][0], vmin=0, vmax=1)
        figures.arrows(axes, world, runs["actions"][0])
    figure.colorbar(image, ax=figure.axes, label="optimal value", shrink=0.6)


DISCOUNTS = Part(
    "1",
    "Three discounts on the slippery lake",
    about="Value iteration solves both lakes. The greedy policy's chance of the goal is exact, "
    "with no time limit.",
    trial=plan,
    variants={
        f"{n}×{n}, γ = {gamma}": {"size": f"{n}x{n}", "gamma": gamma}
        for n in (4, 8)
        for gamma in GAMMAS
    },
    runs=1,
    survey=2,
    measures=[Measure("start", "the start's value", 4), Measure("goal", "chance of the goal", 3)],
    plots=[Plot("policies", "Optimal values and policies. Dark cells are holes.", maps, (9, 6))],
)


def race(lab: ModuleType, seed: int, gamma: float) -> dict[str, Any]:
    T, R = arrays(lab, lake("8x8").to_P())
    values = evaluations(lab, T, R, gamma)
    tols = 10.0 ** -np.arange(1, 7)
    sweeps = [lab.value_iteration(T, R, gamma, tol)[1] for tol in tols]
    return {
        "tols": tols,
        "by_tol": sweeps,
        "starts": [V[0] / values[-1][0] for V in values],
        "rough": sweeps[1],
        "fine": sweeps[5],
        "evaluations": len(values),
    }


def effort(figure: Any, results: Results) -> None:
    left, right = figures.panels(figure, ["Value iteration", "Policy iteration"], 2)
    for name, runs in results.items():
        left.semilogx(runs["tols"][0], runs["by_tol"][0], "o-", label=name)
        right.plot(np.arange(len(runs["starts"][0])) + 1, runs["starts"][0], "o-", label=name)
    left.set(xlabel="tol: the error that is allowed", ylabel="sweeps", ylim=0)
    left.invert_xaxis()
    left.legend()
    right.set(xlabel="policies evaluated", ylabel="the start's value, as a share of the best")
    right.locator_params("x", integer=True)


EFFORT = Part(
    "2",
    "Sweeps against evaluations",
    about="Both methods solve the 8×8 lake. Policy iteration starts from the random policy. Sweeps "
    "in place, or other stopping and tie rules, give other counts.",
    trial=race,
    variants={f"γ = {gamma}": {"gamma": gamma} for gamma in GAMMAS},
    runs=1,
    survey=2,
    measures=[
        Measure("rough", "sweeps for tol = 0.01", 0),
        Measure("fine", "for tol = 0.000001", 0),
        Measure("evaluations", "policies evaluated", 0),
    ],
    plots=[Plot("effort", "The work that each method needs on the 8×8 lake.", effort)],
)
