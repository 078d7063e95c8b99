from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import draw, example, overruled
from rlgrade.checks.gradients import STEP, matches_differences, nudged, probe

from .shared import POINT, THETA, ZERO, at_action, numbers, question

grad_log_prob, check = question("grad_log_prob", "The score", 8, needs=["policy_mean"], scale=1)
score = partial(check, name="grad_log_prob")
worked = partial(example, state=np.array([0.5, -0.2]))

score(
    "untrained",
    "The score is right at theta = 0, and is taken at the unclipped action",
    worked(action=[-3.0, 2.0], expected=[[-1.5, 1], [0.6, -0.4], [-3, 2]]),
    theta=np.zeros((3, 2)),
    count=6,
)(at_action)
score(
    "trained",
    "The score is right at other values of theta",
    worked(theta=THETA, action=[2, 0.3], expected=[[0.35, 1], [-0.14, -0.4], [0.7, 2]]),
    worked(theta=THETA, action=[1.3, -1.7], expected=ZERO),
)(at_action)


def nearby(theta: np.ndarray, state: np.ndarray, **_: Any) -> list[Any]:
    return [(point, state) for point in [theta, *nudged(theta, STEP), *nudged(theta, -STEP)]]


@check(needs=["policy_mean", "log_prob"], judge=matches_differences("theta", "log_prob"), count=2)
def finite_differences(
    lab: Any,
    theta: np.ndarray = numbers(3, 2, limit=2),
    state: np.ndarray = POINT,
    action: np.ndarray = numbers(2, limit=2),
    means: Any = draw.answers("policy_mean", nearby),
) -> Any:
    """The score is the slope of your own log_prob"""

    def of(function: Any) -> Any:
        return lambda point: function(point, state.copy(), action.copy())

    with overruled(lab, "policy_mean", means):
        return probe(of(lab.log_prob), of(lab.grad_log_prob), theta)
