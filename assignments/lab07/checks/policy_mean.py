from typing import Any

import numpy as np

from rlgrade.checks import call, draw, example

from .shared import STATES, THETA, WEIGHTS, or_in_floats, question

policy_mean, check = question("policy_mean", "The mean action", 4)
NO_BIAS = draw.generator(lambda drawing: drawing(WEIGHTS) * [[1], [1], [0]])


@check("gains", "The first two rows of theta weight x and y", theta=NO_BIAS())
@example(theta=-2 * np.eye(3, 2, dtype=int), state=np.array([0.5, -0.2]), expected=[-1, 0.4])
@check("bias", "The last row of theta is added, whatever the state")
@example(theta=THETA, state=np.zeros(2), expected=[0.4, -0.6])
def mean(lab: Any, theta: Any = WEIGHTS, state: Any = STATES, used: bool = draw.sometimes()) -> Any:
    yield "the mean", or_in_floats(lambda at: call(lab.policy_mean, theta, at, used=used), state)
