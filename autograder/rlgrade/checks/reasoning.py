"""Judges for reasoning questions, whose answers are verified by simulation and not by a key.

A student can read all that is public. So let the answer be a function of inputs, keep the public
cases for practice, and ask the real question in the hidden ones.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Generic, TypeVar

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Judge, Wrong
from rlgrade.checks.reading import as_array, as_list, show

MOST_ITEMS = 100  # in one answer
MOST_STATES = 200_000  # that the search for a shortest plan may visit

State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True)
class Puzzle(Generic[State]):
    """A deterministic simulation, and something to bring about in it."""

    start: State
    moves: Sequence[str]
    advance: Callable[[State, str], State]
    solved: Callable[[State], bool]
    goal: str  # completes "these moves do not ..."

    def solves(self, plan: Sequence[str]) -> bool:
        return self.solved(reduce(self.advance, plan, self.start))

    def fewest_moves(self) -> int:
        """By breadth-first search. A puzzle without a solution is the author's fault."""
        frontier, seen, moves = {self.start}, {self.start}, 0
        while not any(map(self.solved, frontier)):
            frontier = {self.advance(state, move) for state in frontier for move in self.moves}
            frontier -= seen
            seen |= frontier
            moves += 1
            if not frontier or len(seen) > MOST_STATES:
                raise ValueError(f"found no moves that {self.goal}, in {len(seen):,} states")
        return moves


def shortest_plan(puzzle_for: Callable[..., Puzzle[Any]]) -> Judge:
    """The result is any shortest list of moves that solves `puzzle_for(**inputs)`."""

    def judge(result: Any, case: Case) -> None:
        puzzle = puzzle_for(**case.inputs)
        plan = _short_list(result, "the moves")
        for move in plan:
            _require_word(move, puzzle.moves, "each move")
        if not puzzle.solves(plan):
            raise Wrong(f"in simulation, the moves {show(plan)} do not {puzzle.goal}", plan)
        if len(plan) > puzzle.fewest_moves():
            raise Wrong(f"the moves {show(plan)} do {puzzle.goal}, but fewer would do", "too long")

    return judge


def every_outcome(what: str) -> Judge:
    """The result lists the same numbers as `expected`. Order and repeats do not matter."""

    def judge(result: Any, case: Case) -> None:
        got = np.sort(as_array(_short_list(result, what), (None,), what))
        possible = np.asarray(case.expected, dtype=float)
        same = near(got[:, None], possible)
        distinct = got[~np.triu(near(got[:, None], got), 1).any(axis=0)]
        if not same.any(axis=1).all():
            fault = f"{show(got[~same.any(axis=1)][0])} cannot happen"
        elif not same.any(axis=0).all():
            fault = "something else can happen too"
        else:
            return
        raise Wrong(f"you give {what} as {show(distinct)}, but {fault}", distinct)

    return judge


def better_option(tie: str = "equal", margin: float = 1e-6) -> Judge:
    """`expected` maps each option to its worth. The result names the best, or says `tie`."""

    def judge(result: Any, case: Case) -> None:
        worth: Mapping[str, float] = case.expected
        _require_word(result, [*worth, tie], "the answer")
        first, second, *_ = sorted(worth, key=worth.__getitem__, reverse=True)
        if result != (first if worth[first] - worth[second] > margin else tie):
            values = " and ".join(f"{show(value, 4)} for {name}" for name, value in worth.items())
            raise Wrong(f"you answer {result!r}, but the values are {values}", result)

    return judge


def _short_list(value: Any, what: str) -> list[Any]:
    items = as_list(value, what)
    if len(items) > MOST_ITEMS:
        raise Wrong(f"{what} should be at most {MOST_ITEMS} items, but there are {len(items):,}")
    return items


def _require_word(value: Any, words: Sequence[str], what: str) -> None:
    if value not in list(words):
        raise Wrong(f"{what} should be one of {show(list(words))}, but is {show(value)}")
