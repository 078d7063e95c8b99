"""The greedy action. Only frequencies are judged, so random numbers may be drawn in any way."""

from functools import partial
from typing import Any

from rlgrade.checks import Question, Sample, draw, example, unchanged

from .stand_ins import NO_MASK, mask, masks, on_a_state, rehearse, worth

optimal_action = Question("optimal_action", "The greedy action", 6)
check = on_a_state(optimal_action, needs=["q_values"])
TIES = {"magnitudes": [draw.TIES], "count": 3, "hidden": 1, "draws": 400, "q": draw.values(5)}
MODEST = [draw.PLAIN, draw.NEGATIVE, draw.POSITIVE, draw.ZERO, draw.DEEP, draw.HUGE]


@check("best", "The action with the highest value is chosen", magnitudes=draw.without(draw.TIES))
@example(q=[1, 4, -2], expected=[0, 1])
@example(q=[15_999_999, 16e6, 15_999_998], expected=[0, 1])  # as close as single precision gets
@check("ties", "Ties for the highest value are broken uniformly", **TIES)
@example(q=[0, 0, 0], expected=[1 / 3] * 3)
@example(q=[-2, -2, -4, -2], draws=1500, expected=[1 / 3, 1 / 3, 0, 1 / 3])
@check("mask", "Only a legal action is chosen", info=masks(), magnitudes=MODEST, count=7)
@example(q=[-1, 9, -3, -2], info=mask(0, 0, 1, 1), expected=[0, 0, 0, 1])
@example(q=[2, 2, 1], info=mask(0, 1, 1), expected=[0, 1])
def greedy(lab: Any, q: Any, kind: str, used: bool, info: Any = NO_MASK, draws: int = 30) -> Any:
    encoder, state = worth(lab, q, kind, "get_Qs")
    choose = partial(encoder.get_optimal_action, state, *info)
    with unchanged("get_optimal_action", info=info):
        rehearse(encoder, state, info, choose, used)
        yield "the action", Sample(choose, draws)
