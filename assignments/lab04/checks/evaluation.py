"""The two exact evaluations. worlds.py draws the models."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.judges import close, near, require_close
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, show

from ..drivers.models import evaluated, greedy
from .worlds import COINS, DROP_OFF, HALF_OVER, RING, ROAD, end, go, teller

ONWARD = [[5, 2], [-7, -4], [3, 1], [0, 0]]  # on the road: a0, a1, a0
CIRCLING = [[4, 1], [-2, -6]]  # on the ring: a0, a0

return_check = partial(
    Check, driver=greedy, judge=close("the mean return"), story=teller("greedy_return")
)

GREEDY_RETURN = Question(
    "greedy_return",
    "The greedy policy's return in a deterministic model",
    4,
    [
        return_check(
            "mean",
            "The result is the mean of the starts' undiscounted returns",
            weight=1.5,
            cases=[
                case(P=ROAD, Q=ONWARD, starts=[2], expected=10),
                case(P=ROAD, Q=ONWARD, starts=[0], expected=7),
                case(P=ROAD, Q=ONWARD, starts=[1, 0, 2, 1], expected=8.25),
                case(P=ROAD, Q=ONWARD, starts=[0, 1, 2], expected=25 / 3),
                case(P=ROAD, Q=[[1, 6], [2, 0], [3, 8], [0, 0]], starts=[0, 1, 2], expected=1),
            ],
        ),
        return_check(
            "terminated",
            "An episode ends with its terminated step",
            weight=0.75,
            cases=[
                case(P=DROP_OFF, Q=[[4, 2], [9, 1], [0, 0], [0, 0]], starts=[0], expected=6),
                case(P=RING, Q=[[4, 1], [-6, -2]], starts=[0], expected=-51),
            ],
        ),
        return_check(
            "ties",
            "Of several best actions, the first is taken",
            weight=0.75,
            cases=[
                case(
                    P=[[end(0, 1), end(0, 2), end(0, 40), end(0, 300)]],
                    Q=[[-1, 5, 5, 5]],
                    starts=[0] * 20,
                    expected=2,
                ),
                case(P=ROAD, Q=[[0, 0]] * 4, starts=[0, 2] * 10, expected=3),
                # Values that are merely close do not tie.
                case(P=ROAD, Q=[[1e-10, 2e-10]] * 4, starts=[0], expected=2),
                # So many ties that a random choice, even one made once for each state, shows.
                case(
                    P=[[end(0, 2.5), end(0, 7), end(0, 9)]] * 12,
                    Q=[[5, 5, 5]] * 12,
                    starts=list(range(12)),
                    expected=2.5,
                ),
            ],
        ),
        return_check(
            "limit",
            "An episode is cut after `max_steps` steps, and counts with what it had collected",
            cases=[
                case(P=RING, Q=CIRCLING, starts=[0], max_steps=5, expected=-9),
                case(P=RING, Q=CIRCLING, starts=[0, 1], expected=-400),
                case(P=ROAD, Q=ONWARD, starts=[0, 1], max_steps=2, expected=2.5),
            ],
        ),
    ],
)


def judge_exact(result: Any, case: Case) -> None:
    want = np.array(case.expected, dtype=float)
    got = as_array(result, want.shape, "V")
    require_close(got, want, "V", 0.05)
    for state in np.flatnonzero(~near(got, want, 1e-8)):
        error = abs(got[state] - want[state])
        raise Wrong(
            f"expected V[{state}] = {show(want[state], 12)} to within 1e-8, "
            f"got {show(got[state], 12)}, which is {error:.1e} away",
            "inexact",
        )


# Loose, so that stopping a little early costs only the check that is about that.
value_check = partial(Check, driver=evaluated, judge=close("V", 1e-3), story=teller("policy_value"))

POLICY_VALUE = Question(
    "policy_value",
    "A policy's exact value",
    4,
    [
        value_check(
            "values",
            "A state is worth its action's reward plus the discounted value of the next state",
            cases=[
                case(P=ROAD, policy=[0, 1, 0, 0], gamma=0.8, expected=[3.8, 6, 10, 0]),
                case(P=ROAD, policy=[0, 0, 1, 1], gamma=0.9, expected=[-3.7, -3, 4, 0]),
            ],
        ),
        value_check(
            "outcomes",
            "Every outcome counts by its probability, even if its next state is repeated",
            cases=[
                case(P=COINS, policy=[0, 0, 0, 0], gamma=0.8, expected=[9, 5, 0, 0]),
                case(P=COINS, policy=[1, 1, 0, 0], gamma=0.8, expected=[2.2, 0.5, 0, 0]),
            ],
        ),
        value_check(
            "terminated",
            "An outcome that is terminated is worth its reward alone",
            cases=[
                case(P=[[end(0, 1)]], policy=[0], gamma=0.9, expected=[1]),
                case(P=DROP_OFF, policy=[0, 0, 0, 0], gamma=0.8, expected=[6, 5, 0, 0]),
                case(P=HALF_OVER, policy=[0, 0], gamma=0.8, expected=[4, 5]),
            ],
        ),
        # An endless loop on one state is worth reward / (1 - gamma).
        value_check(
            "exact",
            "The values are exact to 1e-8, even if the policy never finishes",
            judge=judge_exact,
            cases=[
                case(P=[[go(0, 0.01)]], policy=[0], gamma=0.99, expected=[1]),
                case(P=[[go(0, -1)]], policy=[0], gamma=0.998, expected=[-500]),
            ],
        ),
    ],
)
