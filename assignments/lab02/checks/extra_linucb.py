"""LinUCB's sums and scores, after each update."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, call, draw, example, summed_up

from .agents import ANY_ARMS, run_updates

extra_linucb = Question("extra_linucb", "LinUCB", 5)
FEATURE = draw.one_of(draw.between(-1, 1), draw.between(-1, 1), draw.any_of(-1, 0, 1, 2))
VECTORS = draw.lists(FEATURE, Size(1, 12))
REWARD = draw.any_of(draw.between(-3, 3), draw.between(-3, 3), 0, np.int64(2))
# Inverting a matrix in single precision loses a few digits.
check = partial(extra_linucb.check, count=6, tolerance=1e-4, scale=1)
worked = partial(example, history=[([1, 0], 3.0)], features=[[1, 0], [0, 1]])


@check("sums", "`update` adds each pull to A and b", c=None)
@worked(expected={"A": [[2, 0], [0, 1]], "b": [3, 0]})
@worked(history=[([1, 0], 0.0), ([1, 0], 0)], expected={"A": [[3, 0], [0, 1]]})
@check("estimate", "With c = 0, a score is the estimated reward", c=0.0)
@worked(expected=[1.5, 0])
@check("bonus", "The bonus is large in directions that have seldom been tried")
@worked(c=2, expected=[2.914214, 2])
def learns(
    lab: Any,
    history: list[Any] = draw.lists(draw.tuples(VECTORS, REWARD), Size(2, 60)),
    features: list[Any] = draw.lists(VECTORS, ANY_ARMS),
    c: float | None = draw.between(0.3, 3, 10),
    used: bool = draw.sometimes(),
) -> Observed:
    agent = lab.LinUCB(len(features[0]), c=1.0 if c is None else c)
    if used:
        with summed_up("another agent learns something else"):
            lab.LinUCB(len(features[0])).update(np.ones(len(features[0])), 1.0)
    for _ in run_updates(lambda x, reward: call(agent.update, np.array(x), reward), history):
        if c is None:
            yield "the sums", {"A": agent.A, "b": agent.b}
        else:
            yield "the scores", call(agent.scores, np.array(features))
