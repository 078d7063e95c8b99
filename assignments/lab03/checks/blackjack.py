"""Blackjack where the dealer always shows a 7, and the player starts from 12 to 21."""

from functools import partial

from rlgrade.checks import Question
from rlgrade.worlds.blackjack import encode, model

from .learning import Task, starting_in

blackjack = Question("blackjack", "Learn to play blackjack", 6)
HANDS = [encode(total, 7, ace) for ace in (0, 1) for total in range(12, 22)]
COLUMN = Task(
    "blackjack against a dealer's 7",
    lambda: starting_in(model(), HANDS),
    ".h",
    HANDS,
    ["hhhhh.....", "hhhhhh...."],
    "Sums 12 to 21, with no usable ace (above) and with one (below): h hits, . sticks.",
    gamma=1.0,
    max_steps=20,
    budget=20_000,
)
add_check = partial(COLUMN.add_check, blackjack, epsilon=0.6, episodes=2500)
add_check("MonteCarlo", "Monte Carlo learns when to stick", regret=0.11)
add_check("QLearning", "Q-learning learns when to stick", regret=0.08, decay=0.8)
