"""Tiny models in Gymnasium's form. In the drawings, an arrow shows its action and its reward."""

from typing import Any

from ..drivers.models import Rows
from .tallies import listing


def go(state: int, reward: float) -> list[Any]:
    return [(1.0, state, reward, False)]


def end(state: int, reward: float) -> list[Any]:
    return [(1.0, state, reward, True)]


def teller(call: str) -> Any:
    """A story for a call that is given P. The other inputs are listed by name."""

    def tell(P: Rows, runs: int = 1, **inputs: Any) -> str:
        arguments = ", ".join(f"{name}={value}" for name, value in inputs.items())
        pairs = [
            f"P[{state}][{action}] = {list(map(tuple, outcomes))}"
            for state, actions in enumerate(P)
            for action, outcomes in enumerate(actions)
        ]
        return f"{call}(P, {arguments}), where{listing(pairs, 12)}"

    return tell


OVER = [end(3, 0), end(3, 0)]  # state 3, where nothing more happens, as in a hole of FrozenLake

#   [ 0 ] -- a0: -1 --> [ 1 ] -- a1: -2 --> [ 2 ] -- a0: +10, or a1: +4 --> (end)
#     |                   `----- a0: -3 --> (end)
#     `----- a1: +2 --> (end)
ROAD = [[go(1, -1), end(3, 2)], [end(3, -3), go(2, -2)], [end(3, 10), end(3, 4)], OVER]

# In state 0, a0 reaches state 1 by two outcomes, as on a slippery lake, and a1 half of the time.
# In state 1, a0 pays 8 one time in four, and else 4, and a1 is a coin that pays 1 or 0.
COINS = [
    [[(0.25, 1, 2, False), (0.75, 1, 6, False)], [(0.5, 1, -1, False), (0.5, 3, 5, True)]],
    [[(0.25, 3, 8, True), (0.75, 3, 4, True)], [(0.5, 3, 1, True), (0.5, 3, 0, True)]],
    OVER,
    OVER,
]

# As in Taxi, the state that an episode ends in has moves and a value of its own.
#
#   [ 0 ] -- a0: +6, and the episode ends --> [ 1 ] -- a0: +5, or a1: +3 --> (end)
#     `----- a1: +1, and it goes on ------------^
DROP_OFF = [[end(1, 6), go(1, 1)], [end(3, 5), end(3, 3)], OVER, OVER]

# The flag belongs to an outcome, and not to its action or its next state.
#
#   [ 0 ] -- +2, and a coin ends the episode --> [ 1 ] -- +5, and it ends --> [ 1 ]
HALF_OVER = [[[(0.5, 1, 2, True), (0.5, 1, 2, False)]], [end(1, 5)]]

#   [ 0 ] -- a0: -1 --> [ 1 ] -- a0: -3 --> [ 0 ]         a1 ends the episode, and pays -50
RING = [[go(1, -1), end(0, -50)], [go(0, -3), end(1, -50)]]
