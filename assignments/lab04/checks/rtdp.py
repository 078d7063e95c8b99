"""Real-time dynamic programming, with gamma = 0.8. worlds.py draws the shared models."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_indices, as_list, show

from ..drivers.models import seeded_trials, trials
from .tallies import judge_tally
from .worlds import COINS, DROP_OFF, OVER, RING, ROAD, end, go, teller


def trial(*results: tuple[float | None, list[int], list[float]], **inputs: Any) -> Case:
    """Each result is a chance, the states that the trial updates, and the values that it leaves."""
    return case(
        expected=[(chance, (V, states)) for chance, states, V in results],
        **{"start": 0, "gamma": 0.8, "runs": 500 if len(results) > 1 else 20, **inputs},
    )


def read_states(states: Any, case: Case, what: str = "the list of updated states") -> np.ndarray:
    return as_indices(states, (None,), len(case.inputs["P"]), what)


def read_trial(result: Any, case: Case) -> tuple[np.ndarray, str]:
    values, states = as_list(result, "a trial", 2)
    V, updated = as_array(values, (len(case.inputs["V"]),), "V"), read_states(states, case)
    length = f" ({len(updated):,} in all)" * (len(updated) > 12)
    numbers = np.concatenate([V, [len(updated)], updated])
    return numbers, f"updates of {show(updated)}{length} and V = {show(V)}"


def judge_seeding(result: Any, case: Case) -> None:
    first, again, other = (read_states(states, case) for states in as_list(result, "trials", 3))
    if not np.array_equal(first, again):
        message = f"two generators with one seed gave {show(first)} and then {show(again)}"
        raise Wrong(message, "not repeatable")
    if np.array_equal(first, other):
        # Only a trial that does wander has surely drawn from a generator of its own.
        wanders = len(set(zip(first, first[1:], strict=False))) > len(case.inputs["P"])
        message = f"generators with different seeds both gave {show(first)}"
        raise Wrong(message, "own seed" if wanders else None)


# Only a1 is worth taking. It ends the episode one time in ten, though in a state that has moves.
#
#   [ 0 ] -- a1, 0.7: +1 --> [ 1 ] -- +5 --> (end)
#     `----- a1, 0.2: +2 --> [ 2 ] -- +10 --> (end)
FORK = [
    [end(3, -9), [(0.2, 2, 2, False), (0.7, 1, 1, False), (0.1, 1, 3, True)]],
    [end(3, 5), end(3, 0)],
    [end(3, 0), end(3, 10)],
    OVER,
]
# Staying in state 0 is greedy while V[0] is 10, and leaving is once it is 8.
LINGER = [[go(0, 0), end(1, 7)], [end(1, 0), end(1, 0)]]
# Each step pays 1, and three of its four outcomes are the same, as beside a lake's edge.
EDGE = [[[(0.25, 0, 1, False)] * 3 + [(0.25, 0, 1, True)]]]
# Each step tosses a coin for the next state.
TOSS = [[[(0.5, 0, 0, False), (0.5, 1, 0, False)]]] * 2

trial_check = partial(
    Check, driver=trials, judge=partial(judge_tally, read_trial), story=teller("rtdp_trial")
)

RTDP = Question(
    "rtdp",
    "Real-time dynamic programming",
    9,
    [
        trial_check(
            "backup",
            "A trial gives its state a full backup, in V itself",
            weight=2,
            cases=[
                trial((1, [2], [1, 5, 10, 0]), P=ROAD, V=[1, 5, 7, 0], start=2),
                trial((1, [1], [1, -3, -4, 0]), P=ROAD, V=[1, 5, -4, 0], start=1),
                trial((1, [1], [1, 5, 0, 0]), P=COINS, V=[1, 9, 0, 0], start=1),
                trial((1, [0], [6, 5, 0, 0]), P=DROP_OFF, V=[2, 5, 0, 0]),
                trial((1, [0], [18]), P=[[go(0, 1), go(0, 2)]], V=[20], max_steps=1),
            ],
        ),
        trial_check(
            "greedy",
            "It follows greedy actions until the episode ends, and lists each state on the way",
            weight=2.5,
            cases=[
                trial((1, [0, 1, 2], [3, 3.6, 10, 0]), P=ROAD, V=[1, 5, 7, 0]),
                trial((1, [0], [2, 3, 7, 0]), P=ROAD, V=[9, 3, 7, 0]),
                trial((1, [0, 1], [9, 5, 0, 0]), P=DROP_OFF, V=[2, 10, 0, 0]),
                trial((1, [1, 2], [1, -2, 10, 0]), P=ROAD, V=[1, 5, 0, 0], start=1),
                # Values that are merely close do not tie: a1 wins by 0.0004.
                trial((1, [0, 1], [6.0004, 5, 0, 0]), P=DROP_OFF, V=[2, 6.2505, 0, 0]),
                trial((None, [0], [8, 0]), (None, [0, 0], [7, 0]), P=LINGER, V=[10, 0], runs=20),
            ],
        ),
        trial_check(
            "outcomes",
            "The next state is drawn by its probability, while the backup weighs all outcomes",
            weight=2,
            cases=[
                trial(
                    (0.7, [0, 1], [10.2, 5, 20, 0]),
                    (0.2, [0, 2], [10.2, 10, 10, 0]),
                    (0.1, [0], [10.2, 10, 20, 0]),
                    P=FORK,
                    V=[30, 10, 20, 0],
                ),
                trial((1, [0, 1], [13, 5, 0, 0]), P=COINS, V=[1, 10, 0, 0]),
                trial(
                    (4 / 16, [0], [1]),
                    (3 / 16, [0, 0], [1.6]),
                    (9 / 16, [0, 0, 0], [1.96]),
                    P=EDGE,
                    V=[0],
                    max_steps=3,
                ),
            ],
        ),
        trial_check(
            "limit",
            "A trial stops after `max_steps` updates, and a repeated state is listed each time",
            weight=1.5,
            cases=[
                trial((1, [0], [15, 20]), P=RING, V=[0, 20], max_steps=1),
                trial((1, [0, 1, 0], [6.2, 9]), P=RING, V=[0, 20], max_steps=3),
                trial((1, [0] * 2000, [5]), P=[[go(0, 1)]], V=[9], runs=1),
            ],
        ),
        Check(
            "generator",
            "Outcomes are drawn with `rng`",
            seeded_trials,
            judge_seeding,
            teller("rtdp_trial"),
            [case(P=TOSS, max_steps=80)],
        ),
    ],
)
