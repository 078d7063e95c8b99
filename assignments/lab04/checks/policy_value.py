from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Question, Wrong, call, draw, example
from rlgrade.checks.experience import go
from rlgrade.checks.judges import near, require_close
from rlgrade.checks.model import Case

from .models import ACTIONS, COINS, ENDLESS, HALF_OVER, ROAD, STATES, lent, models

policy_value = Question("policy_value", "A policy's exact value", 4)
MODEST, HALF_ENDING = [draw.PLAIN, draw.NEGATIVE, draw.WHOLE], models(outcomes=2, ends="anywhere")


def judge_exact(result: Any, case: Case) -> None:
    require_close(result, case.expected, "V", 0.05)
    for s in np.flatnonzero(~near(result, case.expected, 1e-8)):
        raise Wrong(f"expected V[{s}] = {case.expected[s]:.12g}, got {result[s]:.12g}", "inexact")


# Loose, so that stopping a little early costs only the check that is about that.
check = partial(policy_value.check, tolerance=1e-3, magnitudes=draw.without(draw.TINY, draw.CLOSE))
exact = partial(check, judge=judge_exact, record=True, magnitudes=MODEST, count=3, P=ENDLESS)


@check("values", "A state is worth its reward plus the discounted value of the next state", count=5)
@example(P=ROAD, policy=[0, 1, 0, 0], gamma=0.8, expected=[3.8, 6, 10, 0])
@check("outcomes", "Every outcome counts, even a repeated one", count=9, P=models(outcomes=5))
@example(P=COINS, policy=[0, 0, 0], gamma=0.8, expected=[9, 5, 0])
@check("terminated", "A terminated outcome is worth its reward alone", count=4, P=HALF_ENDING)
@example(P=HALF_OVER, policy=[0, 0], gamma=0.8, expected=[4, 5])
@exact("exact", "Values are right to 1e-8, even with no end", gamma=draw.discount(0.01, 0.97))
@example(P=[[go(0, 0.01)]], policy=[0], gamma=0.99, expected=[1])  # reward / (1 - gamma)
@example(P=[[go(0, -0.03)]], policy=[0], gamma=0.9985, expected=[-20])
@example(P=[[go(0, 3)]], policy=[0], gamma=0.0, expected=[3])  # nothing may be divided by gamma
def evaluates(
    lab: Any,
    P: Any = models(),
    policy: list[int] = draw.lists(draw.index(ACTIONS), STATES),
    gamma: float = draw.discount(),
    used: bool = draw.sometimes(),
) -> Any:
    before = (lambda P: lab.policy_value(P, np.array(policy[::-1]), 0.5)) if used else None
    with lent("policy_value", P, before) as P:
        return call(lab.policy_value, P, policy if used else np.array(policy), gamma)
