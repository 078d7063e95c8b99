from functools import partial

import numpy as np

from rlgrade.checks import draw, example

from .shared import LARGE, THETA, at_action, question

log_prob, check = question("log_prob", "The log-density", 4, needs=["policy_mean"], scale=1)
check = partial(check, name="log_prob")
worked = partial(example, theta=THETA, state=np.array([0.5, -0.2]))
LOG_2_PI = 1.8378770664

check(
    "values",
    "The log-density is right, constant included",
    worked(action=[2.3, -3.7], expected=-2.5 - LOG_2_PI),
    worked(action=[1.3, -1.7], expected=-LOG_2_PI),
    weight=3,
    magnitudes=[draw.PLAIN, draw.NEGATIVE, draw.WHOLE, draw.TINY],
    where=lambda action, means, **_: np.linalg.norm(action - means[0][1]) < 6,
)(at_action)
check(
    "tails",
    "The log-density is right far from the mean, where the density rounds to 0",
    worked(action=[-48.7, 8.3], expected=-1300 - LOG_2_PI),
    magnitudes=[LARGE, draw.PLAIN],
    count=4,
)(at_action)
