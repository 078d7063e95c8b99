"""Names and draws the world's cells, and builds the student's world for a scenario."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks import Wrong, draw
from rlgrade.checks.data import plain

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


class World(gym.Env):
    """The student's world, with the usual faults of `reset` corrected so that they cost once."""

    def __init__(self, lab: Any, goal: str, wind: bool, **options: Any) -> None:
        self.env = lab.PuddleWorld(goal=goal, wind=wind, **options)
        lab.PuddleWorld(goal="B" if goal == "A" else "A", wind=not wind)  # it must change nothing

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[int, dict]:
        start, generator = options["start"], self.env.np_random
        result = self.env.reset(seed=seed, options=options)
        if seed is None and self.env.np_random is not generator:
            self.env.np_random = generator
        elif seed is not None and self.env.np_random is generator:
            gym.Env.reset(self.env, seed=seed)
        if plain(result[0] if isinstance(result, (tuple, list)) else result) != start:
            if not hasattr(self.env, "state"):
                raise Wrong(f"`reset` did not start in state {start}, as asked. Fix that first.")
            self.env.state = start
        return start, {}

    def step(self, action: Any) -> Any:
        return self.env.step(action)


def is_near_a_wall(state: int) -> bool:
    return state // SIZE in (0, SIZE - 1) or state % SIZE not in INNER
