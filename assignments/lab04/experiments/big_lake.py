"""The 40×40 lake: sweeping every state, against updating only those that a greedy agent visits."""

from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.model import Wrong
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import lake

from ..big_lake_map import big_lake_map
from ..checks.learning import open_cells
from .common import GAMMA

OPTIMA = course.optima("lab04")["lake_40x40"]
BEST = OPTIMA["value"]
ROWS = big_lake_map()
OPEN = open_cells(ROWS)
MOST_UPDATES = 5_000_000  # several times what correct code needs
MARKS = np.arange(0, 140_001, 2_000)


def solve(
    lab: ModuleType,
    seed: int,
    method: str,
    within: float = 0.0,
    tolerance: float = 0.0,
    slippery: bool = True,
) -> dict[str, Any]:
    """Stop `within` a share of V*, which only an oracle can tell, or else by the `tolerance`."""
    best = BEST if slippery else OPTIMA["firm_value"]
    P, rng = lake(ROWS, slippery).to_P(), np.random.default_rng(seed)
    V = np.array(lab.optimistic_bound(list(ROWS), GAMMA), float)
    updated: list[int] = []
    history = [(0, V[0])]
    solved: set[int] = set()
    while not (0 in solved if tolerance else abs(V[0] - best) <= within * best):
        if method == "sweeps":
            before = V.copy()
            lab.sweep(P, V, OPEN, GAMMA)
            updated += OPEN
            if abs(V - before).max() < tolerance:
                solved.update(OPEN)
        elif method == "rtdp":
            updated.extend(lab.rtdp_trial(P, V, 0, GAMMA, rng))
        else:
            updated.extend(lab.labeled_rtdp_trial(P, V, solved, 0, GAMMA, rng, tolerance))
        history.append((len(updated), V[0]))
        if max(len(updated), 100 * len(history)) > MOST_UPDATES:
            raise Wrong(f"no end in sight, with the start's value at {V[0]:.4f} (V* is {best:.4f})")
    spent, bounds = np.transpose(history)
    counts = np.bincount(updated, minlength=len(V))
    return {
        "rounds": len(history) - 1,
        "updates": len(updated),
        "states": np.count_nonzero(counts),
        "start": V[0],
        "error": V[0] - best,
        "kept": -1e-8 <= V[0] - best <= tolerance / (1 - GAMMA),
        "counts": counts,
        "bound": np.interp(MARKS, spent, bounds, right=np.nan),
    }


def update_maps(figure: Any, results: Results) -> None:
    from matplotlib.colors import LogNorm

    panels = figures.panels(figure, list(results), 4)
    most = max(runs["counts"].max() for runs in results.values())
    for axes, runs in zip(panels, results.values(), strict=True):
        counts = runs["counts"][figures.typical(runs["updates"])]
        image = figures.board(axes, ROWS, counts, cmap="YlOrRd", norm=LogNorm(1, max(most, 2)))
    figure.colorbar(image, ax=panels, label="updates of the state", shrink=0.8)


def descent(figure: Any, results: Results) -> None:
    lines = {name: runs["bound"] for name, runs in results.items()}
    labels: dict[str, Any] = {"xlabel": "updates", "ylabel": "the start's value"}
    figures.curves(figure.subplots(), lines, MARKS, levels={"V*": BEST}, **labels)


PART = Part(
    "4",
    "RTDP on a large lake",
    about="On a slippery 40×40 lake with 1,439 open cells and γ = 0.99, both methods begin at your "
    "optimistic bound, and stop once the start's value is within 1% of V*. Sweeps go row by row.",
    trial=solve,
    variants={"sweeps": {"method": "sweeps"}, "RTDP": {"method": "rtdp"}},
    settings={"within": 0.01},
    quick={"within": 0.9},
    runs=3,
    survey=30,
    measures=[
        Measure("rounds", "sweeps or trials", 0),
        Measure("updates", "updates", 0),
        Measure("states", "states updated", 0),
        Measure("start", "start's value", 4),
    ],
    exact={"optimum": {"start": BEST}},
    plots=[
        Plot(
            "updates",
            "Where each median run spent its updates. The start is at the top left, the goal is "
            "green, holes are dark, and white cells were never updated.",
            update_maps,
        ),
        Plot(
            "descent", "The bound falls toward V*. A curve ends when its first run does.", descent
        ),
    ],
    short=True,
    timed=True,
)

LABELS = replace(
    PART,
    id="further-5",
    title="Knowing when to stop",
    about="Part 4 stopped by looking at V*. Here sweeps stop when no value moves by 0.001, and "
    "labeled RTDP when the start is solved with that tolerance. Both guarantee a start value at "
    "most 0.001 / (1 − γ) = 0.1 above V*. The firm lake is the same map without slipping.",
    variants={
        f"{ice}, {name}": {"method": method, "slippery": ice == "slippery"}
        for ice in ("firm", "slippery")
        for name, method in (("sweeps", "sweeps"), ("labeled RTDP", "labeled"))
    },
    settings={"tolerance": 1e-3},
    quick={"tolerance": 0.1},
    runs=3,
    survey=5,
    measures=[
        *PART.measures[:3],
        Measure("error", "start's value − V*", 5),
        Measure("kept", "guarantee kept", statistic="share"),
    ],
    exact={"optimum": {"error": 0}},
    plots=[replace(PART.plots[0], size=(11, 2.9))],
    lesson="Labeled RTDP's counts depend on how you break ties and order the backups.",
    short=False,
    optional=True,
)
