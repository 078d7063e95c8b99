"""The mean action."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, call, draw, example

from .shared import MAGNITUDES, POINT, ROUNDING, THETA, WEIGHTS

policy_mean = Question("policy_mean", "The mean action", 4)
check = partial(policy_mean.check, magnitudes=MAGNITUDES, tolerance=ROUNDING)
NO_BIAS = draw.generator(lambda drawing: drawing(WEIGHTS) * [[1], [1], [0]])
STATES = draw.one_of(POINT, POINT, POINT, np.array([-1.0, 1.0]), np.array([0.0, 0.7]))


@check("gains", "The first two rows of theta weight x and y", theta=NO_BIAS())
@example(
    theta=np.array([[-2, 0], [0, -3], [0, 0]]), state=np.array([0.5, -0.2]), expected=[-1, 0.6]
)
@check("bias", "The last row of theta is added, whatever the state")
@example(theta=THETA, state=np.zeros(2), expected=[0.4, -0.6])
def mean(
    lab: Any, theta: np.ndarray = WEIGHTS, state: np.ndarray = STATES, used: bool = draw.sometimes()
) -> Observed:
    yield "the mean", call(lab.policy_mean, theta, state, used=used)
