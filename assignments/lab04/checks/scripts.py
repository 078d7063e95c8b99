"""What the checks of `observe` share: how their cases are written, told and judged."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Check, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, show

from ..drivers.planners import Step, Table, final_tables, progress
from .tallies import judge_tally, listing

Changes = dict[tuple[int, int], float]

# The rows' maxima are 2, 9, -2 and 7, and no row is 0 even where an episode ends.
TABLE: Table = [[2, 1, -4], [3, 9, 5], [-6, -2, -8], [7, 0, 4]]
RUNS = 400


def on(state: int, action: int, reward: float, next_state: int) -> Step:
    """A step after which the episode goes on."""
    return [state, action, reward, next_state, False]


def ends(state: int, action: int, reward: float, next_state: int) -> Step:
    return [state, action, reward, next_state, True]


def changed(Q: Any, changes: Changes) -> np.ndarray:
    table = np.array(Q, dtype=float)
    for pair, value in changes.items():
        table[pair] = value
    return table


def describe(table: np.ndarray, before: Any) -> str:
    moved = np.argwhere(~near(table, np.array(before, dtype=float)))
    return ", ".join(f"Q[{s}, {a}] = {show(table[s, a])}" for s, a in moved[:8]) or "no change"


def tell_call(step: Step) -> str:
    return "observe(state={}, action={}, reward={}, next_state={}, terminated={})".format(*step)


def tell_agent(agent: str, Q: Table, settings: dict[str, Any]) -> str:
    options = "".join(f", {name}={value}" for name, value in settings.items())
    return f"{agent}({len(Q)}, {len(Q[0])}{options})"


def plan(
    agent: str,
    *steps: Step,
    gives: Changes | list[tuple[float, Changes]],
    Q: Table = TABLE,
    **settings: Any,
) -> Case:
    """The last step starts from `Q`, and `gives` these changes, or each with its chance."""
    results = [(1.0, gives)] if isinstance(gives, dict) else gives
    return case(
        agent=agent,
        Q=Q,
        earlier=steps[:-1],
        step=steps[-1],
        expected=[(chance, changed(Q, changes)) for chance, changes in results],
        **{"runs": RUNS if len(results) > 1 else 5, "alpha": 0.25, "gamma": 0.8, **settings},
    )


def tell_plan(
    agent: str,
    Q: Table,
    earlier: list[Step],
    step: Step,
    runs: int,
    one_agent: bool = False,
    **settings: Any,
) -> str:
    calls = [*map(tell_call, earlier), f"Q is set to {Q}", tell_call(step)]
    if one_agent:
        calls.append(f"and the last two lines {runs} times in all, on this one agent")
    return tell_agent(agent, Q, settings) + listing(calls, 12)


def read_table(result: Any, case: Case) -> tuple[np.ndarray, str]:
    table = as_array(result, np.shape(case.inputs["Q"]), "Q")
    return table.ravel(), describe(table, case.inputs["Q"])


plan_check = partial(
    Check, driver=final_tables, judge=partial(judge_tally, read_table), story=tell_plan
)


def tell_script(agent: str, Q: Table, steps: list[Step], **settings: Any) -> str:
    table = f"Q set to {Q}" if np.any(Q) else "Q all 0"
    calls = [f"{number}. {tell_call(step)}" for number, step in enumerate(steps, 1)]
    return f"{tell_agent(agent, Q, settings)}, with {table}{listing(calls, 20)}"


def judge_tables(result: Any, case: Case) -> None:
    """`expected` holds the table after each step."""
    want = np.array(case.expected)
    got = as_array(as_fields(result, "tables")[0], want.shape, "Q after each step")
    for at in np.flatnonzero(~near(got, want).all(axis=(1, 2))):
        before = want[at - 1] if at else case.inputs["Q"]
        raise Wrong(
            f"from call {at + 1}, expected {describe(want[at], before)}, "
            f"got {describe(got[at], before)}",
            got,
        )


def judge_updates(result: Any, case: Case) -> None:
    got = as_array(as_fields(result, "updates")[0], (len(case.expected),), "`updates`")
    if got.tolist() != case.expected:
        raise Wrong(f"expected `updates` = {case.expected} after the calls, got {show(got)}", got)


script_check = partial(Check, driver=progress, judge=judge_tables, story=tell_script)
counting_check = partial(script_check, "updates", judge=judge_updates)


def counted(agent: str, planning_steps: int, expected: list[int]) -> Case:
    """The last step changes nothing in a direct update, which counts all the same."""
    steps = [on(0, 1, 2, 1), ends(1, 2, -3, 2), on(0, 1, 5, 2), ends(3, 2, 4, 0)]
    return case(agent=agent, Q=TABLE, steps=steps, planning_steps=planning_steps, expected=expected)
