from typing import Any

from rlgrade.checks import Question, Size, call, draw, example

from .tasks import VERY_LARGE, VERY_SMALL, rescaled

discounted_return = Question("discounted_return", "The discounted return", 6)


@discounted_return.check("discounting", "Each reward is discounted once for each step before it")
@example(rewards=[1, -2, 5], gamma=0.8, expected=2.6)
@discounted_return.check(
    "lengths",
    "An episode may be empty or long, and gamma may be 0 or 1",
    weight=0.5,
    count=4,
    rewards=draw.lists(draw.rewards(), Size(0, 300)),
    gamma=draw.between(0.98, 0.99, 0.0, 1.0),
)
@example(rewards=[1, 2, 3], gamma=1.0, expected=6)
@example(rewards=[0] * 100 + [1e6], gamma=0.9, expected=26.56)
@example(rewards=[0] * 50 + [2**50], gamma=0.5, expected=1)  # integers leave the tolerance small
def returns(
    lab: Any,
    rewards: Any = rescaled(draw.rewards(Size(1, 9), integers=True), VERY_LARGE, VERY_SMALL),
    gamma: float = draw.discount(),
    used: bool = draw.sometimes(),
) -> Any:
    return call(lab.discounted_return, rewards, gamma, used=used)
