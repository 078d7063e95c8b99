from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, call, draw, example

from . import tasks
from .tasks import MIXED, ROBOT, WORK

evaluate_exactly = Question("evaluate_exactly", "Policy evaluation by a linear solve", 10)
check = partial(evaluate_exactly.check, tolerance=2e-5, count=6)
NEARLY_ONE = 1 - 2**-23  # exact in single precision
PAIR = {"R": [[1], [1]], "policy": [[1], [1]]}


@check("sure", "A policy with one action in each state", weight=2)
@example(**ROBOT, policy=WORK, expected=[5 / 3, 70 / 9])
@example(**tasks.WIDE, policy=tasks.LAST_ACTION, expected=[299])
@check("random", "A policy that chooses by chance", weight=2, policy=tasks.RANDOM_POLICY, count=12)
@example(**ROBOT, policy=MIXED, expected=[8.5, 37 / 3])
@example(T=[[[0], [0]]], R=[[0, 1000]], policy=[[0.999, 0.001]], gamma=0.8, expected=[1])
@example(T=[[[0], [0]]], R=[[0, 10**12]], policy=[[1 - 1e-12, 1e-12]], gamma=0.8, expected=[1])
@check("far_sighted", "gamma may be near 1, or 1", T=tasks.ENDING, gamma=1.0, tolerance=1e-3)
@example(**PAIR, T=[[[1, 0]], [[0, 0]]], gamma=NEARLY_ONE, expected=[2**23, 1])
@example(**PAIR, T=[[[NEARLY_ONE, 0]], [[0, 0]]], gamma=1.0, expected=[2**23, 1])
def solves(
    lab: Any,
    T: Any = tasks.ANY_TASK,
    R: Any = tasks.ANY_REWARDS,
    policy: Any = tasks.ONE_HOT_POLICY,
    gamma: float = draw.discount(0.0),
    used: bool = draw.sometimes(),
) -> Observed:
    yield "V", call(lab.evaluate_exactly, T, R, policy, gamma, used=used)
