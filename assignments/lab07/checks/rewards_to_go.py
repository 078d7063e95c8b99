from typing import Any

import numpy as np

from rlgrade.checks import Observed, Size, call, draw, example

from .shared import question

rewards_to_go, check = question("rewards_to_go", "Discounted rewards-to-go", 5)
LENGTH = Size(1, 300)  # a recursive solution must not run out of stack
LIMITS = {"rewards": draw.rewards(LENGTH, integers=True), "gamma": draw.one_of(0.7, 0.0, 1.0)}
LIMITS["magnitudes"] = [draw.WHOLE, draw.PLAIN]


@check("discounted", "Each step's return discounts from that step on", weight=2)
@example(rewards=[1, -2, 5], gamma=0.8, expected=[2.6, 2, 5])
@example(rewards=[-0.99] * 199 + [-1], gamma=0.01, expected=[-1] * 200)  # gamma^t rounds to 0
@check("limits", "Discounts of 0 and 1 work, and so do integer rewards", count=6, **LIMITS)
@example(rewards=[1, -2, 4], gamma=0.8, expected=[1.96, 1.2, 4])
def returns(
    lab: Any,
    rewards: np.ndarray = draw.rewards(LENGTH),
    gamma: float = draw.discount(0.999, 0.05),
    used: bool = draw.sometimes(),
) -> Observed:
    yield "the returns", call(lab.rewards_to_go, rewards, gamma, used=used)
