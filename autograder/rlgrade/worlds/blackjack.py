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
# Where the choice is open: below 12 no card can bust the hand.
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


@cache
def model() -> MDP:
    """A natural looks like any other soft 21 but pays more, so it has a state of its own.

    That state is the otherwise unused (0, dealer's card, 1), and is `seen` as the soft 21.
    """
    # Hands are counted with every ace as 1. One that holds an ace scores 10 more where that fits.
    low, ace = np.indices((32, 2))
    soft = ace * (low <= 11)
    score = low + 10 * soft
    # ends[low, ace] is the chance of each final score of a dealer with that hand. Bust is 0.
    ends = np.eye(22)[score * (score <= 21)]
    for hand in sorted(map(tuple, np.argwhere(score < 17)), reverse=True):
        ends[hand] = sum(p * ends[hand[0] + c, hand[1] | (c == 1)] for c, p in CARDS.items())

    rows, start, seen = [], np.zeros(N_STATES), np.arange(N_STATES)
    scores, softs = score.tolist(), soft.tolist()
    for up, chance in CARDS.items():
        names = [[encode(scores[n][a], up, softs[n][a]) for a in (0, 1)] for n in range(32)]
        dealer = ends[up, int(up == 1)].tolist()
        natural = encode(0, up, 1)
        seen[natural] = names[11][1]
        hands = {names[n][a]: (n, a) for n, a in product(range(2, 22), (0, 1))}
        for state, (n, a) in {**hands, natural: (11, 1)}.items():
            mine = scores[n][a]
            odds = {1: sum(dealer[:mine]), 0: dealer[mine], -1: sum(dealer[mine + 1 :])}
            if state == natural:  # only another natural ties with it
                tie = CARDS[11 - up] if up in (1, 10) else 0
                odds = {1: 1 - tie, 0: tie}
            rows += [(state, 0, p, state, pay, True) for pay, p in odds.items() if p]
            for card, p in CARDS.items():
                bust = n + card > 21
                rows.append((state, 1, p, names[n + card][a or card == 1], -bust, bust))
        for (one, p), (two, q) in product(CARDS.items(), repeat=2):
            dealt = natural if {one, two} == {1, 10} else names[one + two][1 in (one, two)]
            start[dealt] += chance * p * q
    return replace(MDP.from_rows(rows, start, N_STATES), seen=seen)
