"""The exact answers that the learning checks and the experiments compare with."""

from typing import Any

from assignments.lab03.open_grid import open_grid
from rlgrade.authoring.optimum import optimal_policy, optimal_q
from rlgrade.worlds import MDP, blackjack, cliff, lake, start_value, taxi

EPSILON = 0.1


def optima() -> dict[str, Any]:
    return {
        "blackjack": _optimum(blackjack.model()),
        "cliff": _optimum(cliff()) | _exploring(cliff()),
        "slippery_cliff": _optimum(cliff(slippery=True)) | _exploring(cliff(slippery=True)),
        "open_grid": _optimum(open_grid()) | _exploring(open_grid()),
        "taxi": _optimum(taxi(), 0.99, max_steps=200),
        "lake": _optimum(lake(), 0.99, max_steps=100),
    }


def _optimum(world: MDP, gamma: float = 1.0, max_steps: int | None = None) -> dict[str, Any]:
    """The best policy under this discount, its values, and its undiscounted return."""
    policy = optimal_policy(world, gamma)
    return {
        "return": round(start_value(world, policy, max_steps=max_steps), 8),
        "policy": policy,
        "values": optimal_q(world, gamma).max(axis=1).round(8),
    }


def _exploring(world: MDP) -> dict[str, Any]:
    """The best epsilon-greedy policy, with its return when it explores and when it does not."""
    policy = optimal_policy(world, epsilon=EPSILON)
    best = {
        "online": round(start_value(world, policy, epsilon=EPSILON), 8),
        "greedy": round(start_value(world, policy), 8),
        "policy": policy,
        "values": optimal_q(world, epsilon=EPSILON).max(axis=1).round(8),
    }
    return {"exploring": best}
