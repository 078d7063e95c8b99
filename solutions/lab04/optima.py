"""The exact answers that the learning checks and the experiments compare with."""

from typing import Any

from assignments.lab04.big_lake_map import big_lake_map
from assignments.lab04.checks.lakes import GRADED_GAMMA, LAKES
from assignments.lab04.moved_taxi import moved_taxi
from rlgrade.authoring.optimum import action_values, optimal_policy, optimal_q, optimal_value
from rlgrade.worlds import blackjack, lake, start_value, state_values, taxi

GAMMA = 0.99


def optima() -> dict[str, Any]:
    return {
        "taxi": {
            "return": round(optimal_value(taxi()), 8),
            "returns": optimal_q(taxi()).max(axis=1),  # undiscounted, from each state
        },
        "moved_taxi": {"return": round(optimal_value(moved_taxi()), 8)},
        "lake_8x8": {
            "value": round(optimal_value(lake("8x8"), GAMMA), 8),
            "values": optimal_q(lake("8x8"), GAMMA).max(axis=1).round(8),
            "policy": optimal_policy(lake("8x8"), GAMMA),
        },
        "blackjack": _blackjack(),
        "taxi_policy": optimal_policy(taxi()),
        **{name: solved_lake(rows) for name, rows in LAKES.items()},
        "lake_40x40": {
            "value": round(optimal_value(lake(big_lake_map()), GAMMA), 8),
            "firm_value": round(optimal_value(lake(big_lake_map(), slippery=False), GAMMA), 8),
        },
    }


def solved_lake(rows: list[str]) -> dict[str, Any]:
    values = optimal_q(lake(rows), GRADED_GAMMA).max(axis=1).round(8)
    return {"values": values, "policy": optimal_policy(lake(rows), GRADED_GAMMA)}


def _blackjack() -> dict[str, Any]:
    world = blackjack.model()
    base = blackjack.tabulate(lambda total, card, ace: total < 20)
    lookahead = action_values(world, state_values(world, base))
    improved = blackjack.tabulate(lambda *hand: lookahead[blackjack.encode(*hand)].argmax())
    Q = optimal_q(world)
    return {
        "return": round(optimal_value(world), 8),
        "policy": optimal_policy(world),
        "gaps": abs(Q[:, 0] - Q[:, 1]).round(6),  # what the wrong action costs in each state
        "base": {"return": round(start_value(world, base), 8), "policy": base},
        "lookahead": lookahead.round(4),  # each first action's value, if the base policy follows
        "improved": {"return": round(start_value(world, improved), 8), "policy": improved},
    }
