"""The log-density."""

from functools import partial

import numpy as np

from rlgrade.checks import Question, draw, example

from .shared import LARGE, ROUNDING, THETA, at_action

log_prob = Question("log_prob", "The log-density", 4)
check = partial(log_prob.check, needs=["policy_mean"], scale=1, tolerance=ROUNDING)
worked = partial(example, theta=THETA, state=[0.5, -0.2])
LOG_2_PI = 1.8378770664

check(
    "values",
    "The log-density is right, constant included",
    worked(action=[2.3, -3.7], expected=-2.5 - LOG_2_PI),
    worked(action=[1.3, -1.7], expected=-LOG_2_PI),
    weight=3,
    magnitudes=[draw.PLAIN, draw.NEGATIVE, draw.WHOLE, draw.TINY],
    where=lambda action, means, **_: np.linalg.norm(action - means[0][1]) < 6,
)(at_action("log_prob"))
check(
    "tails",
    "The log-density is right far from the mean, where the density rounds to 0",
    worked(action=[-48.7, 8.3], expected=-1300 - LOG_2_PI),
    magnitudes=[LARGE, draw.PLAIN],
    count=4,
)(at_action("log_prob"))
