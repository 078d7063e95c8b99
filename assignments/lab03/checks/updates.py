"""What the checks of `update` share: scripted steps, their stories, and tables to compare."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.loops import UPDATE
from rlgrade.checks.model import Case, Check, Wrong, case
from rlgrade.checks.reading import as_array, show

from ..drivers.agents import settle
from ..drivers.tables import Alpha, Step, Table

Changes = dict[tuple[int, int], float]
SHOWN = 8  # the most steps that a story lists
TABLES = ["Q", "Q2"]


def step(
    state: int, action: int, reward: float, next_state: int, next_action: int, end: str = ""
) -> Step:
    """A whole reward stays an int, as it is on Gymnasium's cliff and in its taxi."""
    flags = [end in ("terminated", "both"), end in ("truncated", "both")]
    return [state, action, reward, next_state, next_action, *flags]


def script(Q: Table, *steps: tuple[Step, Changes], **settings: Any) -> Case:
    """Each step comes with the entries of Q that it should change, and their new values."""
    table, tables = np.array(Q, dtype=float), []
    for _, changes in steps:
        for pair, value in changes.items():
            table[pair] = value
        tables.append(table.copy())
    return case(Q=Q, steps=[step for step, _ in steps], expected=tables, **settings)


def tell_alpha(alpha: Alpha) -> str:
    return f"lambda n: {alpha[0]} / (n + {alpha[1]})" if isinstance(alpha, list) else str(alpha)


def tell_settings(**settings: Any) -> str:
    words = {"alpha": tell_alpha}
    return ", ".join(f"{name}={words.get(name, show)(value)}" for name, value in settings.items())


def tell_steps(steps: list[Step]) -> str:
    if len(steps) == 1:
        named = [f"{name}={value}" for name, value in zip(UPDATE, steps[0], strict=True)]
        return f"update({', '.join(named[:5])},\n       {', '.join(named[5:])})"
    calls = [f"{number:3}. update{tuple(step)}" for number, step in enumerate(steps[:SHOWN], 1)]
    more = [f"     and {len(steps) - SHOWN} more"] * (len(steps) > SHOWN)
    return "\n".join([f"     update({', '.join(UPDATE)})", *calls, *more])


def tell_script(
    steps: list[Step], agent: str = "", worth: Any = None, other: Any = None, **settings: Any
) -> str:
    story = f"{tell_steps(steps)}\nwith {tell_settings(**settings)}"
    if worth is not None:
        story += f"\nin a subclass whose next_value is {', then '.join(map(show, np.ravel(worth)))}"
    if other is not None:
        story += f"\nwhile another {agent} agent gets update{tuple(other)}"
    return story


def judge_script(result: Any, case: Case) -> None:
    """The table is right after every step. The first that is wrong is the one to show."""
    want = np.array([case.inputs["Q"], *case.expected])
    got = as_array(result, want[1:].shape, "Q, after each update,")
    for at, state, action in np.argwhere(~near(got, want[1:])):
        before, after = want[at : at + 2, state, action]
        when = f"after call {at + 1}, " if len(got) > 1 else ""
        should = f"= {show(after)}" if after != before else f"to stay {show(after)}"
        found = show(got[at, state, action])
        raise Wrong(f"{when}expected Q[{state}, {action}] {should}, got {found}", got)


# A tiny MDP, where gamma is 0.8. Each arrow shows the action and its reward.
#
#              a0: +1            a1: -1            a1: +5
#     (end) <--------- [ 0 ] ------------> [ 1 ] ---------> (end)
#                            <------------
#                                a0: -2
#
# The next actions are those of a policy that goes round the loop for ever.
ROUND = [
    step(0, 0, 1, 2, 0, "terminated"),
    step(0, 1, -1, 1, 0),
    step(1, 0, -2, 0, 1),
    step(1, 1, 5, 2, 0, "terminated"),
]
Q_STAR: Table = [[1, 3], [0.4, 5], [0, 0]]


def repeated(agent: str, expected: Table, steps: list[Step] = ROUND, rounds: int = 100) -> Case:
    settings = {"alpha": 0.6, "gamma": 0.8, "epsilon": 0.2}
    shape = np.shape(expected)
    return case(agent=agent, shape=shape, steps=steps, rounds=rounds, expected=expected, **settings)


def tell_repeated(agent: str, shape: Any, steps: list[Step], rounds: int, **settings: Any) -> str:
    return (
        f"A new {agent} with {tell_settings(**settings)} is fed these steps {rounds} times:\n"
        + tell_steps(steps)
    )


def judge_settled(result: Any, case: Case) -> None:
    """It gives no symptom: many faults, here and elsewhere, end at the same wrong table."""
    want = np.array(case.expected)
    shape = (2, *want.shape) if case.inputs["agent"] == "DoubleQLearning" else want.shape
    got = as_array(result, shape, "Q").reshape(-1, *want.shape)
    for table, state, action in np.argwhere(~near(got, want, 1e-3)):
        raise Wrong(
            f"expected {TABLES[table]}[{state}, {action}] to settle at "
            f"{show(want[state, action], 4)}, got {show(got[table, state, action], 4)}"
        )


def fixed_point(title: str, cases: list[Case], needs: Sequence[str] = ()) -> Check:
    return Check("fixed_point", title, settle, judge_settled, tell_repeated, cases, needs=needs)
