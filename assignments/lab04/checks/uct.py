"""UCT, against a scripted simulator that counts its calls.

`expected` lists every table of counts that the rule allows: with N or N + 1, in any order of
untried actions, and with ties going either way. A table has (sticks, hits) for each hand.
"""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_indices, as_list, show

from ..drivers.search import Game, search
from .games import ACTIONS, BUST, by_action, hard, node, soft, tell_game
from .tallies import listing


def tell(game: Game, simulations: int, **options: float) -> str:
    c = "".join(f", c={value}" for value in options.values())
    return f"uct(simulator, {tuple(game[0][0])}, simulations={simulations}{c})\n{tell_game(game)}"


def read_calls(result: Any, case: Case) -> np.ndarray:
    shape = len(case.inputs["game"]), 2
    return as_indices(as_fields(result, "calls")[0], shape, 10**9, "the calls")


def judge_calls(result: Any, case: Case) -> None:
    calls = read_calls(result, case)
    if calls.tolist() in case.expected:
        return

    def words(table: Any) -> str:
        hands = [tuple(hand) for hand, _, _ in case.inputs["game"]]
        return ", ".join(f"{show(row)} on {hand}" for row, hand in zip(table, hands, strict=True))

    wanted = listing([words(table) for table in case.expected], 4)
    choice = ", depending on the choices that are yours, one of" * (len(case.expected) > 1)
    # A search that plays at random below the root has other counts each time.
    busy = calls[1:][calls[1:].sum(axis=1) >= 60]
    blind = len(busy) and (busy.min(axis=1) > 0.25 * busy.sum(axis=1)).all()
    raise Wrong(
        f"expected these counts of [stick, hit] calls{choice}:{wanted}\ngot\n  {words(calls)}",
        "even below the root" if blind else calls,
    )


def read_report(result: Any) -> tuple[Any, np.ndarray, np.ndarray]:
    returned = as_fields(result, "returned")[0]
    action, visits, means = as_list(returned, "the result (action, visits, means)", 3)
    return action, by_action(visits, "visits"), by_action(means, "means")


def judge_report(result: Any, case: Case) -> None:
    """Audits `visits` and `means` against what the simulator was asked and what it paid."""
    _, visits, means = read_report(result)
    played, simulations = read_calls(result, case)[0], case.inputs["simulations"]
    paid = as_array(as_fields(result, "paid")[0], (2,), "the payoffs")
    if played.sum() != simulations or not played.all():
        raise Wrong(
            f"expected {simulations} calls on the first hand, some of each action, but there were "
            f"{played[0]} of stick and {played[1]} of hit",
            {
                "one hit": played[1] == 1 < visits[1],
                "one stick": played[0] == 1 < visits[0],
                "extra calls": played.sum() > simulations,
            }
            if visits.sum() == simulations
            else float(played.sum() - simulations),
        )
    if (visits != played).any():
        message = f"expected visits = {show(played)}, as in your calls, got {show(visits)}"
        raise Wrong(message, visits - played)
    if not near(means, paid / played).all():
        rivals = {"totals": paid, "over all simulations": paid / simulations}
        raise Wrong(
            f"your {show(played)} simulations paid {show(paid)} in all, so expected "
            f"means = {show(paid / played)}, got {show(means)}",
            next((word for word, rival in rivals.items() if near(means, rival).all()), means),
        )


def judge_action(result: Any, case: Case) -> None:
    chosen, _, means = read_report(result)
    action, played = int(as_indices(chosen, (), 2, "the action")), read_calls(result, case)[0]
    if not played.all():
        raise Wrong(f"expected both actions to be tried, but the calls were {show(played)}")
    if played[action] < played.max():
        raise Wrong(
            f"the visits are {show(played)}, so expected the action {ACTIONS[1 - action]}, "
            f"got {ACTIONS[action]}",
            "better mean" if means[action] > means[1 - action] else "worse mean",
        )


# Hitting always busts here, so the root is a bandit with two arms.
WINS = [node(hard(20), [1])]
DRAWS = [node(hard(18), [0])]
STREAKY = [node(hard(16), [-1, 1, -1, -1])]
LOWEST, HIGHEST = [node(hard(4), [0])], [node(soft(21), [0])]

#   [ 12 ] -- hit --> [ 16 ] -- hit --> [ 21 ] -- stick --> +1
CLIMB = [node(hard(12), [-1], [hard(16)]), node(hard(16), [-1], [hard(21)]), node(hard(21), [1])]
# The second hand has far fewer visits than the root.
ASIDE = [node(hard(13), [0], [BUST, hard(19), BUST]), node(hard(19), [1])]
SELDOM = [node(hard(5), [1], [hard(11)]), node(hard(11), [0])]

#   [ 12 ] -- hit --> [ 14 ] -- hit --> [ 20 ] -- stick --> +1
#     `------ hit ------------------------^
TWO_PATHS = [
    node(hard(12), [-1], [hard(14), hard(20)]),
    node(hard(14), [-1], [hard(20)]),
    node(hard(20), [1]),
]
# Two hands have one sum. The soft one should be hit, and the hard one not.
TWO_EIGHTEENS = [
    node(soft(13), [-1], [soft(18)]),
    node(soft(18), [-1], [hard(18)]),
    node(hard(18), [1]),
]

CHANCY = [
    node(hard(14), [1, -1, 0, -1], [hard(20), BUST, hard(17)]),
    node(hard(17), [0, -1], [hard(20), BUST]),
    node(hard(20), [1, 1, 0]),
]
# The luck of the most visited action turns at the very end, and leaves it the worse mean.
STICK_FADES = [node(hard(15), [1] * 3 + [-1] * 12, [hard(19)]), node(hard(19), [1])]
HIT_FADES = [node(hard(15), [0, 1], [hard(19)]), node(hard(19), [1] * 4 + [-1] * 12)]

calls_check = partial(Check, driver=search, judge=judge_calls, story=tell)

UCT = Question(
    "uct",
    "UCT",
    11,
    [
        calls_check(
            "rule",
            "Untried actions come first, and then the largest mean + c * sqrt(ln(N) / n)",
            weight=3,
            cases=[
                case(game=WINS, simulations=2, c=1.5, expected=[[(1, 1)]]),
                case(game=DRAWS, simulations=30, c=0, expected=[[(29, 1)]]),
                case(game=WINS, simulations=40, c=3, expected=[[(36, 4)]]),
                case(game=DRAWS, simulations=60, expected=[[(57, 3)]]),
                case(game=DRAWS, simulations=100, c=2.5, expected=[[(88, 12)]]),
                case(game=STREAKY, simulations=50, expected=[[(43, 7)]]),
                # No sum is too low or too high for the rule.
                case(game=LOWEST, simulations=60, expected=[[(57, 3)]]),
                case(game=HIGHEST, simulations=60, expected=[[(57, 3)]]),
            ],
        ),
        calls_check(
            "below",
            "The search improves its play below the root too",
            cases=[
                case(
                    game=CLIMB,
                    simulations=100,
                    c=1.5,
                    expected=[[(3, 97), (2, 95), (93, 2)], [(4, 96), (2, 94), (92, 2)]],
                ),
            ],
        ),
        calls_check(
            "depth",
            "Every hand on the way follows the rule, with its own counts and means",
            weight=2,
            cases=[
                case(game=SELDOM, simulations=100, c=3, expected=[[(89, 11), (8, 3)]]),
                case(game=ASIDE, simulations=150, c=2, expected=[[(119, 31), (9, 1)]]),
                case(
                    game=STICK_FADES,
                    simulations=40,
                    expected=[[(5, 35), (34, 1)], [(7, 33), (32, 1)]],
                ),
            ],
        ),
        calls_check(
            "nodes",
            "Each hand has one node, by whatever path it is reached",
            weight=1.5,
            cases=[
                case(
                    game=TWO_PATHS,
                    simulations=30,
                    c=0.5,
                    expected=[
                        [(1, 29), (1, 14), (27, 1)],
                        [(1, 29), (2, 13), (26, 1)],
                        [(2, 28), (1, 13), (26, 1)],
                        [(2, 28), (2, 12), (25, 1)],
                        [(3, 27), (1, 13), (25, 1)],
                    ],
                ),
                case(
                    game=TWO_EIGHTEENS,
                    simulations=30,
                    c=0.5,
                    expected=[
                        [(1, 29), (1, 28), (27, 1)],
                        [(2, 28), (1, 27), (26, 1)],
                        [(3, 27), (1, 26), (25, 1)],
                        [(3, 27), (2, 25), (24, 1)],
                        [(4, 26), (2, 24), (23, 1)],
                    ],
                ),
            ],
        ),
        calls_check(
            "report",
            "`visits` and `means` are the root's, from simulations that each draw afresh",
            judge=judge_report,
            weight=2,
            cases=[case(game=STREAKY, simulations=25), case(game=CHANCY, simulations=40, c=3)],
        ),
        calls_check(
            "action",
            "The most visited action is recommended",
            judge=judge_action,
            weight=1.5,
            cases=[
                case(game=WINS, simulations=10),
                case(game=CLIMB, simulations=30),
                case(game=STICK_FADES, simulations=9, c=1),
                case(game=HIT_FADES, simulations=11, c=2),
            ],
        ),
    ],
)
