"""Both searches with the student's simulator, against the exact values."""

import random
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.model import Case, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_indices, as_list
from rlgrade.worlds.blackjack import encode

from .learning import learning_check

HANDS = [(total, ace) for ace, total in product((False, True), range(12, 22))]
DECK = [*range(1, 10), 10, 10, 10, 10]
ROLLOUT_ERROR = 0.08  # root mean square, over the 40 means
REGRET = {"rollout": 0.35, "uct": 0.6}  # what the wrong decisions may cost, summed over 20 hands


def decide(lab: Any, method: str, dealer_card: int, effort: int, seed: int) -> list[Any]:
    """What the search returns for each hand from 12 to 21."""
    simulator = lab.BlackjackSimulator(dealer_card, partial(random.Random(seed).choice, DECK))
    if method == "uct":
        return [lab.uct(simulator, hand, effort) for hand in HANDS]
    return [lab.rollout(simulator, hand, lambda hand: int(hand[0] < 20), effort) for hand in HANDS]


def exact(name: str, case: Case) -> np.ndarray:
    states = [encode(total, case.inputs["dealer_card"], ace) for total, ace in HANDS]
    return np.array(course.optima("lab04")["blackjack"][name])[states]


def answers(result: Any, case: Case) -> list[list[Any]]:
    method = case.inputs["method"]
    length = 3 if method == "uct" else 2
    return [as_list(each, f"{method}'s result", length) for each in as_list(result, "results", 20)]


def decisions(result: Any, case: Case) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The student's actions, the method's exact ones, and what differing from each costs."""
    actions = as_indices([each[0] for each in answers(result, case)], (20,), 2, "the action")
    if case.inputs["method"] == "uct":
        return actions, exact("policy", case), exact("gaps", case)
    values = exact("lookahead", case)
    return actions, values.argmax(axis=1), np.ptp(values, axis=1)


def judge_decisions(result: Any, case: Case) -> None:
    actions, best, gaps = decisions(result, case)
    regret, most = gaps @ (actions != best), REGRET[case.inputs["method"]]
    if regret > most:
        raise Wrong(f"expected the wrong decisions to cost at most {most} in all, got {regret:.2f}")


def judge_rollout(result: Any, case: Case) -> None:
    means = as_array([each[1] for each in answers(result, case)], (20, 2), "the means")
    values = exact("lookahead", case)
    errors = means - values
    if (spread := np.sqrt(np.mean(errors**2))) > ROLLOUT_ERROR:
        at = int(np.abs(errors).max(axis=1).argmax())
        raise Wrong(
            f"expected the means within about {ROLLOUT_ERROR} of the exact values, but they are "
            f"{spread:.2f} away. On {HANDS[at]} they should be near "
            f"{values[at].round(2).tolist()}, and are {means[at].round(2).tolist()}"
        )
    judge_decisions(result, case)


def draw_decisions(result: Any, case: Case) -> str:
    actions, best, _ = decisions(result, case)

    def row(title: str, marks: list[str]) -> str:
        cells = [f"{mark:>3}" for mark in marks]
        return f"{title:8}{''.join(cells[:10])}   {''.join(cells[10:])}"

    lines = [
        f"{'':9}{'no usable ace':33}a usable ace",
        row("sum", [str(total) for total, _ in HANDS]),
        row("yours", [(".h" if a == b else "SH")[a] for a, b in zip(actions, best, strict=True)]),
        row("optimal" if case.inputs["method"] == "uct" else "exact", [".h"[b] for b in best]),
        ". sticks, h hits. S and H differ from the last row, which close calls may.",
    ]
    return "\n".join(lines)


blackjack_check = partial(learning_check, driver=decide, picture=draw_decisions)

blackjack = Question(
    "blackjack",
    "Search in blackjack",
    6,
    [
        blackjack_check(
            "rollout",
            "Rollout makes one step of policy improvement",
            judge=judge_rollout,
            story="rollout with m={effort} on each hand from 12 to 21, with your simulator and a "
            "dealer's {dealer_card}. The base policy sticks on 20 or 21",
            cases=[case(method="rollout", dealer_card=8, effort=300)],
            needs=["simulator", "rollout"],
        ),
        blackjack_check(
            "uct",
            "UCT comes close to optimal play",
            judge=judge_decisions,
            story="uct with {effort} simulations on each hand from 12 to 21, with your simulator "
            "and a dealer's {dealer_card}",
            cases=[case(method="uct", dealer_card=8, effort=1200)],
            needs=["simulator", "uct"],
        ),
    ],
)
