"""The blackjack policy, compared hand by hand with the optimum from dynamic programming."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_indices
from rlgrade.worlds import blackjack

from ..drivers.functions import plays

NAMES = ["0 (stick)", "1 (hit)"]
HARD = list(product(range(4, 22), range(1, 11), [0]))
SOFT = list(product(range(12, 22), range(1, 11), [1]))


def tell(hands: list[list[int]]) -> str:
    return f"blackjack_policy on {len(hands)} hands with usable_ace={hands[0][2]}"


def judge(result: Any, case: Case) -> None:
    hands = case.inputs["hands"]
    optimal = course.optima("lab03")["blackjack"]["policy"]
    want = np.array([optimal[blackjack.encode(*hand)] for hand in hands])
    got = as_indices(result, want.shape, 2, "each action")
    if len(wrong := np.flatnonzero(got != want)):
        total, dealer_card, ace = hands[wrong[0]]
        others = f"\nIn all, {len(wrong)} of the hands are played wrongly." * (len(wrong) > 1)
        raise Wrong(
            f"for player_sum={total}, dealer_card={dealer_card}, usable_ace={ace}, expected "
            f"{NAMES[want[wrong[0]]]}, got {NAMES[got[wrong[0]]]}{others}",
            wrong,
        )


chart_check = partial(Check, driver=plays, judge=judge, story=tell)

BLACKJACK_POLICY = Question(
    "blackjack_policy",
    "The optimal blackjack policy",
    3,
    [
        chart_check(
            "hard", "Hands with no usable ace are played optimally", cases=[case(hands=HARD)]
        ),
        chart_check(
            "soft", "Hands with a usable ace are played optimally", cases=[case(hands=SOFT)]
        ),
    ],
)
