"""The labs' four tasks, cut down so that a correct agent masters each in a few thousand steps."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from gymnasium.envs.toy_text import FrozenLakeEnv

from rlgrade import worlds
from rlgrade.worlds import MDP, blackjack

CLIFF = ["......", "......", "SCCCCG"]
LAKE = ["SFFF", "FHFH", "FFFH", "HFFG"]


def starting_in(world: MDP, states: list[int]) -> MDP:
    return replace(world, start=np.bincount(states, minlength=world.n_states) / len(states))


def hands(dealer_card: int) -> list[int]:
    return [blackjack.encode(n, dealer_card, ace) for ace in (0, 1) for n in range(12, 22)]


def one_column() -> MDP:
    """Blackjack where the dealer always shows a 7, and the player starts from 12 to 21."""
    return starting_in(blackjack.model(), hands(7))


def short_cliff() -> MDP:
    """CliffWalking's rules on a smaller grid."""
    height, width, cells = len(CLIFF), len(CLIFF[0]), "".join(CLIFF)
    start = cells.index("S")
    P: list[list[object]] = [[] for _ in cells]
    for row, column, (down, right) in product(
        range(height), range(width), [(-1, 0), (0, 1), (1, 0), (0, -1)]
    ):
        to = min(max(row + down, 0), height - 1) * width + min(max(column + right, 0), width - 1)
        move = (1, start, -100, False) if cells[to] == "C" else (1, to, -1, cells[to] == "G")
        P[row * width + column].append([move])
    return MDP.from_P(P, start)


def fare(row: int, column: int, aboard: bool) -> int:
    """Taxi's state, when the passenger is at Y or aboard, and bound for R."""
    return ((row * 5 + column) * 5 + (4 if aboard else 2)) * 4


def one_fare() -> MDP:
    """Taxi with one passenger and one destination. The taxi starts anywhere."""
    return starting_in(worlds.taxi(), [fare(*divmod(cell, 5), aboard=False) for cell in range(25)])


def firm_lake() -> MDP:
    """FrozenLake where only one move in five slips, and episodes start anywhere on the ice."""
    ice = [state for state, letter in enumerate("".join(LAKE)) if letter in "SF"]
    return starting_in(MDP.from_P(FrozenLakeEnv(desc=LAKE, success_rate=0.8).P), ice)


WORLDS = {
    "blackjack": cache(one_column),
    "cliff": cache(short_cliff),
    "taxi": cache(one_fare),
    "lake": cache(firm_lake),
}
