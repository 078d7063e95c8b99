"""Double Q-learning. Each update has two legal results, one for each side of the coin."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.judges import near, require_frequencies
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_indices, as_list, show

from ..drivers.double import history, outcomes, values
from ..drivers.tables import Step, schedule
from .updates import Q_STAR, TABLES, fixed_point, repeated, step, tell_alpha, tell_script

# In states 1 and 2, each table and their sum prefer three different actions.
Q = [[1, 0, -1], [6, 7, 1], [-3, -9, -4]]
Q2 = [[2, -1, 0.5], [5, 2, 6], [-8, -1, -2]]


def either(one: Step, in_q: float, in_q2: float, alpha: float = 0.25) -> Case:
    return case(Q=Q, Q2=Q2, step=one, alpha=alpha, gamma=0.8, expected=[in_q, in_q2])


def judge_outcomes(result: Any, case: Case) -> None:
    state, action = case.inputs["step"][:2]
    legal = [[table, state, action, value] for table, value in enumerate(case.expected)]
    seen = [as_array(one, (None, 4), "the changes") for one in as_list(result, "the updates")]
    for changes in seen or [np.zeros((0, 4))]:
        if len(changes) != 1 or not near(changes[0], legal).all(axis=1).any():
            options = " or ".join(map(tell_change, legal))
            found = " and ".join(map(tell_change, changes[:4])) or "no change"
            raise Wrong(f"expected one change, {options}\ngot {found}", seen)


def tell_change(change: Any) -> str:
    table, state, action, value = change
    return f"{TABLES[bool(table)]}[{state:g}, {action:g}] = {show(value)}"


def read_history(result: Any, case: Case) -> tuple[np.ndarray, np.ndarray]:
    moves = as_array(result, (len(case.inputs["pairs"]) * case.inputs["rounds"], 2), "the updates")
    return as_indices(moves[:, 0], (None,), 2, "the table"), moves[:, 1]


def tell_history(pairs: list[list[int]], rounds: int, alpha: Any, terminated: bool) -> str:
    return (
        f"{len(pairs) * rounds:,} updates of {' and '.join(str(tuple(pair)) for pair in pairs)}"
        f"\nwith terminated={terminated} and alpha={tell_alpha(alpha)}"
    )


def judge_coin(result: Any, case: Case) -> None:
    tables, _ = read_history(result, case)
    if tables.min() == tables.max():
        raise Wrong(f"expected either table half of the time, got only {TABLES[tables[0]]}", "one")
    if np.diff(tables).all():
        raise Wrong("expected a coin to pick the table, but Q and Q2 took turns", "turns")
    require_frequencies(np.bincount(tables), [0.5] * 2, len(tables), "updates of Q and Q2")
    twos = np.bincount(2 * tables[::2] + tables[1::2], minlength=4)
    require_frequencies(twos, [0.25] * 4, len(tables) // 2, "the four results of two tosses")


def judge_counts(result: Any, case: Case) -> None:
    tables, rates = read_history(result, case)
    pairs = list(map(tuple, case.inputs["pairs"])) * case.inputs["rounds"]
    alpha: Any = schedule(case.inputs["alpha"])
    own = occurrences(list(zip(tables, pairs, strict=True)))
    for at in np.flatnonzero(~near(rates, alpha(own), 1e-4)):
        faults = {"shared": occurrences(pairs), "from 0": own - 1, "from 2": own + 1}
        fits = [word for word, n in faults.items() if near(rates, alpha(n), 1e-4).all()]
        raise Wrong(
            f"call {at + 1} was update number {own[at]} of {TABLES[tables[at]]}{list(pairs[at])}: "
            f"expected the step size {show(alpha(own[at]))}, got {show(rates[at])}",
            fits[0] if fits else None,
        )


def occurrences(items: list[Any]) -> np.ndarray:
    """For each item, which of its kind it is: first, second, ..."""
    return np.array([Counter(items[: at + 1])[item] for at, item in enumerate(items)])


def judge_values(result: Any, case: Case) -> None:
    total = np.array(case.expected)
    got = as_array(result, total.shape, "values(state)")
    if not (near(got, total).all() or near(got, total / 2).all()):
        raise Wrong(f"expected {show(total)} or half of that, got {show(got)}", got)


def tell_values(Q: Any, Q2: Any, state: int) -> str:
    return f"values({state}) with Q[{state}]={show(Q[state])} and Q2[{state}]={show(Q2[state])}"


def tell_either(step: Step, Q: Any, Q2: Any, **settings: Any) -> str:
    return f"{tell_script([step], **settings)},\n     Q={show(Q)}\n and Q2={show(Q2)}"


update_check = partial(Check, driver=outcomes, judge=judge_outcomes, story=tell_either, weight=2)

DOUBLE_Q = Question(
    "double_q",
    "Double Q-learning",
    8,
    [
        Check(
            "values",
            "There are two tables, and the agent follows their sum",
            values,
            judge_values,
            tell_values,
            [
                case(Q=Q, Q2=Q2, state=1, expected=[11, 9, 7]),
                case(Q=Q, Q2=Q2, state=2, expected=[-11, -10, -6]),
            ],
        ),
        update_check(
            "target",
            "One table selects the next action, and the other evaluates it",
            cases=[
                either(step(0, 1, 2, 1, 0), 0.9, -0.05),
                either(step(1, 2, -3, 2, 0), -1.6, 1.95),
                either(step(1, 0, 1, 1, 0), 5.15, 4.2),
                either(step(2, 1, 1, 0, 1), -6.1, -0.3),
                either(step(0, 1, 2, 1, 0), 3.6, 2.8, alpha=1),
            ],
        ),
        update_check(
            "endings",
            "Termination ends the bootstrapping, and truncation does not",
            cases=[
                either(step(0, 1, 2, 1, 0, "terminated"), 0.5, -0.25),
                either(step(0, 1, 2, 1, 0, "truncated"), 0.9, -0.05),
                either(step(1, 2, -3, 2, 2, "both"), 0, 3.75),
                either(step(2, 1, 1, 0, 1, "truncated"), -6.1, -0.3),
            ],
        ),
        Check(
            "coin",
            "A fair coin picks the table, on terminal steps too",
            history,
            judge_coin,
            tell_history,
            [case(pairs=[(0, 1)], rounds=1600, alpha=0.25, terminated=t) for t in (False, True)],
        ),
        Check(
            "counts",
            "Each table counts its own updates of each pair",
            history,
            judge_counts,
            tell_history,
            [
                case(pairs=[(0, 1)], rounds=40, alpha=[0.6, 1], terminated=False),
                case(pairs=[(0, 1), (0, 2), (1, 1)], rounds=14, alpha=[3, 4], terminated=True),
            ],
        ),
        fixed_point(
            "On a tiny MDP, both tables settle at the optimal values",
            [repeated("DoubleQLearning", Q_STAR, rounds=150)],
        ),
    ],
)
