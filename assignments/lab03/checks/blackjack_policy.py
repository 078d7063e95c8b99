"""The blackjack policy. The public cases hold every hand."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, draw

blackjack_policy = Question("blackjack_policy", "The optimal blackjack policy", 3)
chart_check = partial(blackjack_policy.check, count=10, seconds=1, story="0 sticks, and 1 hits")


@chart_check("hard", "Hands with no usable ace are played optimally", ace=0)
@chart_check("soft", "Hands with a usable ace are played optimally", ace=1)
def column(lab: Any, ace: int, card: int = draw.one_of(*range(1, 11))) -> Observed:
    for total in range(12 if ace else 4, 22):
        yield f"blackjack_policy{total, card, ace}", lab.blackjack_policy(total, card, ace)
