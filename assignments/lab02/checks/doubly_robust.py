"""The doubly robust estimate: first its model's part alone, and then with the correction."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, call, draw

from .logs import ACTIONS, ARMS, OPTIONS, REWARDS, ROWS, one_arm, propensities, targets, worked

doubly_robust = Question("doubly_robust", "Combine a model with the log", 6)


@doubly_robust.check(
    "model",
    "If every weight is 0, the estimate is what the model expects of the target policy",
    count=3,
    target=targets("opposed"),
    **OPTIONS,
)
@doubly_robust.check(
    "corrected", "The weighted errors correct the model", weight=2, needs=["ips"], **OPTIONS
)
@worked(model=[[1, 0.5], [1, 0.5], [0, 1]], expected=0.2)
@one_arm(model=[[3], [1], [5]], expected=1)
def estimate(
    lab: Any,
    actions: list[int] = ACTIONS,
    rewards: np.ndarray = REWARDS,
    propensities: list[float] = propensities(),
    target: list[Any] = targets(),
    model: np.ndarray = draw.values(ROWS, ARMS, integers=True),
    used: bool = draw.sometimes(),
) -> Observed:
    log = map(np.array, (actions, rewards, propensities, target))
    yield "the estimate", call(lab.doubly_robust, *log, model, used=used)
