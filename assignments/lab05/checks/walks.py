"""Judges tiles' widths and shifts by how the features change along a line through the box."""

from typing import Any

import numpy as np

from rlgrade.checks import Wrong, features
from rlgrade.checks.features import Layout
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_list

from .layouts import read

STEPS = 250  # to walk right across the box
INSIDE, TO_THE_EDGE = np.linspace(0.05, 0.85, 201), np.linspace(0.048, 1, 239)
FEWEST_TILES, MOST_TILES = 4.9, 12.1  # across the box, as measured: 6 to 11 always pass
BLIND_SPOT = 0.75  # of a tile. Without any shifts it is a whole tile; with even ones, 1 / tilings
REACH = 1.45  # tiles. A clamped last tile is wider than this in four tilings of eight


def _walks(result: Any, case: Case) -> list[tuple[Layout, float]]:
    """For each dimension: the features along it, and a tile's width in steps."""
    options = {"tilings": 8, "max_size": 2048} | case.inputs["options"]
    names = ["x"] * len(TO_THE_EDGE if case.inputs.get("to_edge") else INSIDE)
    found = as_list(result, "the walks", len(case.inputs["box"]))
    walks = [read(walk, names, options["max_size"]) for walk in found]
    return [(walk, features.field_width(walk[: len(INSIDE)], options["tilings"])) for walk in walks]


def judge_width(result: Any, case: Case) -> None:
    walks = _walks(result, case)
    across = [STEPS / width for _, width in walks]
    faults = ["wide" if n < FEWEST_TILES else "narrow" if n > MOST_TILES else None for n in across]
    for axis, fault in enumerate(faults):
        if fault and 0 < (active := np.mean([len(vector) for vector in walks[axis][0]])) < 7:
            message = f"x has {active:.1f} active features on average, for 8 tilings"
            raise Wrong(f"{message}, so the tiles' width cannot be measured", "too few")
        if fault:
            raise Wrong(
                f"the tiles are too {fault} in dimension {axis}: about 8 should span the box, but "
                f"going by how often the features change, {across[axis]:.1f} do",
                faults if any(across) else None,
            )


def judge_offsets(result: Any, case: Case) -> None:
    walks = _walks(result, case)
    changes = [np.count_nonzero(features.turnover(walk)) for walk, _ in walks]
    if case.inputs["options"].get("tilings") == 2 and 0 < changes[0] <= 4:
        return  # two tiles across are allowed here, and have too few borders to judge
    if min(changes) < 3:
        raise Wrong(f"the features hardly ever change along dimension {np.argmin(changes)}")
    gaps = [features.blind_spot(walk) / width for walk, width in walks]
    usual = all(FEWEST_TILES <= STEPS / width <= MOST_TILES for _, width in walks)
    for axis, gap in enumerate(gaps):
        if gap > BLIND_SPOT:
            raise Wrong(
                f"along dimension {axis}, no feature changed for {gap:.1f} of a tile's width. "
                "The tilings' borders should be spread evenly, so that they change one by one",
                [bool(each > BLIND_SPOT) for each in gaps] if usual else None,
            )


def judge_last_tile(result: Any, case: Case) -> None:
    judge_width(result, case)
    for axis, (walk, width) in enumerate(_walks(result, case)):
        if (count := features.shared([walk], -1, -1 - round(REACH * width))) > 2:
            raise Wrong(
                f"a state on the upper edge of dimension {axis} shares {count} features with one "
                f"that is {REACH} tiles away. States over a tile apart should share none",
                "wide last tile",
            )
