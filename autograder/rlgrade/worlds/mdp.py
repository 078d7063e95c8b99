"""A finite Markov decision process, held as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

Transition = tuple[float, int, float, bool]  # probability, next state, reward, terminated
Table = dict[int, dict[int, list[Transition]]]


@dataclass(frozen=True, eq=False)
class MDP:
    """The first four arrays are indexed [state, action, outcome], padded with probability 0."""

    prob: np.ndarray
    successor: np.ndarray
    reward: np.ndarray
    terminated: np.ndarray
    start: np.ndarray  # the chance of starting in each state
    # What an agent observes in each state: the state itself, unless two must look alike.
    seen: np.ndarray
    grid: Sequence[str] = ()  # if the states are cells, row by row: a letter for each
    arrows: str = ""  # and an arrow for each action

    @classmethod
    def from_P(cls, P: Any, start: Any = 0, *, grid: Sequence[str] = (), arrows: str = "") -> MDP:
        """From Gymnasium's `P[state][action] = [(prob, next, reward, terminated), ...]`.

        Lists serve as well as dicts. `start` is a state, or a chance for each state.
        """
        n_states, n_actions = len(P), len(P[0])
        pairs = [P[state][action] for state in range(n_states) for action in range(n_actions)]
        width = max(map(len, pairs))
        padded = [[*pair, *[(0, 0, 0, True)] * (width - len(pair))] for pair in pairs]
        table = np.array(padded, float).reshape(n_states, n_actions, width, 4)
        prob, successor, reward, terminated = np.moveaxis(table, 3, 0).copy()
        states = np.arange(n_states)
        start = np.asarray(start if np.ndim(start) else states == start, float)
        for chances in (prob, start):
            if chances.min() < 0 or np.abs(chances.sum(axis=-1) - 1).max() > 1e-9:
                raise ValueError("the chances of the starts, and of a pair's outcomes, sum to 1")
        if start.shape != states.shape or not 0 <= successor.min() <= successor.max() < n_states:
            raise ValueError(f"the starts and next states must be among the {n_states} states")
        ends = terminated.astype(bool)
        return cls(prob, successor.astype(int), reward, ends, start, states, tuple(grid), arrows)

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[Any]], start: Any = 0, n_states: int = 0) -> MDP:
        """From rows of (state, action, prob, next, reward, terminated).

        A pair without a row ends the episode and pays nothing, as in a terminal state.
        """
        listed: dict[tuple[int, int], list[Any]] = {}
        for state, action, *outcome in rows:
            listed.setdefault((state, action), []).append(outcome)
            n_states = max(n_states, state + 1, outcome[1] + 1)
        actions = range(max(action for _, action in listed) + 1)
        P = [[listed.get((s, a), [(1, s, 0, True)]) for a in actions] for s in range(n_states)]
        return cls.from_P(P, start)

    @property
    def n_states(self) -> int:
        return self.prob.shape[0]

    @property
    def n_actions(self) -> int:
        return self.prob.shape[1]

    def to_P(self) -> Table:
        """A new table in Gymnasium's form, of plain Python numbers."""
        return {
            state: {action: list(outcomes) for action, outcomes in enumerate(row)}
            for state, row in enumerate(self.outcomes)
        }

    @cached_property
    def outcomes(self) -> list[list[tuple[Transition, ...]]]:
        """Each pair's possible outcomes, without the padding."""
        rows: list[list[Any]] = [[()] * self.n_actions for _ in range(self.n_states)]
        real = self.prob > 0
        columns = [a[real] for a in (self.prob, self.successor, self.reward, self.terminated)]
        found = zip(*(column.tolist() for column in columns), strict=True)
        for (state, action, _), outcome in zip(np.argwhere(real).tolist(), found, strict=True):
            rows[state][action] += (outcome,)
        return rows

    def relabelled(self, seed: int) -> tuple[MDP, np.ndarray, np.ndarray]:
        """The same world under shuffled names, with the new name of each state and each action.

        `Q[np.ix_(states, actions)]` turns a table that was learned there back into one for here.
        """
        rng = np.random.default_rng(seed)
        states, actions = rng.permutation(self.n_states), rng.permutation(self.n_actions)
        old_states = states.argsort()
        old_pairs = np.ix_(old_states, actions.argsort())
        world = replace(
            self,
            prob=self.prob[old_pairs],
            successor=states[self.successor[old_pairs]],
            reward=self.reward[old_pairs],
            terminated=self.terminated[old_pairs],
            start=self.start[old_states],
            seen=states[self.seen[old_states]],
            grid=(),
            arrows="",
        )
        return world, states, actions
