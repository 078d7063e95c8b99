from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, call, draw, example

from . import tasks
from .tasks import MIXED, ROBOT, WORK

evaluate_with_limit = Question("evaluate_with_limit", "A fixed policy under a time limit", 4)
check = partial(evaluate_with_limit.check, tolerance=2e-5, count=6, needs=["action_values"])
Q_ANSWERS = tasks.two_steps(lambda R, policy, **_: R[policy == 1])


@check(
    "two_steps", "The values are right for a horizon of 2", horizon=2, needs=[], Q_answers=Q_ANSWERS
)
@example(**ROBOT, policy=WORK, expected=[1.4, 6])
@check("steps", "Exactly `horizon` steps count", weight=2, horizon=draw.count(Size(0, 9)))
@example(**ROBOT, policy=WORK, horizon=3, expected=[1.56, 6.96])
@example(T=[[[1]]], R=[[1]], policy=[[1]], gamma=1.0, horizon=120, expected=[120])
@example(T=[[[1]]], R=[[1]], policy=[[1]], gamma=1 - 2**-7, horizon=200, expected=[101.3339])
@example(**tasks.WIDE, policy=tasks.LAST_ACTION, horizon=1, expected=[299])
@check(
    "random",
    "A policy that chooses by chance",
    policy=tasks.RANDOM_POLICY,
    R=tasks.ANY_REWARDS,
    count=12,
)
@example(**ROBOT, policy=MIXED, horizon=2, expected=[2.675, 5.7])
@example(T=[[[0], [0]]], R=[[0, 1000]], policy=[[0.999, 0.001]], gamma=0.8, horizon=1, expected=[1])
@example(
    T=[[[0], [0]]], R=[[0, 10**12]], policy=[[1 - 1e-12, 1e-12]], gamma=0.8, horizon=1, expected=[1]
)
def evaluates(
    lab: Any,
    T: Any = tasks.ANY_TASK,
    R: Any = tasks.REWARDS,
    policy: Any = tasks.ONE_HOT_POLICY,
    gamma: float = draw.discount(0.0, 1.0),
    horizon: int = draw.count(Size(2, 9)),
    used: bool = draw.sometimes(),
    Q_answers: Any = (),
) -> Observed:
    with tasks.correct_helpers(lab, T, R, bool(Q_answers), action_values=Q_answers):
        V = call(lab.evaluate_with_limit, T, R, policy, gamma, horizon, used=used and not Q_answers)
    yield "V", V
