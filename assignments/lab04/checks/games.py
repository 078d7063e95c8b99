"""Scripted games for `rollout` and `uct`. The first hand of each is where the search starts."""

from typing import Any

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


def tell_game(game: Game) -> str:
    lines = [
        f"on {tuple(hand)}, stick gives {pays} and hit {list(map(tuple, hits))}"
        for hand, pays, hits in game
    ]
    return f"with a simulator that gives these results in turn, over and over:{listing(lines)}"
