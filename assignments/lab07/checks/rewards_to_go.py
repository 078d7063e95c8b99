"""Each step's return."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, call, draw, example

from .shared import MAGNITUDES, ROUNDING

rewards_to_go = Question("rewards_to_go", "Discounted rewards-to-go", 5)
check = partial(rewards_to_go.check, magnitudes=MAGNITUDES, tolerance=ROUNDING)
LENGTH = Size(1, 300)  # a recursive solution must not run out of stack


@check("discounted", "Each step's return discounts from that step on", weight=2)
@example(rewards=[1, -2, 5], gamma=0.8, expected=[2.6, 2, 5])
@example(rewards=[-0.9] * 19 + [-1], gamma=0.1, expected=[-1] * 20)
@check(
    "limits",
    "Discounts of 0 and 1 work, and so do integer rewards",
    magnitudes=[draw.WHOLE, draw.PLAIN],
    count=6,
    rewards=draw.rewards(LENGTH, integers=True),
    gamma=draw.one_of(0.7, 0.0, 1.0),
)
@example(rewards=[1, -2, 4], gamma=0.8, expected=[1.96, 1.2, 4])
def returns(
    lab: Any,
    rewards: np.ndarray = draw.rewards(LENGTH),
    gamma: float = draw.discount(0.999, 0.05),
    used: bool = draw.sometimes(),
) -> Observed:
    yield "the returns", call(lab.rewards_to_go, rewards, gamma, used=used)
