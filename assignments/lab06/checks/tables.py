"""Scripted steps, judged by the table after each one. Traces are never looked at."""

from itertools import groupby
from typing import Any

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Check, Wrong, case
from rlgrade.checks.reading import as_array, show

from ..drivers.agents import updates

# The last row is what a terminal state might hold. It is not zero, and must be ignored.
Q = [
    [1.0, -2.0, 0.5],
    [3.0, 7.0, -1.0],
    [-4.0, -2.0, -6.0],
    [5.0, 5.0, 5.0],
]
GOES_ON, TERMINATED, TRUNCATED, BOTH = (False, False), (True, False), (False, True), (True, True)

# The arguments of `update`, with the flags as a pair. Then the entries that change, by pair.
Line = tuple[int, int, float, int, int, tuple[bool, bool], dict[tuple[int, int], float]]


def script(agent: str, *lines: Line, Q: list[list[float]] = Q, **settings: Any) -> Case:
    table, tables, steps = np.array(Q), [], []
    for state, action, reward, next_state, next_action, flags, changes in lines:
        steps.append([state, action, float(reward), next_state, next_action, *flags])
        for pair, value in changes.items():
            table[pair] = value
        tables.append(table.copy())
    return case(agent=agent, Q=Q, steps=steps, **settings, expected=tables)


def tell(agent: str, Q: Any, steps: list[list[Any]], **settings: Any) -> str:
    given = ", ".join(f"{key}={value}" for key, value in settings.items())
    calls = []
    for (s, a, r, s2, a2, over, cut), run in groupby(enumerate(steps, 1), lambda pair: pair[1]):
        first, *rest = (k for k, _ in run)
        when = f"{first} to {rest[-1]}" if rest else first
        calls.append(
            f"  {when}. update({s}, {a}, {r}, {s2}, {a2}, terminated={over}, truncated={cut})"
        )
    return "\n".join([f"{agent}({given}) with Q = {show(Q)}", *calls])


def judge(result: Any, case: Case) -> None:
    want = np.array(case.expected)
    got = as_array(result, want.shape, "Q after each update")
    if len(off := np.argwhere(~near(got, want))):
        k, state, action = off[0]
        before = (want[k - 1] if k else np.array(case.inputs["Q"]))[state, action]
        value = want[k, state, action]
        change = (
            f"stay {show(value)}" if before == value else f"go from {show(before)} to {show(value)}"
        )
        raise Wrong(
            f"in update {k + 1}, expected Q[{state}, {action}] to {change}, "
            f"got {show(got[k, state, action])}",
            got,
        )


def scripted(id: str, title: str, cases: list[Case], weight: float = 1.0) -> Check:
    return Check(id, title, updates, judge, tell, cases, weight)


def endings(agent: str, **settings: Any) -> list[Case]:
    """All of the next state's actions are worth 5, so every method agrees on these."""
    # Two rewards, so that a rule which ignores the target cannot fit a known mistake by chance.
    ends = [
        (2.5, GOES_ON, -0.3),
        (2.5, TERMINATED, -1.1),
        (-3.5, TRUNCATED, -1.5),
        (-3.5, BOTH, -2.3),
    ]
    return [
        script(agent, (0, 1, pay, 3, 2, flags, {(0, 1): value}), alpha=0.2, gamma=0.8, **settings)
        for pay, flags, value in ends
    ]
