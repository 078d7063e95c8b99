"""Double Q-learning, whose coin makes every update one of two."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.model import Wrong

from .agents import tally
from .tables import Alpha, Step, Table, build, fill, holds, require_unchanged, snapshot

TOSSES = 40  # a fair coin shows one side only, in this many, twice in 10^12


def both(lab: ModuleType, Q: Table, Q2: Table, **settings: Any) -> Any:
    agent = build(lab.DoubleQLearning, Q, **settings)
    fill(agent, Q=Q, Q2=Q2)
    return agent


def changes(agent: Any, Q: Table, Q2: Table, step: Step) -> list[Any]:
    """Set the tables, update once, and list what changed as [table, state, action, value]."""
    fill(agent, Q=Q, Q2=Q2)
    agent.update(*step)
    after = np.array([agent.Q, agent.Q2], dtype=float)
    moved = [~np.isclose(tables, [Q, Q2], rtol=1e-6) for tables in (after, after[::-1])]
    if moved[1].sum() < moved[0].sum():  # the coin was tossed by swapping the tables' names
        after, moved = after[::-1], moved[::-1]
    return [[*at, after[tuple(at)]] for at in np.argwhere(moved[0]).tolist()]


def outcomes(lab: ModuleType, Q: Table, Q2: Table, step: Step, seed: int, **settings: Any) -> Any:
    """The different things that one update does."""
    agent = both(lab, Q, Q2, seed=seed, **settings)
    seen = {repr(found): found for found in (changes(agent, Q, Q2, step) for _ in range(TOSSES))}
    return sorted(seen.values())


def history(
    lab: ModuleType, pairs: list[list[int]], rounds: int, alpha: Alpha, terminated: bool, seed: int
) -> list[list[float]]:
    """For each update of these pairs in turn: which table moved, and what share of the way.

    Every step leads to state 2, which is worth nothing, so its target is its reward.
    """
    marks = np.zeros((2, 4, 3))
    marks[1, 3] = 1  # tells the tables apart, should their names swap
    agent = both(lab, *marks.tolist(), alpha=alpha, gamma=0.9, seed=seed)

    def read(state: int, action: int) -> list[float]:
        tables = (agent.Q2, agent.Q) if agent.Q[3][0] else (agent.Q, agent.Q2)
        return [float(table[state][action]) for table in tables]

    moves = []
    for state, action in pairs * rounds:
        before = read(state, action)
        reward = min(before) - 4 if sum(before) > 0 else max(before) + 4
        agent.update(state, action, reward, 2, 1, terminated, False)
        after = read(state, action)
        moved = [table for table in (0, 1) if after[table] != before[table]]
        if len(moved) != 1:
            raise Wrong(f"an update should change one table, but one of these changed {len(moved)}")
        (table,) = moved
        moves.append([table, (after[table] - before[table]) / (reward - before[table])])
    return moves


def values(lab: ModuleType, Q: Table, Q2: Table, state: int, seed: int) -> Any:
    new = lab.DoubleQLearning(len(Q), len(Q[0]), seed=seed)
    if np.shares_memory(new.Q, new.Q2):
        raise Wrong("Q and Q2 are two names for one array", "one array")
    if not holds(new.Q2, np.zeros(np.shape(Q))):
        raise Wrong(f"a new agent's Q2 should be zeros of shape {np.shape(Q)}")

    agent = both(lab, Q, Q2, epsilon=0.0, seed=seed)
    result = snapshot(agent.values(state))
    require_unchanged([agent.Q, agent.Q2], [Q, Q2], "values")
    # The inherited `act` belongs to another question.
    overridden = "act" in vars(lab.DoubleQLearning)
    if overridden and tally(agent, state, len(Q[0]), TOSSES)[int(result.argmax())] < TOSSES:
        raise Wrong("with epsilon=0, this agent's `act` does not follow its `values`")
    return result
