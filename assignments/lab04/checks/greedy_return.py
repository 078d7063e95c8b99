from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, call, draw, example

from .models import ACTIONS, ENDING, ENDLESS, RING, ROAD, STATES, lent, models

greedy_return = Question("greedy_return", "The greedy policy's return in a deterministic model", 4)
check = partial(greedy_return.check, count=4, magnitudes=draw.without(draw.TIES), tolerance=1e-5)
CUT = {"P": ENDLESS, "starts": draw.lists(draw.index(STATES), 3), "limit": draw.count(Size(1, 230))}


@check("mean", "The result is the mean of the starts' undiscounted returns", weight=1.5, count=11)
@example(P=ROAD, Q=[[5, 2], [-7, -4], [3, 1], [0, 0]], starts=[1, 0, 2, 1], expected=8.25)
@check("terminated", "An episode ends with its terminated step", weight=0.75, P=ENDING)
@example(P=RING, Q=[[4, 1], [-6, -2]], starts=[0], expected=-51)
@check("ties", "Of several best actions, the first is taken", weight=0.75, magnitudes=[draw.TIES])
@example(P=ROAD, Q=[[0, 0]] * 4, starts=[0, 2], expected=3)
@example(P=ROAD, Q=[[1e-10, 2e-10]] * 4, starts=[0], expected=2)  # close values do not tie
@check("limit", "An episode is cut after `max_steps` steps, and counts with what it had", **CUT)
@example(P=RING, Q=[[4, 1], [-2, -6]], starts=[0], limit=5, expected=-9)
@example(P=RING, Q=[[4, 1], [-2, -6]], starts=[0, 1], limit=None, expected=-400)
def returns(
    lab: Any,
    P: Any = models(),
    Q: Any = draw.values(STATES, ACTIONS, integers=True),
    starts: list[int] = draw.lists(draw.index(STATES), Size(1, 310)),
    used: bool = draw.sometimes(),
    limit: int | None = None,
) -> Observed:
    options = {"max_steps": limit} if limit else {}
    with lent("greedy_return", P) as P:
        yield "the mean return", call(lab.greedy_return, P, Q, starts, used=used, **options)
