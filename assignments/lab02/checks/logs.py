"""Draws the logs that the off-policy estimators read."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Size, draw, example

from .agents import SMALLEST

ROWS, ARMS = Size(1, 300), Size(2, 300)
ACTIONS, REWARDS = draw.lists(draw.index(ARMS), ROWS), draw.rewards(ROWS, integers=True)
MAGNITUDES = [*draw.without(draw.FAR, draw.CLOSE), SMALLEST]
# A weight of 20 makes rounding that much larger.
OPTIONS: dict[str, Any] = {"tolerance": 2e-5, "magnitudes": MAGNITUDES}
worked = partial(
    example,
    actions=[0, 1, 1],
    rewards=[1, 0, 2],
    propensities=[0.8, 0.2, 0.4],
    target=[[0.4, 0.6], [0.4, 0.6], [0.8, 0.2]],
)
one_arm = partial(worked, actions=[0, 0, 0], propensities=[1.0, 1.0, 1.0], target=[[1.0]] * 3)


@draw.generator
def propensities(drawing: draw.Draw) -> list[float]:
    found = [drawing.rng.randint(1, 20) / 20 for _ in range(drawing(ROWS))]
    for rare in (1e-6, 1e-18):
        if drawing.special(("a very rare action", rare)):
            found[0] = rare
    if drawing.special("a deterministic old policy"):
        found = [1 for _ in found]
    return found


@draw.generator
def targets(drawing: draw.Draw, kind: str = "random") -> list[Any]:
    """A "sure" policy gives one arm all the chance. An "opposed" one avoids the logged arm."""
    rows, k = [], drawing(ARMS)
    if kind == "random" and drawing.plan.number % 3 == 2 and not drawing.plan.special:
        kind = "sure"
    for number, logged in enumerate(drawing.inputs["actions"]):
        shares = np.array([drawing.rng.randint(1, 9) for _ in range(k)])
        if kind == "opposed":
            shares[logged] = 0
        if kind == "sure":
            rows.append(np.eye(k, dtype=int)[drawing.rng.randrange(k) if number else logged])
        elif kind == "random" and drawing.special("very small weights"):
            rows.append(np.where(np.arange(k) == logged, 1e-9 * shares, 1 / (k - 1)))
        else:
            rows.append(shares / shares.sum())
    return np.round(rows, 12).tolist()
