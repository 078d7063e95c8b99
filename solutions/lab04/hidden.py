"""The end-to-end checks again, with another destination, dealer's card or way round the lake."""

from typing import Any

import numpy as np

from assignments.lab04.checks import LAB
from assignments.lab04.checks.taxi import taxi_to
from rlgrade.authoring.optimum import optimal_value
from rlgrade.checks.model import LEARNING_SECONDS, Case, case

from .optima import solved_lake


def varied(inputs: dict[str, Any]) -> Case:
    if "destination" in inputs:
        return case(**{**inputs, "destination": 2}, expected=optimal_value(taxi_to(2)))
    if "dealer_card" in inputs:
        return case(**{**inputs, "dealer_card": 9}, expected=True)
    rows = ["".join(row) for row in np.rot90([list(row) for row in inputs["rows"]])]
    return case(**{**inputs, "rows": rows}, expected=solved_lake(rows))


HIDDEN = {
    label: lambda rng, public=check.cases[0]: [varied(public.inputs)]
    for label, check in LAB.checks.items()
    # A "scored" check meets a newly learned table at each seed, so it has no answer to hard-code.
    if check.seconds == LEARNING_SECONDS and check.id != "scored"
}
