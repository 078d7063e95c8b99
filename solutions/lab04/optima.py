"""The exact answers that the learning checks and the experiments compare with."""

from typing import Any

from assignments.lab04.big_lake_map import big_lake_map
from assignments.lab04.checks.learning import GAMMA, SMALL_LAKE, TINY_LAKE, WIDE_LAKE
from assignments.lab04.moved_taxi import moved_taxi
from rlgrade.authoring.optimum import action_values, optimal_policy, optimal_q, optimal_value
from rlgrade.worlds import MDP, blackjack, lake, start_value, state_values, taxi

EXPERIMENT_GAMMA = 0.99


def optima() -> dict[str, Any]:
    big_lakes = {"value": lake(big_lake_map()), "firm_value": lake(big_lake_map(), slippery=False)}
    return {
        "taxi": {"return": best(taxi()), "returns": optimal_q(taxi()).max(axis=1)},  # by state
        "taxi_policy": optimal_policy(taxi()),
        "moved_taxi": {"return": best(moved_taxi())},
        "blackjack": _blackjack(),
        "lakes": {" ".join(rows): solved_lake(rows) for rows in (TINY_LAKE, SMALL_LAKE, WIDE_LAKE)},
        "lake_8x8": solved_lake("8x8", EXPERIMENT_GAMMA),
        "lake_40x40": {name: best(world, EXPERIMENT_GAMMA) for name, world in big_lakes.items()},
    }


def best(world: MDP, gamma: float = 1.0) -> float:
    return round(optimal_value(world, gamma), 8)


def solved_lake(rows: Any, gamma: float = GAMMA) -> dict[str, Any]:
    world = lake(rows)
    values, policy = optimal_q(world, gamma).max(axis=1).round(8), optimal_policy(world, gamma)
    return {"value": best(world, gamma), "values": values.tolist(), "policy": policy.tolist()}


def _blackjack() -> dict[str, Any]:
    world = blackjack.model()
    base = blackjack.tabulate(lambda total, card, ace: total < 20)
    lookahead = action_values(world, state_values(world, base))
    improved = blackjack.tabulate(lambda *hand: lookahead[blackjack.encode(*hand)].argmax())
    Q = optimal_q(world)
    return {
        "return": best(world),
        "policy": optimal_policy(world),
        "gaps": abs(Q[:, 0] - Q[:, 1]).round(6),  # what the wrong action costs in each state
        "base": {"return": round(start_value(world, base), 8), "policy": base},
        "lookahead": lookahead.round(4),  # each first action's value, if the base policy follows
        "improved": {"return": round(start_value(world, improved), 8), "policy": improved},
    }
