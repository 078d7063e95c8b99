"""Blackjack where the dealer always shows a 7, and the first choice matters a lot."""

from functools import partial

from rlgrade.checks import Question
from rlgrade.worlds.blackjack import encode, model

from .learning import Task, starting_in

blackjack = Question("blackjack", "Learn to play blackjack", 6)
STARTS = [encode(total, 7, 0) for total in (8, 9, 10, 11, 18, 19, 20, 21)]
COLUMN = Task(
    "blackjack against a dealer's 7, from sums of 8 to 11 and 18 to 21",
    make=lambda: starting_in(model(), STARTS),
    symbols=".h",
    chart=["hhhhhhhhh....."],
    key="Sums 8 to 21, with no usable ace: h hits, . sticks. 12 to 17 are close, and may differ.",
    states=[encode(total, 7, 0) for total in range(8, 22)],
    gamma=1.0,
    max_steps=20,
    budget=10_000,
    regret=0.11,
)
monte_carlo = partial(COLUMN.add_check, blackjack, epsilon=0.35)
q_learning = partial(COLUMN.add_check, blackjack, regret=0.08, value_error=0.2, epsilon=0.6)
monte_carlo("monte_carlo", "Monte Carlo learns when to stick", episodes=1600)
q_learning("q_learning", "Q-learning learns when to stick", decay=0.8, episodes=700)
