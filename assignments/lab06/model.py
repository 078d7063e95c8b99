"""The true puddle world, read from optima.json: where actions land, and what cells pay."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.worlds import MDP, start_value

GAMMA = 0.9
LIMIT = 1000  # steps in an episode
PARTS_OF_ONE = 60  # the file gives chances in sixtieths
VARIANTS = {"A": ("A", True), "B": ("B", True), "C": ("C", False), "C with wind": ("C", True)}


def facts(name: str) -> dict[str, Any]:
    """A world's `grid` and `rewards`, its optimal `policy`, and that one's `value` and journey."""
    return course.optima("lab06")[name]


def moves(wind: bool) -> list[list[list[int]]]:
    """For each state and action: a next state, its chance, another, its chance, and so on."""
    return course.optima("lab06")["windy" if wind else "calm"]


def chances(state: int, action: int, wind: bool) -> np.ndarray:
    """The chance of each next state."""
    listed = moves(wind)[state][action]
    return np.bincount(listed[::2], listed[1::2], len(moves(wind))) / PARTS_OF_ONE


@cache
def world(name: str) -> MDP:
    """One of the variants, or the small "pond"."""
    table = course.optima("lab06")["pond moves"] if name == "pond" else moves(VARIANTS[name][1])
    return assemble(facts(name)["grid"], facts(name)["rewards"], table)


def assemble(grid: Sequence[str], rewards: Sequence[int], table: list[list[list[int]]]) -> MDP:
    cells = "".join(grid)
    P = [
        [
            [
                (share / PARTS_OF_ONE, cell, rewards[cell], cells[cell] == "G")
                for cell, share in zip(listed[::2], listed[1::2], strict=True)
            ]
            for listed in row
        ]
        for row in table
    ]
    start = [(letter == "S") / cells.count("S") for letter in cells]
    return MDP.from_P(P, start, grid=grid, arrows="↑→↓←")


def journey(mdp: MDP, policy: Any) -> dict[str, float]:
    """An episode's expected number of steps, and its undiscounted reward, with no time limit."""
    clock = replace(mdp, reward=np.ones_like(mdp.reward))
    return {"steps": start_value(clock, policy), "reward": start_value(mdp, policy)}
