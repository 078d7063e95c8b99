"""The end-to-end checks again, with another route, dealer's card or way round the lake."""

from typing import Any

import numpy as np

from assignments.lab04.checks import LAB
from rlgrade.checks.model import LEARNING_SECONDS, Case

from .optima import solved_lake


def varied(inputs: dict[str, Any]) -> Case:
    if "rows" in inputs:
        rows = ["".join(row) for row in np.rot90([list(row) for row in inputs["rows"]])]
        return Case(inputs | {"rows": rows}, solved_lake(rows))
    if inputs.get("method") == "uct":  # it is slow, and a third of the hands is enough here
        inputs = inputs | {"hands": inputs["hands"][::3]}
    other = {"route": ("R", "G"), "steps": 2500} if "route" in inputs else {"dealer_card": 9}
    return Case(inputs | other, {})


HIDDEN = {
    label: lambda rng, public=check.drawing.inputs: [varied(public)]
    for label, check in LAB.checks.items()
    # A "scored" check meets a newly learned table at each seed, so it has no answer to hard-code.
    if check.drawing and check.seconds == LEARNING_SECONDS and check.id != "scored"
}
