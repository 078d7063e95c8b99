"""The step size, and the update that SARSA, Expected SARSA and Q-learning share."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, show

from ..drivers.agents import step_sizes, td_updates
from .updates import SHOWN, judge_script, script, step, tell_alpha, tell_script


def tell_rates(alpha: Any, pairs: list[list[int]]) -> str:
    calls = [f"step_size{tuple(pair)}" for pair in pairs[:SHOWN]] + ["..."] * (len(pairs) > SHOWN)
    return f"{', '.join(calls)}\nwith alpha={tell_alpha(alpha)}"


def judge_rates(result: Any, case: Case) -> None:
    got = as_array(result, np.shape(case.expected), "the step sizes")
    for at in np.flatnonzero(~near(got, case.expected)):
        call = f"call {at + 1}, step_size{tuple(case.inputs['pairs'][at])},"
        raise Wrong(f"expected {call} to give {show(case.expected[at])}, got {show(got[at])}", got)


rate_check = partial(Check, driver=step_sizes, judge=judge_rates, story=tell_rates)

STEP_SIZE = Question(
    "step_size",
    "Count updates and choose their step size",
    4,
    [
        rate_check(
            "number",
            "An alpha that is a number is the step size, every time",
            cases=[
                case(alpha=0.3, pairs=[(0, 1)] * 3, expected=[0.3, 0.3, 0.3]),
                case(alpha=1, pairs=[(1, 0)] * 2, expected=[1, 1]),
            ],
        ),
        rate_check(
            "function",
            "An alpha that is a function is called with n = 1, 2, 3, ...",
            weight=2,
            cases=[
                case(alpha=[0.6, 1], pairs=[(0, 1)] * 4, expected=[0.3, 0.2, 0.15, 0.12]),
                case(alpha=[3, 3], pairs=[(2, 0)] * 3, expected=[0.75, 0.6, 0.5]),
                case(alpha=[0.0012, 1], pairs=[(1, 1)] * 2, expected=[0.0006, 0.0004]),
                case(alpha=[1, 1], pairs=[(0, 0)] * 300, expected=1 / np.arange(2, 302)),
            ],
        ),
        rate_check(
            "pairs",
            "Each pair of a state and an action has its own count",
            cases=[
                case(
                    alpha=[0.6, 1],
                    pairs=[(0, 1), (0, 2), (1, 1), (0, 1), (1, 0), (0, 2), (0, 1)],
                    expected=[0.3, 0.3, 0.3, 0.2, 0.3, 0.2, 0.15],
                ),
                case(alpha=[0.6, 1], pairs=[(1, 11), (11, 1), (2, 1)], expected=[0.3, 0.3, 0.3]),
                case(alpha=[0.6, 1], pairs=list(np.ndindex(2, 5)), expected=[0.3] * 10),
                case(alpha=[0.6, 1], pairs=list(np.ndindex(5, 2)), expected=[0.3] * 10),
            ],
        ),
    ],
)

# No entry of Q equals the next value, so an update that reads Q in its place shows.
td = partial(script, [[2, 1, -4], [3, 9, 5], [-6, -2, -8]], alpha=0.25, gamma=0.8)
td_check = partial(Check, driver=td_updates, judge=judge_script, story=tell_script)

TD_UPDATE = Question(
    "td_update",
    "Move an estimate toward its TD target",
    8,
    [
        td_check(
            "target",
            "The target is the reward plus the discounted next value",
            weight=3,
            cases=[
                td((step(0, 1, 2, 1, 2), {(0, 1): 2.65}), worth=7),
                td((step(1, 2, -3, 2, 1), {(1, 2): 2}), worth=-5),
                td((step(2, 1, 0, 0, 0), {(2, 1): -0.7}), worth=4),
                td((step(0, 0, 1.5, 0, 1), {(0, 0): 3.075}), worth=6),
                td((step(2, 0, -100, 1, 1), {(2, 0): -59.5}), worth=-150),
                td((step(0, 1, 2, 1, 2), {(0, 1): 1.25}), worth=7, gamma=0.0),
            ],
        ),
        td_check(
            "terminated",
            "After termination the target is the reward alone",
            weight=2,
            cases=[
                td((step(0, 1, 2, 1, 2, "terminated"), {(0, 1): 1.25}), worth=7),
                td((step(1, 2, -3, 2, 1, "both"), {(1, 2): 3}), worth=-5),
            ],
        ),
        td_check(
            "truncated",
            "A time limit is not the end of the task",
            weight=2,
            cases=[
                td((step(0, 1, 2, 1, 2, "truncated"), {(0, 1): 2.65}), worth=7),
                td((step(1, 2, -3, 2, 1, "truncated"), {(1, 2): 2}), worth=-5),
                td((step(1, 2, -3, 2, 1), {(1, 2): 2}), worth=-5),  # is the flag to blame?
                td(  # One episode ends in state 1, and the next is only cut off there.
                    (step(0, 0, 2, 1, 2, "terminated"), {}),
                    (step(0, 1, 2, 1, 2, "truncated"), {(0, 1): 2.65}),
                    worth=[0, 7],
                ),
            ],
        ),
        td_check(
            "rate",
            "Each update takes its rate from one call of `step_size`",
            needs=["step_size"],
            cases=[
                td(
                    (step(0, 1, 6, 1, 2), {(0, 1): 2.5}),  # n = 1: 0.3 of the way to 6
                    (step(0, 1, 6, 2, 1), {(0, 1): 3.2}),  # n = 2: 0.2
                    (step(0, 2, 6, 1, 2), {(0, 2): -1}),  # n = 1 for this pair
                    (step(0, 1, 1.2, 1, 2, "terminated"), {(0, 1): 2.9}),  # n = 3: 0.15
                    (step(0, 1, 7.9, 1, 2), {(0, 1): 3.5}),  # n = 4: 0.12
                    alpha=[0.6, 1],
                    worth=0,  # so that a wrong target costs nothing here
                ),
                td(
                    (step(1, 0, 3, 0, 1), {}),  # n = 1, though there is no error to correct
                    (step(1, 0, 8, 0, 1), {(1, 0): 4}),  # n = 2: 0.2
                    alpha=[0.6, 1],
                    worth=0,
                ),
            ],
        ),
    ],
)
