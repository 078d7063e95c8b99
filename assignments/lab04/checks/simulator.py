"""The blackjack simulator, with stacked cards."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Wrong, draw, example
from rlgrade.checks.data import plain

from .games import HANDS

simulator = Question("simulator", "A blackjack simulator", 6)
check = partial(simulator.check, weight=1.5, count=3)
Calls = list[list[Any]]  # a hand's sum and ace, and the cards that `draw` then gives


@draw.generator
def hits(d: draw.Draw, aces: bool) -> Calls:
    """A few hands with a card, and in one case all of them."""
    calls = [[*hand, c] for hand in HANDS for c in range(1, 11) if (hand[1] or c == 1) == aces]
    return d.rng.sample(calls, len(calls) if d.special("every hand") else 3)


@draw.generator
def sticks(d: draw.Draw, lowest: int) -> Calls:
    """Each stack meets every sum that could beat it. Low cards make the dealer's hand long."""
    cards = [lowest, *range(lowest, d(draw.one_of(10, 10, 6, 2)) + 1)]
    stacks = [d.rng.choices(cards, k=11) for _ in range(3)]
    hands = [(total, total > 11 and d.rng.random() < 0.3) for total in range(4, 22)]
    return [[*hand, *stack] for stack in stacks for hand in [d.rng.choice(hands[:13]), *hands[13:]]]


hitting = partial(check, method="hit", dealer_card=6)
ACES = {"calls": sticks(lowest=1), "dealer_card": draw.any_of(1, 1, 1, *range(1, 11)), "count": 8}


@hitting("hit", "`hit` adds one card", weight=1, calls=hits(aces=False))
@example(calls=[[11, False, 10]], expected=(21, False))
@hitting("aces", "An ace counts as 11 while that fits, and then as 1", calls=hits(aces=True))
@example(calls=[[16, True, 6]], expected=(12, False))
@check("stick", "The dealer draws to 17 or more, and then the higher sum wins unless it is bust")
@example(dealer_card=9, calls=[[19, False, 10]], expected=0)
@check("dealer", "The dealer's aces count as usual, any 17 sticks, and no 21 is special", **ACES)
@example(dealer_card=1, calls=[[18, False, 6, 3]], expected=1)
@example(dealer_card=10, calls=[[21, False, 1]], expected=0)
@example(dealer_card=10, calls=[[21, True, 5, 6]], expected=0)
@example(dealer_card=2, calls=[[17, False, 1, 1, 1, 1, 6, 1, 1, 1, 1, 1]], expected=0)
@check("afresh", "Each `stick` plays out the dealer afresh", weight=0.5, count=2, reused=True)
@example(dealer_card=10, calls=[[19, False, 10], [19, False, 8]], expected=1)
def deals(
    lab: Any,
    method: str = "stick",
    dealer_card: int = draw.any_of(*range(2, 11)),
    calls: Calls = sticks(lowest=2),
    reused: bool = False,
) -> Observed:
    def draw() -> int:
        if not stack:
            raise Wrong("one call drew more than 20 cards", "endless")
        return stack.pop(0)

    for number, (points, ace, *cards) in enumerate(calls):
        hand, stack = (points, ace), cards + [10] * 20  # for a dealer who draws too much
        if number == 0 or not reused:
            simulator = lab.BlackjackSimulator(dealer_card, draw)
        match result := plain(getattr(simulator, method)(hand)):
            case [int(total) | float(total), _] if total > 21:
                result = "a bust"
        yield f"{method}({hand})", result
