"""Rollout, against a scripted simulator. The means do not depend on the order of the hands."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_indices, as_list, show

from ..drivers.search import Game, rollouts
from .games import ACTIONS, BUST, by_action, hard, node, soft, tell_game


def tell(game: Game, hits_on: list[Any], m: int) -> str:
    policy = f"hits only on {', '.join(str(tuple(hand)) for hand in hits_on)}"
    call = f"rollout(simulator, {tuple(game[0][0])}, base_policy, m={m})"
    return f"{call}, where base_policy {policy if hits_on else 'always sticks'},\n{tell_game(game)}"


def read(result: Any) -> tuple[Any, np.ndarray]:
    action, means = as_list(as_fields(result, "returned")[0], "the result (action, means)", 2)
    return action, by_action(means, "means")


def judge_means(result: Any, case: Case) -> None:
    (_, means), m = read(result), case.inputs["m"]
    calls = as_array(as_fields(result, "calls")[0], (len(case.inputs["game"]), 2), "the calls")
    faults = []
    if not near(means, case.expected).all():
        faults.append(f"expected means = {show(case.expected)}, got {show(means)}")
    if (calls[0] != m).any():
        made = f"{show(calls[0, 0])} and {show(calls[0, 1])}"
        faults.append(f"expected {m} calls each of stick and hit on the first hand, got {made}")
    if faults:
        raise Wrong("\n".join(faults), [means, calls[0]])


def judge_action(result: Any, case: Case) -> None:
    chosen, means = read(result)
    action, best = as_indices(chosen, (), 2, "the action"), int(np.argmax(case.expected))
    if action != best:
        raise Wrong(
            f"expected the action {ACTIONS[best]}, since the means are {show(case.expected)}\n"
            f"got {ACTIONS[action]}, with the means {show(means)}",
            "the worse" if near(means, case.expected).all() else None,
        )


#   [ 14 ] -- hit --> [ 18 ], [ 21 ], [ 18 ], ...
ONE_CARD = [
    node(hard(14), [-1, 1, -1, -1], [hard(18), hard(21)]),
    node(hard(18), [1, 0]),
    node(hard(21), [1]),
]
#   [ 19 ] -- hit --> bust, [ 20 ], bust, bust, ...
RISKY = [node(hard(19), [1, 0, 1, -1], [BUST, hard(20), hard(27), BUST]), node(hard(20), [1])]
#   [ soft 13 ] -- hit --> [ soft 17 ] -- hit --> [ 17 ] or [ 12 ] -- hit --> [ 20 ] or bust
LONG = [
    node(soft(13), [-1, -1, 1, -1], [soft(17)]),
    node(soft(17), [0], [hard(17), hard(12)]),
    node(hard(17), [0, 1]),
    node(hard(12), [-1], [hard(20), hard(20), BUST]),
    node(hard(20), [1]),
]
EAGER = [soft(13), soft(17), hard(12)]
# No sum is so low or so high that its action goes without saying.
LOW = [node(hard(5), [1, -1], [hard(9)]), node(hard(9), [1], [hard(19)]), node(hard(19), [0])]
HIGH = [node(soft(21), [1, 0], [hard(18)]), node(hard(18), [1])]

rollout_check = partial(Check, driver=rollouts, judge=judge_means, story=tell)

ROLLOUT = Question(
    "rollout",
    "Rollout",
    6,
    [
        rollout_check(
            "means",
            "Each first action gets the mean payoff of m hands of its own",
            weight=2,
            cases=[
                case(game=ONE_CARD, hits_on=[], m=1, expected=[-1, 1]),
                case(game=ONE_CARD, hits_on=[], m=4, expected=[-0.5, 0.75]),
                case(game=ONE_CARD, hits_on=[], m=5, expected=[-0.6, 0.8]),
                case(game=LOW, hits_on=[], m=2, expected=[0, 1]),
                case(game=HIGH, hits_on=[], m=2, expected=[0.5, 1]),
            ],
        ),
        rollout_check(
            "bust",
            "A bust pays -1, and is never passed to `stick`",
            cases=[
                case(game=RISKY, hits_on=[], m=1, expected=[1, -1]),
                case(game=RISKY, hits_on=[], m=4, expected=[0.25, -0.5]),
                case(game=RISKY, hits_on=[hard(20)], m=4, expected=[0.25, -1]),
            ],
        ),
        rollout_check(
            "policy",
            "After a first hit, the base policy plays the hand to its end",
            weight=2,
            cases=[
                case(game=LONG, hits_on=[soft(17)], m=4, expected=[-0.5, -0.25]),
                case(game=LONG, hits_on=EAGER, m=4, expected=[-0.5, 0.75]),
                case(game=LONG, hits_on=EAGER, m=8, expected=[-0.5, 0.5]),
                case(game=ONE_CARD, hits_on=[hard(21)], m=4, expected=[-0.5, -0.25]),
            ],
        ),
        rollout_check(
            "action",
            "The action with the larger mean is returned",
            judge=judge_action,
            cases=[
                case(game=ONE_CARD, hits_on=[], m=4, expected=[-0.5, 0.75]),
                case(game=RISKY, hits_on=[], m=4, expected=[0.25, -0.5]),
                case(game=LONG, hits_on=[soft(17)], m=4, expected=[-0.5, -0.25]),
            ],
        ),
    ],
)
