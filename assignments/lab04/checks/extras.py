"""The optional questions. Steps have alpha = 0.25 and gamma = 0.8, as in dyna.py."""

from functools import partial
from itertools import product
from math import prod
from typing import Any

import numpy as np

from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_indices, as_list, show

from ..drivers.learning import label_lake
from ..drivers.models import labeled_trials
from .dyna import direct_check
from .lakes import from_above, on_lake, tell
from .learning import learning_check
from .rtdp import read_states
from .scripts import counted, counting_check, ends, on, plan, plan_check
from .tallies import judge_tally
from .worlds import OVER, end, go, teller

plus = partial(plan, "DynaQPlus", planning_steps=1, kappa=2, Q=[[2, 1], [3, 9], [-6, -2]])
one_action = partial(plus, Q=[[2], [5], [-4]], kappa=0.5)

DYNA_Q_PLUS = Question(
    "extra_dyna_q_plus",
    "Dyna-Q+",
    5,
    [
        direct_check("DynaQPlus"),
        plan_check(
            "bonus",
            "Planning adds kappa * sqrt(tau) to the reward, by a clock that never restarts",
            weight=1.5,
            cases=[
                one_action(ends(1, 0, 9, 2), gives={(1, 0): 6.75}),  # tau = 0
                # Each update raises the next one's target: 13, 14.6 and 16.12.
                one_action(on(1, 0, 9, 1), planning_steps=2, gives={(1, 0): 10.705}),
                one_action(  # tau = 4 for (0, 0), whose target is then 3 + 1
                    *(ends(0, 0, 3, 2), *[ends(1, 0, 9, 2)] * 4),
                    gives=[(1 / 2, {(0, 0): 2.5, (1, 0): 6}), (1 / 2, {(1, 0): 6.75})],
                ),
                one_action(  # tau = 9, and the target is 3 + 1.5 + 0.8 * -4
                    *(on(0, 0, 1, 1), on(0, 0, 3, 2), ends(1, 0, 9, 2), *[on(1, 0, 12.2, 2)] * 8),
                    runs=100,
                    gives=[(1 / 2, {(0, 0): 1.825, (1, 0): 6}), (1 / 2, {(1, 0): 6.75})],
                ),
            ],
        ),
        plan_check(
            "untried",
            "A visited state's untried actions pay 0 and stay put, until they are tried",
            weight=1.5,
            cases=[
                plus(  # tau = 1 for the untried (0, 0), whose target is 2 + 0.8 * 3.05
                    on(0, 1, 2, 1),
                    gives=[(1 / 2, {(0, 0): 2.61, (0, 1): 3.05}), (1 / 2, {(0, 1): 4.5875})],
                ),
                plus(  # a state first met at time 4: tau = 4 for (0, 0), so 4 + 0.8 * 3.05
                    *(*[on(1, 0, 3, 2)] * 3, on(0, 1, 2, 1)),
                    runs=150,
                    gives=[
                        (1 / 4, {(0, 0): 3.11, (0, 1): 3.05}),
                        (1 / 4, {(0, 1): 4.5875}),
                        (1 / 4, {(0, 1): 3.05, (1, 0): 3.1}),  # 3 + 2 + 0.8 * -2
                        (1 / 4, {(0, 1): 3.05, (1, 1): 9.55}),  # 4 + 0.8 * 9
                    ],
                ),
                plus(  # now it has been tried, and its target is 6 + 2 + 0.8 * -2
                    *(on(0, 0, 6, 2), on(0, 1, 2, 1)),
                    gives=[(1 / 2, {(0, 0): 3.1, (0, 1): 3.05}), (1 / 2, {(0, 1): 4.5875})],
                ),
            ],
        ),
        counting_check(
            "`updates` counts direct and planning updates alike",
            cases=[counted("DynaQPlus", 5, [6, 12, 18, 24])],
        ),
    ],
)

sample = partial(plan, "SampleDyna", planning_steps=1)
# From 0, a sample of 8 adds 2, of which each later update keeps three quarters.
EIGHTS: Any = [
    (prod(2 / 3 if drawn else 1 / 3 for drawn in draws), {(3, 1): np.dot(draws, [1.125, 1.5, 2])})
    for draws in product((0, 1), repeat=3)
]

SAMPLE_DYNA = Question(
    "extra_sample_dyna",
    "Sample updates in place of expected ones",
    5,
    [
        direct_check("SampleDyna"),
        plan_check(
            "three",
            "A planning step draws one pair, and updates it three times with alpha",
            weight=1.5,
            cases=[
                sample(ends(3, 1, 256, 1), gives={(3, 1): 175}),  # 64, 112, 148, 175
                # Each update raises the next one's target, and the value goes 13, 16.8, 20.41.
                sample(on(1, 1, 17.8, 1), gives={(1, 1): 23.8395}),
                sample(
                    *(on(0, 0, 67.6, 2), ends(3, 1, 256, 1)),  # (0, 0) goes 18, 30, 39
                    gives=[(1 / 2, {(0, 0): 39, (3, 1): 64}), (1 / 2, {(3, 1): 175})],
                ),
            ],
        ),
        plan_check(
            "samples",
            "Each update draws a new outcome, in proportion to its count",
            weight=1.5,
            cases=[sample(*[ends(3, 1, 8, 1)] * 2, ends(3, 1, 0, 1), runs=500, gives=EIGHTS)],
        ),
        counting_check(
            "`updates` counts the direct update and every sample update",
            cases=[counted("SampleDyna", 2, [7, 14, 21, 28])],
        ),
    ],
)


def labeled(*results: tuple[list[int], list[float], list[int]], **inputs: Any) -> Case:
    """Each legal result is the states updated, in any order, the values, and the solved states."""
    return case(
        expected=[(None, (V, updated, solved)) for updated, V, solved in results],
        **{"solved": [], "start": 0, "gamma": 0.8, "runs": 10, **inputs},
    )


def read_labeled(result: Any, case: Case) -> tuple[np.ndarray, str]:
    values, states, labels = as_list(result, "a trial", 3)
    V = as_array(values, (len(case.inputs["V"]),), "V")
    updated = np.sort(read_states(states, case))
    solved = np.sort(read_states(labels, case, "`solved`"))
    words = f"updates of {show(updated)} (sorted), V = {show(V)} and solved = {show(solved)}"
    return np.concatenate([V, [len(updated)], updated, solved]), words


def judge_guarantee(result: Any, case: Case) -> None:
    excess = from_above(result, case)
    solved = as_indices(as_fields(result, "solved")[0], (None,), len(excess), "a solved state")
    if "".join(case.inputs["rows"]).index("S") not in solved:
        raise Wrong(f"the start is still not solved after {case.inputs['trials']:,} trials")
    allowed = case.inputs["tolerance"] / (1 - case.inputs["gamma"])
    for s in solved[excess[solved] > allowed]:
        raise Wrong(f"state {s} is solved, but {excess[s]:.4f} above its optimal value")


#   [ 0 ] -- 0 --> [ 1 ] -- 0 --> [ 2 ] -- +10 --> (end)
CHAIN = [[go(1, 0)], [go(2, 0)], [end(0, 10)]]
#   [ 0 ] -- -1 --> [ 1 ] -- +2 --> [ 2 ] -- 0 --> (end)
TOLLS = [[go(1, -1)], [go(2, 2)], [end(0, 0)]]
#   [ 0 ] -- 0 --> [ 1 ] -- 0 --> [ 1 ], for ever
TRAP = [[go(1, 0)], [go(1, 0)]]
#   [ 0 ] -- a coin --> [ 1 ] or [ 2 ] -- 0 --> [ 3 ] -- +10 --> (end)
JOIN = [[[(0.5, 1, 0, False), (0.5, 2, 0, False)]], [go(3, 0)], [go(3, 0)], [end(0, 10)]]
#   [ 0 ] -- a1, a coin --> [ 1 ] or [ 2 ] -- +10 --> (end)
#     `----- a0 ----------> [ 3 ]
SPLIT = [
    [go(3, 0), [(0.5, 1, 0, False), (0.5, 2, 0, False)]],
    [end(3, 10), end(3, 0)],
    [end(3, 0), end(3, 10)],
    OVER,
]

labeled_check = partial(
    Check,
    driver=labeled_trials,
    judge=partial(judge_tally, read_labeled),
    story=teller("labeled_rtdp_trial"),
    weight=1.5,
)

LABELED_RTDP = Question(
    "extra_labeled_rtdp",
    "Labeled RTDP",
    5,
    [
        labeled_check(
            "stops",
            "A trial stops at a solved state, without a backup",
            cases=[
                labeled(([0], [4, 5, 20], [0, 1]), P=CHAIN, V=[20, 5, 20], solved=[1]),
                labeled(([], [20, 5, 20], [0]), P=CHAIN, V=[20, 5, 20], solved=[0]),
                labeled(([0, 1], [6.4, 8, 10], [0, 1, 2]), P=CHAIN, V=[16, 8, 10], solved=[2]),
            ],
        ),
        labeled_check(
            "labels",
            "A state is solved when all that greedy actions can reach from it has settled",
            weight=2,
            cases=[
                labeled(([0, 1, 1, 2], [16, 8, 10], [2]), P=CHAIN, V=[20, 20, 20]),
                labeled(([0, 1, 1, 2], [0, 8, 10], [2]), P=CHAIN, V=[0, 0, 0]),
                labeled(([0, 1, 1, 2], [15, 2, 0], [2]), P=TOLLS, V=[20, 20, 20]),
                labeled(([0, 1, 2], [16, 16, 10], [0, 1, 2]), P=CHAIN, V=[20, 20, 20], tolerance=8),
                labeled(([0], [8, 10, 10, 5], [0, 1, 2]), P=SPLIT, V=[20, 10, 10, 5], max_steps=1),
                labeled(
                    ([0, 0, 1, 2], [8, 10, 10, 5], []),
                    ([0, 0, 1, 2], [12, 10, 10, 5], []),
                    **{"P": SPLIT, "V": [20, 10, 20, 5], "max_steps": 1},
                ),
                labeled(
                    ([0, 0, 1], [12.8, 16, 20], []),
                    ([0, 0, 1], [16, 16, 20], []),
                    **{"P": CHAIN, "V": [20, 20, 20], "max_steps": 1},
                ),
                # The second visit's test solves state 1, and testing goes on past the first.
                labeled(([0, 1, 1], [0, 0], [0, 1]), P=TRAP, V=[5, 0], max_steps=3),
                # One branch has not settled, and the test still explores all of the other.
                *(
                    labeled(
                        ([0, 0, 1, 2, 3], [6.4, 8, 8, 10], []),
                        ([0, 0, 1, 2, 3], [11.2, 8, 8, 10], []),
                        **{"P": JOIN, "V": V, "max_steps": 1},
                    )
                    for V in ([20, 20, 8, 10], [20, 8, 20, 10])
                ),
            ],
        ),
        learning_check(
            "guarantee",
            "The start gets solved, within tolerance / (1 - gamma) of its optimal value",
            label_lake,
            judge_guarantee,
            tell("trials with tolerance={tolerance} from V = 1, until the start is solved"),
            [on_lake("small_lake", tolerance=1e-3, trials=500)],
            weight=1.5,
        ),
    ],
)
