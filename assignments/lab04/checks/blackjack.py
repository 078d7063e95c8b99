"""Both searches with the student's simulator, against the exact values."""

import random
from functools import partial
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.model import LEARNING, Case, Question, Wrong
from rlgrade.checks.reading import as_array, as_indices, as_list, show
from rlgrade.worlds.blackjack import encode

blackjack = Question("blackjack", "Search in blackjack", 6)
DECK = [*range(1, 10), 10, 10, 10, 10]
EVERY_HAND = [(total, ace) for ace in (False, True) for total in range(12, 22)]
# UCT is slow, so it gets the hands on which a weak search goes wrong.
CLOSE_CALLS = [*EVERY_HAND[:7], (13, True), (16, True), (17, True), (18, True)]
REGRET = {"rollout": 0.35, "uct": 0.6}  # what the wrong decisions may cost in all
ERROR = 0.08  # of rollout's means, as a root mean square
STORY = """{method} on hands from 12 to 21, with your simulator and a dealer's {dealer_card}.
UCT gets 1,200 simulations. Rollout gets m=300, and a base policy that sticks on 20 or 21"""


def exact(name: str, case: Case) -> np.ndarray:
    states = [encode(total, case.inputs["dealer_card"], ace) for total, ace in case.inputs["hands"]]
    return np.array(course.optima("lab04")["blackjack"][name])[states]


def decisions(result: Any, case: Case) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The student's actions, the method's exact ones, and what differing from each costs."""
    method, values = case.inputs["method"], exact("lookahead", case)
    length = 3 if method == "uct" else 2
    chosen = [as_list(one, f"{method}'s result", length)[0] for one in as_list(result, "results")]
    actions = as_indices(chosen, (len(values),), 2, "the action")
    if method == "uct":
        return actions, exact("policy", case), exact("gaps", case)
    return actions, values.argmax(axis=1), np.ptp(values, axis=1)


def judge(result: Any, case: Case) -> None:
    (actions, best, gaps), method = decisions(result, case), case.inputs["method"]
    if method == "rollout":
        means = as_array([one[1] for one in result], (len(best), 2), "the means")
        values = exact("lookahead", case)
        if np.sqrt(np.mean((means - values) ** 2)) > ERROR:
            at = abs(means - values).max(axis=1).argmax()
            worst = f"On {EVERY_HAND[at]} those are {show(values[at], 2)}, not {show(means[at], 2)}"
            raise Wrong(f"expected means within about {ERROR} of the exact ones. {worst}")
    if (cost := gaps @ (actions != best)) > REGRET[method]:
        raise Wrong(f"wrong decisions may cost {REGRET[method]} in all, and yours cost {cost:.2f}")


def picture(result: Any, case: Case) -> str:
    actions, best, _ = decisions(result, case)
    rows: dict[str, list[Any]] = {
        "hand": [f"{total}a" if ace else total for total, ace in case.inputs["hands"]],
        "yours": [(".h" if a == b else "SH")[a] for a, b in zip(actions, best, strict=True)],
        "exact": [".h"[b] for b in best],
    }
    lines = [f"{name:5}" + "".join(f"{mark:>4}" for mark in row) for name, row in rows.items()]
    return "\n".join([*lines, "a: a usable ace. A dot sticks, h hits. S and H differ from exact."])


check = partial(blackjack.check, judge=judge, story=STORY, picture=picture, dealer_card=8)
rollout = partial(check, method="rollout", needs=["simulator", "rollout"], **LEARNING)
uct = partial(check, method="uct", needs=["simulator", "uct"], **LEARNING)


@rollout("rollout", "Rollout makes one step of policy improvement", hands=EVERY_HAND)
@uct("uct", "UCT comes close to optimal play", hands=CLOSE_CALLS)
def decides(lab: Any, seed: int, method: str, dealer_card: int, hands: list[Any]) -> list[Any]:
    simulator = lab.BlackjackSimulator(dealer_card, partial(random.Random(seed).choice, DECK))
    if method == "uct":
        return [lab.uct(simulator, hand, 1200) for hand in hands]
    return [lab.rollout(simulator, hand, lambda hand: int(hand[0] < 20), 300) for hand in hands]
