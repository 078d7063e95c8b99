"""Names and draws the world's cells, and builds the student's world for a scenario."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from rlgrade.checks import draw
from rlgrade.checks.environment import Placed

SIZE = 12
UP, RIGHT, DOWN, LEFT = ACTIONS = range(4)
ACTION_NAMES = ["UP", "RIGHT", "DOWN", "LEFT"]
CELLS, ANY, INNER = range(SIZE * SIZE), range(SIZE), range(1, SIZE - 2)
GOALS = {"A": 11, "B": 33, "C": 79}
EACH_GOAL = draw.one_of(*GOALS)


def name(state: int) -> str:
    return f"state {state} (row {state // SIZE}, column {state % SIZE})"


@draw.generator
def cell(drawing: draw.Draw, rows: Sequence[int] = ANY, columns: Sequence[int] = ANY) -> Any:
    """Any such state but the case's goal."""
    states = [SIZE * row + column for row, column in product(rows, columns)]
    states = [state for state in states if state != GOALS[drawing.inputs["goal"]]]
    return drawing.typed(drawing.rng.choice(states), np.int64)


def placed(lab: Any, goal: str, wind: bool, **options: Any) -> Placed:
    world = lab.PuddleWorld(goal=goal, wind=wind, **options)
    lab.PuddleWorld(goal="B" if goal == "A" else "A", wind=not wind)  # it must change nothing
    return Placed(world)


def is_near_a_wall(state: int) -> bool:
    return state // SIZE in (0, SIZE - 1) or state % SIZE not in INNER
