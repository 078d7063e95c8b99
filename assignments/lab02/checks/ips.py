"""Inverse propensity scoring, plain and self-normalised."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, call, draw

from .logs import ACTIONS, OPTIONS, REWARDS, one_arm, propensities, targets, worked

ips = Question("ips", "Judge a new policy from an old log", 10)


@ips.check("ips", "`ips` averages the weighted rewards over the rows", weight=5, **OPTIONS)
@worked(expected=0.5)
@one_arm(expected=1)
@ips.check("snips", "`snips` divides by the sum of the weights", weight=4, name="snips", **OPTIONS)
@worked(expected=0.375)
@one_arm(expected=1)
@worked(target=[[4e-18, 1], [1, 6e-18], [1, 2e-18]], expected=0.375)
@ips.check(
    "no_overlap",
    "If every weight is 0, `snips` returns 0",
    count=2,
    hidden=1,
    name="snips",
    target=targets("opposed"),
)
def estimate(
    lab: Any,
    actions: list[int] = ACTIONS,
    rewards: np.ndarray = REWARDS,
    propensities: list[float] = propensities(),
    target: list[Any] = targets(),
    used: bool = draw.sometimes(),
    name: str = "ips",
) -> Observed:
    log = map(np.array, (actions, rewards, propensities, target))
    yield "the estimate", call(getattr(lab, name), *log, used=used)
