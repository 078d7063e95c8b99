"""The true model and its optima. The handout gets them as numbers, since this is `step`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from assignments.lab06.model import GAMMA, PARTS_OF_ONE, VARIANTS, assemble, journey
from rlgrade.authoring.optimum import optimal_policy, optimal_value

from .lab06 import MAP, MOVES

# A small world with the same rules and no wind, for the learning checks.
POND = ("....", "S33G", ".33.")


def landings(grid: Sequence[str], wind: bool) -> list[list[list[int]]]:
    """For each state and action: a next state, its chance in sixtieths, the next, and so on."""
    height, width = len(grid), len(grid[0])

    def outcomes(row: int, column: int, action: int) -> list[int]:
        found: Counter[int] = Counter()
        for way, (down, across) in MOVES.items():
            inside = 0 <= row + down < height and 0 <= column + across < width
            r, c = (row + down, column + across) if inside else (row, column)
            for push in (0, wind and c < width - 1):
                found[r * width + c + push] += (54 if way == action else 2) // 2
        assert found.total() == PARTS_OF_ONE
        return [number for pair in sorted(found.items()) for number in pair]

    return [[outcomes(r, c, action) for action in MOVES] for r, c in np.ndindex(height, width)]


def solved(grid: Sequence[str], goal: str, moves: list[list[list[int]]]) -> dict[str, Any]:
    prices = {"1": -1, "2": -2, "3": -3, "C": -1, goal: 10}
    shown = str.maketrans({"A": ".", "B": ".", "C": "1", goal: "G"})
    drawn = [line.translate(shown) for line in grid]
    rewards = [prices.get(letter, 0) for letter in "".join(grid)]
    world = assemble(drawn, rewards, moves)
    policy = optimal_policy(world, GAMMA)
    figures = {"value": optimal_value(world, GAMMA), **journey(world, policy)}
    rounded = {name: round(figure, 8) for name, figure in figures.items()}
    return {**rounded, "grid": drawn, "rewards": rewards, "policy": policy}


def optima() -> dict[str, Any]:
    moves = {"calm": landings(MAP, False), "windy": landings(MAP, True)}
    found = {
        name: solved(MAP, goal, moves["windy" if wind else "calm"])
        for name, (goal, wind) in VARIANTS.items()
    }
    pond = landings(POND, False)
    return {**found, "pond": solved(POND, "G", pond), "pond moves": pond, **moves}
