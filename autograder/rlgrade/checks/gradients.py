"""Checks a student's gradient against finite differences of their own function.

`probe` runs in a driver and `matches_differences` judges it. Neither knows the right gradient.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Wrong
from rlgrade.checks.reading import as_array, as_fields

# Single precision is correct too, so the step is wide: rounding then costs about 1e-5 of the
# function's size. The width itself costs 2e-5 of the third derivative.
STEP = 1e-2
TOLERANCE = 5e-3

Function = Callable[[np.ndarray], Any]


def nudged(point: Any, step: float) -> list[np.ndarray]:
    """Copies of `point`, each with one entry moved by `step`."""
    centre = np.array(point, float)
    return list(centre + step * np.eye(centre.size).reshape(-1, *centre.shape))


def probe(function: Function, gradient: Function, point: Any) -> dict[str, Any]:
    """The gradient at `point`, and the function a step above and below it along each entry."""
    return {
        "gradient": plain(gradient(np.array(point, float))),
        "above": [plain(function(above)) for above in nudged(point, STEP)],
        "below": [plain(function(below)) for below in nudged(point, -STEP)],
    }


def matches_differences(parameter: str, function: str) -> Callable[[Any, Case], None]:
    """The judge of `probe`, where the case's input `parameter` is the point.

    Choose points at which the true gradient is not zero: a flat function earns nothing.
    """

    def judge(result: Any, case: Case) -> None:
        point = np.asarray(case.inputs[parameter])
        claimed, *sides = as_fields(result, "gradient", "above", "below")
        got = as_array(claimed, point.shape, "the gradient")
        above, below = (as_array(side, (point.size,), f"{function}'s values") for side in sides)
        slopes = ((above - below) / (2 * STEP)).reshape(point.shape)
        if near(slopes, 0, TOLERANCE).all():
            raise Wrong(f"{function} does not change with {parameter}")
        if len(off := np.argwhere(~near(got, slopes, TOLERANCE))):
            at = tuple(off[0])
            raise Wrong(
                f"moving {parameter}{[int(i) for i in at]} by ±{STEP} gives your {function} a "
                f"slope of {slopes[at]:.4g}, but your gradient has {got[at]:.4g} there"
            )

    return judge
