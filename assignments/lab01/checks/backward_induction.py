from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, Wrong, call, draw, example
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_list

from . import tasks
from .tasks import ROBOT

backward_induction = Question("backward_induction", "The best play under a time limit", 8)
check = partial(
    backward_induction.check,
    magnitudes=tasks.NO_NEAR_TIES,
    count=6,
    needs=["action_values", "greedy_policy"],
)
HORIZON, GAMMA = draw.count(Size(1, 6)), draw.discount(0.0, 1.0)
BOTH = "V and the policies"


@check(
    "two_steps",
    "The values are right for a horizon of 2",
    horizon=2,
    where=tasks.no_ties,
    needs=[],
    Q_answers=tasks.two_steps(lambda R, **_: R.max(axis=1)),
    best=draw.answers("greedy_policy", lambda Q_answers, **_: [[Q] for _, Q in Q_answers]),
    weight=0.5,
)
@example(**ROBOT, expected=[[3.2, 6], [1, 4], [0, 0]])
@check(
    "values",
    "V[t] is the best return once t steps are taken",
    R=tasks.REWARDS,
    tolerance=2e-5,
    scale=0,
)
@example(**ROBOT, horizon=3, expected={0: [4.8, 7.68]})
@example(T=[[[1]]], R=[[1]], gamma=1.0, horizon=200, expected={(0, 0): 200})
@example(T=[[[1]]], R=[[1e-15]], gamma=1.0, horizon=3, expected={(0, 0): 3e-15})
def values(
    lab: Any,
    T: Any = tasks.ANY_TASK,
    R: Any = tasks.REWARDS,
    gamma: float = GAMMA,
    horizon: int = HORIZON,
    Q_answers: Any = (),
    best: Any = (),
    used: bool = draw.sometimes(),
) -> Observed:
    with tasks.correct_helpers(lab, T, R, bool(best), action_values=Q_answers, greedy_policy=best):
        result = call(lab.backward_induction, T, R, gamma, horizon, used=used and not best)
    yield "V", tasks.as_pair(result, BOTH)[0]


def judge(result: Any, case: Case) -> None:
    """`expected` holds the optimal action values for each time."""
    Q, policies = np.array(case.expected), as_list(result, "the policies")
    if len(policies) != len(Q):
        raise Wrong(f"expected {len(Q)} policies, one for each step, got {len(policies)}", "length")
    for t in reversed(range(len(Q))):
        tasks.require_greedy(policies[t], Q[t], 2e-5 * np.abs(Q).max(), f"policies[{t}]")


@check("policies", "policies[t] takes best actions once t steps are taken", judge=judge, count=9)
@example(**ROBOT, horizon=2, expected=[[[3.2, 1.4], [3.2, 6]], [[0, 1], [0, 4]]])
@example(**tasks.WIDE, horizon=1, expected=[tasks.WIDE["R"].tolist()])
def policies(
    lab: Any,
    T: Any = tasks.ANY_TASK,
    R: Any = tasks.REWARDS,
    gamma: float = GAMMA,
    horizon: int = HORIZON,
    used: bool = draw.sometimes(),
) -> Any:
    return tasks.as_pair(call(lab.backward_induction, T, R, gamma, horizon, used=used), BOTH)[1]
