"""Only `bound` is strict about the stopping rule, so stopping a little early costs that check."""

import math
from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Wrong, call, draw, example
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, as_list, as_number, show

from . import tasks

value_iteration = Question("value_iteration", "Value iteration", 14)
check = partial(value_iteration.check, tolerance=3e-3, count=4, needs=["action_values"])


@check("one_step", "A state is worth its best action", T=tasks.ONE_STEP, needs=[], alone=True)
@example(T=[[[0], [0]]], R=[[8, -4]], gamma=0.8, tol=1e-3, expected=[8])
@check("optimal", "The values are the optimal ones", weight=2, count=9)
@example(**tasks.ROBOT, tol=1e-3, expected=[80 / 7, 100 / 7])
@example(**tasks.WIDE, tol=1e-3, expected=[299])
def solves(
    lab: Any,
    T: Any = tasks.ANY_TASK,
    R: Any = tasks.REWARDS,
    gamma: float = draw.between(0.6, 0.85),
    tol: float = tasks.share_of_rewards(1e-4),
    used: bool = draw.sometimes(),
    alone: bool = False,
) -> Observed:
    with tasks.correct_helpers(lab, T, R, alone):
        result = call(lab.value_iteration, T, R, gamma, tol, used=used and not alone)
    yield "V", tasks.as_pair(result, "V and the number of sweeps")[0]


def judge_bound(result: Any, case: Case) -> None:
    rewards, gamma, tol = (case.inputs[name] for name in ("rewards", "gamma", "tol"))
    best = np.array(rewards) / (1 - gamma)
    V = as_array(as_list(result, "the result", 2)[0], best.shape, "V")
    state = np.abs(V - best).argmax()
    error = abs(V[state] - best[state])
    if error > 1.05 * tol:  # a little is left for single precision
        raise Wrong(
            f"V[{state}] is {show(V[state])}, and the optimal value is {show(best[state])}: "
            f"an error of {show(error, 3)}, where tol is {tol:g}",
            math.log(error),
            0.3,
        )


def judge_sweeps(result: Any, case: Case) -> None:
    (reward,), gamma, tol = (case.inputs[name] for name in ("rewards", "gamma", "tol"))
    V, sweeps = as_list(result, "the result", 2)
    value, sweeps = as_array(V, (1,), "V")[0], as_number(sweeps, "the number of sweeps")
    needed = math.ceil(math.log(tol * (1 - gamma) / reward, gamma))
    if sweeps > 2 * needed:
        raise Wrong(f"you report {sweeps:g} sweeps, where {needed} meet the bound", "too many")
    low, high = (reward * (1 - gamma ** max(0, sweeps + n)) / (1 - gamma) for n in (-1.5, 1.5))
    if not low < value < high:
        raise Wrong(f"{sweeps:g} sweeps from zero do not give V = {show(V)}", [sweeps, value], 0.2)


@check(
    "bound",
    "Every value is within `tol` of the optimal one",
    judge=judge_bound,
    weight=2,
    seconds=10,
)
@example(rewards=[1], gamma=0.9, tol=0.01)
@example(rewards=[-1], gamma=0.9, tol=0.01)
@example(rewards=[1, -1], gamma=0.8, tol=0.01)
@example(rewards=[1], gamma=0.2, tol=0.01)
@example(rewards=[1], gamma=tasks.SLOW_GAMMA, tol=3.9)
@example(rewards=[1e-15], gamma=0.9, tol=1e-17)
@example(rewards=[1e6, 1], gamma=0.8, tol=20)
@example(rewards=[0, 1] + [0] * 18, gamma=0.9, tol=0.01)
@check("sweeps", "It counts its sweeps, and stops soon after the bound is met", judge=judge_sweeps)
@example(rewards=[1], gamma=0.9, tol=0.1)
@example(rewards=[3], gamma=0.7, tol=0.01)
def loops(lab: Any, rewards: list[float], gamma: float, tol: float) -> Any:
    """Each state leads back to itself for ever."""
    T, R = np.eye(len(rewards))[:, None], np.array(rewards, float)[:, None]
    return tasks.as_pair(lab.value_iteration(T, R, gamma, tol), "V and the number of sweeps")
