"""Batch size, step size and discount, changed one at a time on a fixed budget of episodes."""

from functools import partial
from types import ModuleType
from typing import Any

from rlgrade.experiments import Measure, Part, Plot, Results, figures

from .common import best, learn, learning_curves

CENTRE = "batch 50, step 0.3, γ 0.9"
USUAL = {"batch_size": 50, "step_size": 0.3, "gamma": 0.9}
CHANGES: dict[str, dict[str, dict[str, float]]] = {
    "batch size": {"batch 5": {"batch_size": 5}, "batch 250": {"batch_size": 250}},
    "step size": {"step 0.03": {"step_size": 0.03}, "step 3": {"step_size": 3.0}},
    "discount": {"γ 0": {"gamma": 0.0}, "γ 1": {"gamma": 1.0}},
}


def on_a_budget(lab: ModuleType, seed: int, episodes: int, **settings: Any) -> dict[str, Any]:
    return learn(lab, seed, iterations=episodes // settings["batch_size"], **settings)


def draw(world: str, figure: Any, results: Results) -> None:
    panels = figures.panels(figure, list(CHANGES), 3, sharey=True)
    for axes, rows in zip(panels, CHANGES.values(), strict=True):
        shown = {row: results[row] for row in (CENTRE, *rows) if row in results}
        learning_curves(axes, shown, world)
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2, fontsize=8)
    panels[0].set_ylabel("the batch's mean return")


def part(world: str) -> Part:
    changes = {row: change for rows in CHANGES.values() for row, change in rows.items()}
    return Part(
        f"2-{world.lower()}",
        f"A sweep on {world}",
        about="Every row plays 1,500 episodes, with a baseline. The first is the centre of the "
        "sweep, and each of the others changes one of its settings.",
        trial=on_a_budget,
        variants={row: USUAL | change for row, change in {CENTRE: {}, **changes}.items()},
        settings={"world": world, "episodes": 1_500},
        quick={"episodes": 6, "batch_size": 3},
        runs=3,
        survey=10,
        measures=[
            Measure("return", "return"),
            Measure("gain x", "gain on x"),
            Measure("gain y", "gain on y"),
        ],
        exact={"optimum": {"return": best(world)}},
        plots=[
            Plot(
                "curves",
                "Returns while learning, with 95% bands or the single runs.",
                partial(draw, world),
                (10, 4.0),
            )
        ],
        lesson="A normalised step has a fixed length, so θ can travel no farther than the step "
        "size times the number of iterations. Large batches and small steps both fall short for "
        "that reason. Even γ = 0 learns, because here the best move for the next reward is the "
        "best for the later ones too.",
    )
