"""The greedy action. Only frequencies are judged, so random numbers may be drawn in any way."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Sample, draw, example, unchanged

from .stand_ins import ACTIONS, KINDS, NO_MASK, mask, masks, rehearse, worth

optimal_action = Question("optimal_action", "The greedy action", 6)
check = partial(optimal_action.check, needs=["q_values"], magnitudes=draw.without(draw.TIES))
TIES = {"magnitudes": [draw.TIES], "count": 3, "hidden": 1, "draws": 400, "q": draw.values(5)}
MODEST = [draw.PLAIN, draw.NEGATIVE, draw.POSITIVE, draw.ZERO, draw.DEEP, draw.HUGE]


@check("best", "The action with the highest value is chosen")
@example(q=[1, 4, -2], expected=[0, 1])
@example(q=[15_999_999, 16e6, 15_999_998], expected=[0, 1])  # as close as single precision gets
@check("ties", "Ties for the highest value are broken uniformly", **TIES)
@example(q=[0, 0, 0], expected=[1 / 3] * 3)
@example(q=[-2, -2, -4, -2], draws=1500, expected=[1 / 3, 1 / 3, 0, 1 / 3])
@check("mask", "Only a legal action is chosen", info=masks(), magnitudes=MODEST, count=7)
@example(q=[-1, 9, -3, -2], info=mask(0, 0, 1, 1), expected=[0, 0, 0, 1])
@example(q=[2, 2, 1], info=mask(0, 1, 1), expected=[0, 1])
def greedy(
    lab: Any,
    q: Any = draw.values(ACTIONS),
    info: Any = NO_MASK,
    kind: str = KINDS,
    used: bool = draw.sometimes(),
    draws: int = 30,
) -> Observed:
    encoder, state = worth(lab, q, kind, "get_Qs")
    choose = partial(encoder.get_optimal_action, state, *info)
    with unchanged("get_optimal_action", info=info):
        rehearse(encoder, state, info, choose, used)
        yield "the action", Sample(choose, draws)
