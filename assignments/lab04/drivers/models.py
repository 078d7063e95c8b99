"""The functions that are given a model."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong

Rows = list[list[list[Any]]]  # P as nested lists

# Kept alive, so that a cache by `id(P)` never takes one model for another.
_lent: list[Any] = []


def as_table(P: Rows) -> dict[int, Any]:
    return {
        state: {action: list(map(tuple, outcomes)) for action, outcomes in enumerate(actions)}
        for state, actions in enumerate(P)
    }


@contextmanager
def lent(P: Rows) -> Iterator[dict[int, Any]]:
    """The model in Gymnasium's form, which must come back as it was."""
    _lent.append(model := as_table(P))
    yield model
    if model != as_table(P):
        raise Wrong("your code changed P, which belongs to the environment", "changed P")


def greedy(lab: ModuleType, P: Rows, Q: Any, starts: list[int], **options: int) -> Any:
    table = np.array(Q, dtype=float)
    with lent(P) as model:
        result = lab.greedy_return(model, table, list(starts), **options)
    if not np.array_equal(table, Q):
        raise Wrong("`greedy_return` changed Q, which it should only read", "changed Q")
    return result


def evaluated(lab: ModuleType, P: Rows, policy: list[int], gamma: float) -> Any:
    with lent(P) as model:
        return lab.policy_value(model, np.array(policy), gamma)


def bounded(lab: ModuleType, desc: list[str], gamma: float) -> Any:
    return lab.optimistic_bound(desc, gamma)


def swept(lab: ModuleType, P: Rows, V: list[float], states: list[int], gamma: float) -> Any:
    values = np.array(V, dtype=float)
    with lent(P) as model:
        lab.sweep(model, values, states, gamma)
    return values


def tally(trial: Callable[[], Any], runs: int) -> list[Any]:
    """Each result that occurs, and how often."""
    results = [plain(trial()) for _ in range(runs)]
    examples = {repr(result): result for result in results}
    return [(examples[key], count) for key, count in Counter(map(repr, results)).items()]


def trials(
    lab: ModuleType, P: Rows, V: Any, start: int, gamma: float, runs: int, seed: int, **options: int
) -> list[Any]:
    """The values and the list that each trial leaves, if all begin with the same values."""
    rng = np.random.default_rng(seed)

    def trial() -> Any:
        values = np.array(V, dtype=float)
        return values, lab.rtdp_trial(model, values, start, gamma, rng, **options)

    with lent(P) as model:
        return tally(trial, runs)


def seeded_trials(lab: ModuleType, P: Rows, max_steps: int, seed: int) -> list[Any]:
    """Two trials with generators of one seed, and a third with another."""
    with lent(P) as model:
        return [
            plain(lab.rtdp_trial(model, np.ones(len(P)), 0, 0.8, rng, max_steps))
            for rng in map(np.random.default_rng, (seed, seed, seed + 1))
        ]


def labeled_trials(
    lab: ModuleType,
    P: Rows,
    V: Any,
    solved: list[int],
    start: int,
    gamma: float,
    runs: int,
    seed: int,
    **options: float,
) -> list[Any]:
    rng = np.random.default_rng(seed)

    def trial() -> Any:
        values, labels = np.array(V, dtype=float), set(solved)
        updated = lab.labeled_rtdp_trial(model, values, labels, start, gamma, rng, **options)
        return values, updated, labels

    with lent(P) as model:
        return tally(trial, runs)
