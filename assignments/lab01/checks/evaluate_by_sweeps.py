from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, call, draw, example

from . import tasks
from .tasks import MIXED, ROBOT, WORK

evaluate_by_sweeps = Question("evaluate_by_sweeps", "Policy evaluation by sweeps", 10)
# Correct code may stop as far as 9 * theta from the true values.
check = partial(
    evaluate_by_sweeps.check, tolerance=5e-4, count=4, seconds=10, needs=["action_values"]
)
LOOP = {"T": [[[1]]], "policy": [[1]]}  # worth its reward / (1 - gamma)
# Only one value changes from sweep to sweep. Or two change, and their sum stays the same.
ONE_MOVES = {"T": np.eye(30)[:, None], "R": np.eye(30)[:, [1]], "policy": np.ones((30, 1))}
OPPOSITES = {"T": [[[1, 0]], [[0, 1]]], "R": [[1], [-1]], "policy": [[1], [1]]}


@check("one_step", "A state is worth its actions' average, by the policy", needs=[], alone=True)
@example(T=[[[0], [0]]], R=[[8, -4]], policy=[[0.25, 0.75]], gamma=0.8, theta=1e-6, expected=[-1])
@check(
    "sure", "A policy with one action in each state", T=tasks.ANY_TASK, policy=tasks.ONE_HOT_POLICY
)
@example(**ROBOT, policy=WORK, theta=1e-5, expected=[5 / 3, 70 / 9])
@example(**tasks.WIDE, policy=tasks.LAST_ACTION, theta=1e-3, expected=[299])
@check("random", "A policy that chooses by chance", T=tasks.ANY_TASK, R=tasks.ANY_REWARDS, count=9)
@example(**ROBOT, policy=MIXED, theta=1e-5, expected=[8.5, 37 / 3])
@example(
    T=[[[0], [0]]], R=[[0, 1000]], policy=[[0.999, 0.001]], gamma=0.8, theta=1e-3, expected=[1]
)
@example(
    T=[[[0], [0]]],
    R=[[0, 10**12]],
    policy=[[1 - 1e-12, 1e-12]],
    gamma=0.8,
    theta=1e-3,
    expected=[1],
)
@check("undiscounted", "gamma may be 1", T=tasks.ENDING, policy=tasks.ONE_HOT_POLICY, gamma=1.0)
@example(T=[[[0.5, 0.25]], [[0, 1]]], R=[[3], [0]], policy=[[1], [1]], theta=1e-5, expected=[6, 0])
@check("settling", "The sweeps go on until no value moves by `theta`", count=0, hidden=0, scale=0)
@example(**LOOP, R=[[-1]], gamma=0.9, theta=1e-5, expected=[-10])
@example(**LOOP, R=[[1]], gamma=tasks.SLOW_GAMMA, theta=2e-4, expected=[2047.6])
@example(**LOOP, R=[[1e-9]], gamma=0.9, theta=1e-14, expected=[1e-8])
@example(**OPPOSITES, gamma=0.9, theta=1e-5, expected=[10, -10])
@example(**ONE_MOVES, gamma=0.9, theta=2e-4, expected={1: 10})
def evaluates(
    lab: Any,
    T: Any = tasks.ONE_STEP,
    R: Any = tasks.REWARDS,
    policy: Any = tasks.RANDOM_POLICY,
    gamma: float = draw.between(0.6, 0.85, 0.0),
    theta: float = tasks.share_of_rewards(1e-5),
    used: bool = draw.sometimes(),
    alone: bool = False,
) -> Observed:
    with tasks.correct_helpers(lab, T, R, alone):
        yield "V", call(lab.evaluate_by_sweeps, T, R, policy, gamma, theta, used=used and not alone)
