"""The blackjack simulator, with stacked cards."""

from functools import partial
from typing import Any

from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_list, as_number, show

from ..drivers.search import deals

BUST = (22, False)


def hits(*lines: tuple[tuple[int, bool], int, tuple[int, bool]]) -> Case:
    """Each line is a hand, the card that it draws, and the hand that this makes."""
    calls = [("hit", hand, [card]) for hand, card, _ in lines]
    return case(dealer_card=6, calls=calls, expected=[after for _, _, after in lines])


def sticks(dealer_card: int, *lines: tuple[int, list[int], int], soft: bool = False) -> Case:
    """Each line is the player's sum, the cards that the dealer may draw, and the payoff."""
    calls = [("stick", (total, soft), cards) for total, cards, _ in lines]
    return case(dealer_card=dealer_card, calls=calls, expected=[pay for _, _, pay in lines])


def read(method: str, result: Any) -> tuple[list[float], str]:
    if method == "stick":
        payoff = as_number(result, "what `stick` returns")
        return [payoff], show(payoff)
    total, ace = as_array(result, (2,), "what `hit` returns").tolist()
    if total > 21:
        return list(BUST), f"a bust ({show(total)})" if total != BUST[0] else "a bust"
    return [total, ace], f"({show(total)}, {bool(ace) if ace in (0, 1) else show(ace)})"


def judge(result: Any, case: Case) -> None:
    calls = case.inputs["calls"]
    results = as_list(result, "the results", len(calls))
    found = [read(call[0], each) for call, each in zip(calls, results, strict=True)]
    for at, (method, hand, cards) in enumerate(calls):
        want, wanted = read(method, case.expected[at])
        if found[at][0] != want:
            raise Wrong(
                f"call {at + 1} is {method}({tuple(hand)}), and draw() gives {show(cards)[1:-1]}\n"
                f"expected {wanted}, got {found[at][1]}",
                [numbers for numbers, _ in found],
            )


simulator_check = partial(
    Check, driver=deals, judge=judge, story="BlackjackSimulator(dealer_card={dealer_card}, draw)"
)

SIMULATOR = Question(
    "simulator",
    "A blackjack simulator",
    6,
    [
        simulator_check(
            "hit",
            "`hit` adds one card",
            cases=[
                hits(((12, False), 5, (17, False)), ((11, False), 10, (21, False))),
                hits(((15, False), 7, BUST), ((4, False), 2, (6, False))),
            ],
        ),
        simulator_check(
            "aces",
            "An ace counts as 11 while that fits, and then as 1",
            weight=1.5,
            cases=[
                hits(((7, False), 1, (18, True)), ((10, False), 1, (21, True))),
                hits(((11, False), 1, (12, False)), ((20, False), 1, (21, False))),
                hits(((13, True), 8, (21, True)), ((16, True), 6, (12, False))),
                hits(((15, True), 1, (16, True)), ((21, True), 1, (12, False))),
                hits(((21, True), 10, (21, False)), ((21, False), 1, BUST)),
            ],
        ),
        simulator_check(
            "stick",
            "The dealer draws to 17 or more, and then the higher sum wins unless it is bust",
            weight=1.5,
            cases=[
                sticks(9, (20, [10], 1)),
                sticks(9, (18, [10], -1)),
                sticks(9, (19, [10], 0)),
                sticks(6, (8, [10, 6], 1)),
                sticks(6, (20, [10, 5], -1)),
                sticks(2, (18, [3, 4, 2, 5, 2], 0)),
                sticks(10, (18, [7, 4], 1)),
            ],
        ),
        simulator_check(
            "dealer",
            "The dealer's aces count as the player's do, any 17 sticks, and naturals are ignored",
            weight=1.5,
            cases=[
                sticks(1, (19, [8, 9], 0)),
                sticks(8, (19, [1, 9], 0)),
                sticks(1, (18, [6, 3], 1)),
                sticks(2, (17, [4, 1, 4], 0)),
                sticks(1, (18, [5, 10, 3], -1)),
                sticks(1, (18, [1, 1, 5], 0)),
                sticks(10, (21, [1], 0)),
                sticks(10, (21, [5, 6], 0), soft=True),
                sticks(10, (21, [9], 1), soft=True),
            ],
        ),
        simulator_check(
            "afresh",
            "Each `stick` plays out the dealer afresh",
            weight=0.5,
            cases=[sticks(10, (19, [10], -1), (19, [8], 1), (19, [3, 6], 0), (19, [4, 9], 1))],
        ),
    ],
)
