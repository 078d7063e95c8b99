"""Reasoning about SARSA, on this grid. A move into a wall or the pillar stays in place.

        column 0    1    2    3
    row 0      .    .    .   +1
    row 1      S    #    .   -1
    row 2      .    .    .    .

The public cases are for practice. The hidden ones ask about other values, marks and cells.
"""

from typing import Any, NamedTuple

from rlgrade.checks import reasoning
from rlgrade.checks.model import Check, Question, case

from ..drivers import values as drivers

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


def _one_update(id: str, title: str, *cases: Any) -> Check:
    story = "possible_values(q={q}, reward={reward}, next_values={next_values}, "
    story += "alpha={alpha}, gamma={gamma})"
    judge = reasoning.every_outcome("the possible values")
    return Check(id, title, drivers.possible_values, judge, story, cases)


ONE_UPDATE = Question(
    "one_update",
    "What one update can give",
    4,
    [
        _one_update(
            "from_zero",
            "The possible values are right for an entry that was 0",
            case(q=0, reward=0, next_values=[0, 0, 0.5, 0], alpha=0.8, gamma=1, expected=[0, 0.4]),
            case(
                q=0,
                reward=0,
                next_values=[0.2, -1, 0.7, 0.2],
                alpha=0.3,
                gamma=1,
                expected=[-0.3, 0.06, 0.21],
            ),
        ),
        _one_update(
            "general",
            "They are right with an old value, a reward and a discount too",
            case(q=2, reward=0, next_values=[3, 3, 3, 3], alpha=0.1, gamma=1, expected=[2.1]),
            case(
                q=0.5, reward=0, next_values=[0.25] * 4, alpha=0.15, gamma=0.9, expected=[0.45875]
            ),
            case(
                q=2, reward=-1, next_values=[5, 0, 0, 5], alpha=0.1, gamma=0.8, expected=[1.7, 2.1]
            ),
        ),
    ],
)

SHORTEST_CHANGE = Question(
    "shortest_change",
    "How a value travels",
    4,
    [
        Check(
            mark.lower(),
            f"The moves for {mark} work, and none are fewer (hidden: the same for {other})",
            drivers.shortest_change,
            reasoning.shortest_plan(puzzle),
            "shortest_change({mark!r})",
            [case(mark=mark)],
        )
        for mark, other in ("AC", "BD")
    ],
)


def _better_way(id: str, title: str, *rows: tuple[str, Cell, float, float, float]) -> Check:
    cases = [
        case(method=method, cell=cell, gamma=gamma, expected={"north": north, "south": south})
        for method, cell, gamma, north, south in rows
    ]

    def tell(method: str, cell: list[int], gamma: float) -> str:
        return f"better_way({method!r}, {tuple(cell)}, gamma={gamma})"

    return Check(id, title, drivers.better_way, reasoning.better_option(), tell, cases)


BETTER_WAY = Question(
    "better_way",
    "North or south",
    4,
    [
        _better_way(
            "distance",
            "The answer is right where one way is shorter",
            ("q_learning", (1, 0), 0.9, 0.9**3, 0.9**5),
            ("q_learning", (2, 1), 0.9, 0.9**5, 0.9**3),
            ("sarsa", (1, 0), 0.9, 0.7033, 0.5599),
        ),
        _better_way(
            "risk",
            "The answer is right where length does not decide (hidden: from the corner)",
            ("q_learning", (2, 1), 0.95, 0.95**5, 0.95**3),
            ("q_learning", (1, 0), 1.0, 1.0, 1.0),
        ),
    ],
)
