"""How a value travels on the handout's grid. A and B are practice, and C and D are hidden."""

from typing import Any, NamedTuple

from rlgrade.checks import Question, example, reasoning

shortest_change = Question("shortest_change", "How a value travels", 4)

Cell = tuple[int, int]
Pair = tuple[Cell, str]

START, PILLAR = (1, 0), (1, 1)
EXITS = {(0, 3): 1.0, (1, 3): -1.0}
MOVES = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
# The handout's table. Every other value is 0, the marked ones included.
VALUES = {
    ((0, 0), "east"): 0.48,
    ((0, 1), "east"): 0.73,
    ((0, 2), "east"): 0.9,
    ((2, 0), "east"): -0.12,
}
MARKS = {
    "A": ((1, 0), "west"),
    "B": ((0, 0), "south"),
    "C": ((2, 1), "south"),
    "D": ((1, 2), "north"),
}


def neighbour(cell: Cell, move: str) -> Cell:
    row, column = (at + by for at, by in zip(cell, MOVES[move], strict=True))
    return (row, column) if 0 <= row < 3 and 0 <= column < 4 and (row, column) != PILLAR else cell


class Moment(NamedTuple):
    """A marked value starts at 0, so it is enough to follow which values are no longer 0."""

    cell: Cell
    waiting: Pair | None  # the last move, whose update waits for the next action
    nonzero: frozenset[Pair]


def _advance(now: Moment, move: str) -> Moment:
    pair, nonzero = (now.cell, move), now.nonzero
    if now.waiting and pair in nonzero:
        nonzero |= {now.waiting}
    if (there := neighbour(*pair)) in EXITS:
        return Moment(START, None, nonzero | {pair})
    return Moment(there, pair, nonzero)


def puzzle(mark: str) -> reasoning.Puzzle[Moment]:
    def solved(now: Moment) -> bool:
        return any(MARKS[mark] in _advance(now, move).nonzero for move in MOVES)

    start = Moment(START, None, frozenset(VALUES))
    return reasoning.Puzzle(start, list(MOVES), _advance, solved, f"let SARSA change {mark}")


def moves(lab: Any, mark: str) -> Any:
    return lab.shortest_change(mark)


for mark, other in ("AC", "BD"):
    title = f"The moves for {mark} work, and none are fewer (hidden: the same for {other})"
    judge = reasoning.shortest_plan(puzzle)
    shortest_change.check(mark.lower(), title, example(mark=mark), judge=judge)(moves)
