"""Models in Gymnasium's form. In the drawings, an arrow shows its action and its reward."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rlgrade.checks import Size, beforehand, draw, experience, unchanged
from rlgrade.checks.data import plain
from rlgrade.checks.experience import Model, as_model, end, go

STATES, ACTIONS = Size(3, 7), Size(1, 6)
ANY_VALUES = draw.values(STATES)
# Episodes end in state 0. Its value is 0, unless the check is about `terminated`.
VALUES = replace(ANY_VALUES, make=lambda d: d(ANY_VALUES) * ([0] + [1] * (d(STATES) - 1)) + 0.0)
LAST = draw.derived(lambda P, **_: len(P) - 1)  # the state that is farthest from the end
_lent: list[Model] = []  # kept alive, so that a cache by `id(P)` never takes one for another


@draw.generator
def models(d: draw.Draw, states: Any = STATES, actions: Any = ACTIONS, **options: Any) -> Any:
    """As lists by state and action, which take half the room in the key. `lent` makes P of them."""
    P = d(experience.models(states, actions, **{"loops": False, **options}))
    return plain([list(P[state].values()) for state in range(d(states))])


@contextmanager
def lent(function: str, rows: Any, before: Callable[[Model], Any] | None = None) -> Iterator[Model]:
    """P must come back as it was. `before(P)` is an earlier call, which must leave no trace."""
    _lent.append(P := as_model(rows))
    with unchanged(function, P=P):
        if before:
            with beforehand("after a call with this P and other arguments:"):
                before(P)
        yield P


ENDING, ENDLESS = models(ends="anywhere"), models(ends="never", loops=True)
#   [ 0 ] -- a0: -1 --> [ 1 ] -- a1: -2 --> [ 2 ] -- a0: +10, or a1: +4 --> (end)
#     |                   `----- a0: -3 --> (end)
#     `----- a1: +2 --> (end)
ROAD = [[go(1, -1), end(3, 2)], [end(3, -3), go(2, -2)], [end(3, 10), end(3, 4)], [end(3, 0)] * 2]
SLIP = [(0.25, 1, 2, False), (0.75, 1, 6, False)]  # two outcomes lead to state 1, as on a lake
PRIZE = [(0.25, 2, 8, True), (0.75, 2, 4, True)]  # there, one time in four pays 8, and else 4
COINS = [[SLIP], [PRIZE], [end(2, 0)]]
#   [ 0 ] -- +2, and a coin ends the episode --> [ 1 ] -- +5, and it ends --> [ 1 ]
HALF_OVER = [[[(0.5, 1, 2, True), (0.5, 1, 2, False)]], [end(1, 5)]]
#   [ 0 ] -- a0: -1 --> [ 1 ] -- a0: -3 --> [ 0 ]         a1 ends the episode, and pays -50
RING = [[go(1, -1), end(0, -50)], [go(0, -3), end(1, -50)]]
