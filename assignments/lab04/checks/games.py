"""Scripted games for `rollout` and `uct`. The first hand of each is where the search starts."""

from typing import Any

import numpy as np

from rlgrade.checks.reading import as_array

from ..drivers.search import Game
from .tallies import listing

BUST = (22, False)
ACTIONS = ("0 (stick)", "1 (hit)")


def hard(total: int) -> tuple[int, bool]:
    return total, False


def soft(total: int) -> tuple[int, bool]:
    return total, True


def node(hand: Any, stick: list[int], hit: list[Any] | None = None) -> list[Any]:
    """What sticking pays and what hitting gives. Each list is used in turn, over and over."""
    return [hand, stick, hit or [BUST]]


def by_action(value: Any, what: str) -> np.ndarray:
    """A number for each action, from a sequence or from a dictionary with the actions as keys."""
    if isinstance(value, dict) and value.keys() == {"0", "1"}:
        value = [value["0"], value["1"]]
    return as_array(value, (2,), what)


def tell_game(game: Game) -> str:
    lines = [
        f"on {tuple(hand)}, stick gives {pays} and hit {list(map(tuple, hits))}"
        for hand, pays, hits in game
    ]
    return f"with a simulator that gives these results in turn, over and over:{listing(lines)}"
