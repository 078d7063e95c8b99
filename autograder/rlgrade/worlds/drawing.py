"""A policy beside the optimal one, as text. Each is an action for every state."""

from collections.abc import Sequence
from typing import Any

from rlgrade.worlds.mdp import MDP

NEVER_LEFT = "CGH#"  # cliff, goal, hole and wall: no agent acts there, so they keep their letter


def draw_grid(world: MDP, policy: Any, optimal: Any) -> str:
    def arrows(actions: Any) -> list[str]:
        cells = [
            letter if letter in NEVER_LEFT else world.arrows[actions[state]]
            for state, letter in enumerate("".join(world.grid))
        ]
        width = len(world.grid[0])
        return [" ".join(cells[at : at + width]) for at in range(0, len(cells), width)]

    return _beside(["yours", *arrows(policy)], ["optimal", *arrows(optimal)])


def _beside(left: Sequence[str], right: Sequence[str]) -> str:
    width = max(map(len, left)) + 5
    return "\n".join(one.ljust(width) + two for one, two in zip(left, right, strict=True))
