"""Regret, for arms that stay as they are and for arms that change."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, call, draw, example

from .agents import ANY_ARMS, SMALLEST

regret = Question("regret", "Measure regret", 6)
# Far from 0, a correct sum in single precision loses the small differences.
MAGNITUDES = [*draw.without(draw.FAR, draw.CLOSE), SMALLEST]
check = partial(regret.check, magnitudes=MAGNITUDES, tolerance=1e-5)
STEPS = Size(1, 200)


@check(
    "one_step",
    "A step's regret is the gap between the best arm's mean and the chosen one's",
    count=4,
    actions=draw.lists(draw.index(ANY_ARMS), 1),
)
@example(means=[0.2, 0.9, 0.5], actions=[2], expected=[0.4])
@check("fixed", "The steps' regrets are added up as they come")
@example(means=[0.2, 0.9, 0.5], actions=[0, 1, 2, 2], expected=[0.7, 0.7, 1.1, 1.5])
@example(means=[0.2, 0.9, 0.5], actions=[2, 0], expected=[0.4, 1.1])
@check(
    "changing",
    "If the arms change, each step is judged by its own row",
    means=draw.values(STEPS, ANY_ARMS, integers=True),
    actions=draw.lists(draw.index(ANY_ARMS), STEPS),
)
@example(means=[[6, 4], [6, 4], [1, 5]], actions=[1, 0, 0], expected=[2, 2, 6])
@example(means=[[1], [5], [3]], actions=[0, 0, 0], expected=[0, 0, 0])
def totals(
    lab: Any,
    means: np.ndarray = draw.values(ANY_ARMS, integers=True),
    actions: list[int] = draw.lists(draw.index(ANY_ARMS), Size(1, 1200)),
    used: bool = draw.sometimes(),
) -> Observed:
    yield "the regret", call(lab.regret, means, np.array(actions), used=used)
