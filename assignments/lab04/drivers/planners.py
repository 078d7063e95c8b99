"""Tells an agent about scripted steps, touching only `observe`, `Q` and `updates`."""

from collections import Counter
from types import ModuleType
from typing import Any

import numpy as np

Table = list[list[float]]
Step = list[Any]  # the five arguments of `observe`


def set_table(agent: Any, Q: Table) -> None:
    """Write in place, since the agent may hold other references to its table. Else replace it."""
    table = np.array(Q, dtype=float)
    if isinstance(agent.Q, np.ndarray) and agent.Q.shape == table.shape:
        agent.Q[...] = table
    if not np.array_equal(np.float32(agent.Q), np.float32(table)):
        agent.Q = table


def final_tables(
    lab: ModuleType,
    agent: str,
    Q: Table,
    earlier: list[Step],
    step: Step,
    runs: int,
    seed: int,
    one_agent: bool = False,
    **settings: Any,
) -> list[Any]:
    """Each table that some of `runs` new agents end with, and how many do.

    The `earlier` steps fill the model. Setting Q after them wipes out their random planning.
    With `one_agent`, the same agent repeats the last step, which shows draws that repeat too.
    """
    tables, counts = {}, Counter[bytes]()
    for run in range(runs):
        if run == 0 or not one_agent:
            planner = getattr(lab, agent)(len(Q), len(Q[0]), seed=seed + run, **settings)
            for arguments in earlier:
                planner.observe(*arguments)
        set_table(planner, Q)
        planner.observe(*step)
        table = np.array(planner.Q)
        tables[table.tobytes()] = table
        counts[table.tobytes()] += 1
    return [(tables[key], count) for key, count in counts.items()]


def progress(
    lab: ModuleType, agent: str, Q: Table, steps: list[Step], seed: int, **settings: Any
) -> dict[str, list[Any]]:
    """One agent's table and its count of updates, after each step."""
    planner = getattr(lab, agent)(len(Q), len(Q[0]), seed=seed, **settings)
    set_table(planner, Q)
    tables, updates = [], []
    for arguments in steps:
        planner.observe(*arguments)
        tables.append(np.array(planner.Q))
        updates.append(np.array(planner.updates))
    return {"tables": tables, "updates": updates}
