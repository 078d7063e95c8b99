"""An exact model of Gymnasium's Blackjack-v1 with `sab=True`, which has no table of its own.

Action 0 sticks and 1 hits. An observation (sum, dealer's card, usable ace) is one of 704 integers.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from rlgrade.worlds.mdp import MDP

SHAPE = (32, 11, 2)
N_STATES = 704
CARDS = {card: (4 if card == 10 else 1) / 13 for card in range(1, 11)}
# The hands that need a decision. Below 12 no card can bust the hand, so hitting is always right.
DECISIONS = list(product(range(12, 22), range(1, 11), (0, 1)))


def encode(total: int, dealer_card: int, usable_ace: int) -> int:
    return (total * 11 + dealer_card) * 2 + usable_ace


def tabulate(rule: Callable[[int, int, int], int]) -> np.ndarray:
    """The policy that follows `rule(sum, dealer's card, usable ace)` from 12 on, and hits below."""
    policy = (np.arange(N_STATES) < encode(12, 0, 0)).astype(int)
    for hand in DECISIONS:
        policy[encode(*hand)] = rule(*hand)
    return policy


def differences(policy: np.ndarray, other: np.ndarray) -> list[tuple[int, int, int]]:
    """Those of the 200 decisions on which two policies disagree."""
    return [hand for hand in DECISIONS if policy[encode(*hand)] != other[encode(*hand)]]


# Below, a hand is (low, has_ace): its sum with every ace counted as 1, and whether it holds an ace.


def _score(low: int, has_ace: bool) -> int:
    """One ace counts as 11 if that does not bust the hand."""
    return low + 10 if has_ace and low <= 11 else low


def _state(low: int, has_ace: bool, dealer_card: int) -> int:
    score = _score(low, has_ace)
    return encode(score, dealer_card, int(score != low))


@cache
def _dealer_scores(low: int, has_ace: bool) -> np.ndarray:
    """The chance of each final score of a dealer who has this hand. A bust scores 0."""
    score = _score(low, has_ace)
    if score >= 17:
        return np.eye(22)[score if score <= 21 else 0]
    chances = np.zeros(22)
    for card, chance in CARDS.items():
        chances += chance * _dealer_scores(low + card, has_ace or card == 1)
    return chances


@cache
def model() -> MDP:
    """A natural looks like any other soft 21 but pays more, so it has a state of its own.

    That state is the otherwise unused (0, dealer's card, 1), and is `seen` as the soft 21.
    """
    rows, start, seen = [], np.zeros(N_STATES), np.arange(N_STATES)
    for dealer_card, dealer_chance in CARDS.items():
        dealer = _dealer_scores(dealer_card, dealer_card == 1).tolist()
        natural = encode(0, dealer_card, 1)
        seen[natural] = encode(21, dealer_card, 1)
        hands = {_state(*hand, dealer_card): hand for hand in product(range(2, 22), (False, True))}
        hands[natural] = (11, True)
        for state, (low, has_ace) in hands.items():
            score = _score(low, has_ace)
            # The chance of each reward for sticking.
            rewards = {1: sum(dealer[:score]), 0: dealer[score], -1: sum(dealer[score + 1 :])}
            if state == natural:  # only another natural ties with it
                tie = CARDS[11 - dealer_card] if dealer_card in (1, 10) else 0
                rewards = {1: 1 - tie, 0: tie}
            rows += [(state, 0, p, state, reward, True) for reward, p in rewards.items() if p]
            for card, p in CARDS.items():
                next_state = _state(low + card, has_ace or card == 1, dealer_card)
                bust = low + card > 21
                rows.append((state, 1, p, next_state, -1 if bust else 0, bust))
        for first, second in product(CARDS, repeat=2):
            if {first, second} == {1, 10}:
                state = natural
            else:
                state = _state(first + second, 1 in (first, second), dealer_card)
            start[state] += dealer_chance * CARDS[first] * CARDS[second]
    return replace(MDP.from_rows(rows, start, N_STATES), seen=seen)
