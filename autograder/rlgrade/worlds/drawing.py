"""A policy beside the optimal one, as text. Each is an action for every state."""

from collections.abc import Sequence
from typing import Any

from rlgrade.worlds import blackjack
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


def draw_blackjack(policy: Any, optimal: Any) -> str:
    def chart(title: str, actions: Any, ace: int) -> list[str]:
        lines = [f"{title}, {'a' if ace else 'no'} usable ace", "    A 2 3 4 5 6 7 8 9 T"]
        for total in range(21, 11, -1):
            states = [blackjack.encode(total, card, ace) for card in blackjack.CARDS]
            marks = [(".h" if actions[s] == optimal[s] else "SH")[actions[s]] for s in states]
            lines.append(f"{total}  {' '.join(marks)}")
        return lines

    charts = [_beside(chart("yours", policy, a), chart("optimal", optimal, a)) for a in (0, 1)]
    key = "Your sum against the dealer's card: . sticks, h hits. S and H differ from the optimum."
    return "\n\n".join([*charts, key])


def _beside(left: Sequence[str], right: Sequence[str]) -> str:
    width = max(map(len, left)) + 5
    return "\n".join(one.ljust(width) + two for one, two in zip(left, right, strict=True))
