"""Value iteration, on MDPs small enough to solve by hand. Arrows show the action and its reward."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, show

from ..drivers.functions import solve

SHOWN = 12  # the most pairs that a story lists


def tell(P: list[Any], **settings: float) -> str:
    call = f"value_iteration(P, {', '.join(f'{k}={v}' for k, v in settings.items())}), where"
    pairs = [
        f"  P[{state}][{action}] = {list(map(tuple, outcomes))}"
        for state, actions in enumerate(P)
        for action, outcomes in enumerate(actions)
    ]
    return "\n".join([call, *pairs[:SHOWN], *["  ..."] * (len(pairs) > SHOWN)])


def judge(result: Any, case: Case, tolerance: float = 1e-3) -> None:
    """Loose by default, so that stopping a little early costs only the check that is about that."""
    want = np.array(case.expected)
    if isinstance(result, list) and len(result) == len(want) and not isinstance(result[0], list):
        raise Wrong(f"expected a value for each state and action, got {show(result)}", "by state")
    got = as_array(result, want.shape, "the result")
    scale = min(1, np.abs(want).max())
    for state, action in np.argwhere(~near(got / scale, want / scale, tolerance)):
        wanted, found = show(want[state, action]), show(got[state, action])
        raise Wrong(f"expected Q[{state}, {action}] = {wanted}, got {found}", got / scale)


def go(state: int, reward: float) -> list[Any]:
    return [(1.0, state, reward, False)]


def end(state: int, reward: float) -> list[Any]:
    return [(1.0, state, reward, True)]


OVER = [end(0, 0), end(0, 0)]  # state 0, where nothing more happens, as in a hole of FrozenLake


#                               a0: first, or a1: second
#   [ 2 ] -- a0: -1 --> [ 1 ] ---------------------------> (end)
#     `----- a1: +2 --> (end)
def fork(first: float, second: float) -> list[Any]:
    return [OVER, [end(0, first), end(0, second)], [go(1, -1), end(0, 2)]]


# In state 1, a0 is a coin that pays 1 or 0, and a1 pays 8 one time in four, and else -4.
# In state 2, a0 reaches state 1 by two outcomes, as on a slippery lake, and a1 two times in five.
COINS = [
    OVER,
    [[(0.5, 0, 1, True), (0.5, 0, 0, True)], [(0.25, 0, 8, True), (0.75, 0, -4, True)]],
    [[(0.25, 1, 2, False), (0.75, 1, 2, False)], [(0.4, 1, -1, False), (0.6, 0, 5, True)]],
]

# As in a corner of the lake, an action lists the very same outcome more than once.
CORNER = [OVER, [[(0.25, 0, 2, True)] * 2 + [(0.5, 0, 4, True)], [(0.2, 0, 7, True)] * 5]]

# As in Taxi, the state that an episode ends in is one that has a value of its own.
#
#   [ 1 ] -- a0: +1, and the episode ends --> [ 0 ] -- a0: +5, or a1: +3 --> (end)
#     `----- a1: +1, and it goes on ------------^
DROP_OFF = [[end(2, 5), end(2, 3)], [end(0, 1), go(0, 1)], [end(2, 0), end(2, 0)]]

# The best value of every state stays at 0 from the start, while other values still move.
#
#   [ 1 ] -- a0: 0 --> [ 2 ] -- a0: 0, or a1: -10 --> (end)
#     `----- a1: 0 --> (end)
RISK = [OVER, [go(2, 0), end(0, 0)], [end(0, 0), end(0, -10)]]

planning_check = partial(Check, driver=solve, judge=judge, story=tell, weight=2)

VALUE_ITERATION = Question(
    "value_iteration",
    "Value iteration",
    9,
    [
        planning_check(
            "backup",
            "A pair is worth its reward plus the discounted best value of the next state",
            cases=[
                case(P=fork(3, 10), gamma=0.9, expected=[[0, 0], [3, 10], [8, 2]]),
                case(P=fork(-5, -7), gamma=0.8, expected=[[0, 0], [-5, -7], [-5, 2]]),
                case(P=fork(6, -2), gamma=1.0, expected=[[0, 0], [6, -2], [5, 2]]),
            ],
        ),
        planning_check(
            "outcomes",
            "Every outcome counts by its probability, even if its next state is repeated",
            cases=[
                case(P=COINS, gamma=0.8, expected=[[0, 0], [0.5, -1], [2.4, 2.76]]),
                case(P=CORNER, gamma=0.8, expected=[[0, 0], [3, 7]]),
            ],
        ),
        planning_check(
            "terminated",
            "An outcome that is terminated is worth its reward alone",
            cases=[
                case(P=[[end(0, 1)]], gamma=0.9, expected=[[1]]),
                case(P=DROP_OFF, gamma=0.8, expected=[[5, 3], [1, 5], [0, 0]]),
            ],
        ),
        planning_check(
            "epsilon",
            "With epsilon, the next state is worth what an epsilon-greedy agent gets from it",
            weight=1.5,
            cases=[
                case(P=fork(2, 12), gamma=0.9, epsilon=0.2, expected=[[0, 0], [2, 12], [8.9, 2]]),
                case(P=fork(6, 6), gamma=0.8, epsilon=0.3, expected=[[0, 0], [6, 6], [3.8, 2]]),
                case(P=fork(9, 1), gamma=0.8, epsilon=1.0, expected=[[0, 0], [9, 1], [3, 2]]),
                case(P=RISK, gamma=0.9, epsilon=0.2, expected=[[0, 0], [-0.9, 0], [0, -10]]),
            ],
        ),
        # Each of these is an endless loop on one state, which is worth reward / (1 - gamma).
        planning_check(
            "convergence",
            "The sweeps go on until no value moves by `tol`",
            judge=partial(judge, tolerance=5e-5),
            weight=1.5,
            cases=[
                case(P=[[go(0, 1)]], gamma=0.9, expected=[[10]]),
                case(P=[[go(0, -1)]], gamma=0.8, expected=[[-5]]),
                case(
                    P=[[end(0, 0)], [go(1, 2)], [end(2, 0)]], gamma=0.8, expected=[[0], [10], [0]]
                ),
                case(P=[[go(0, 1)]], gamma=0.995, tol=1e-6, expected=[[200]]),
                case(P=[[go(0, 1e-9)]], gamma=0.9, tol=1e-15, expected=[[1e-8]]),
                case(  # One value moves, among many that are still.
                    P=[[go(0, 1)]] + [[end(1, 0)]] * 29,
                    gamma=0.9,
                    tol=1e-5,
                    expected=[[10]] + [[0]] * 29,
                ),
            ],
        ),
    ],
)
