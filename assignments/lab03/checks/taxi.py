"""Taxi with one passenger and one destination. The taxi starts anywhere."""

from functools import partial
from itertools import product

from rlgrade import worlds
from rlgrade.checks import Question

from .learning import Task, starting_in

taxi = Question("taxi", "Learn to drive the taxi", 6)


def state(row: int, column: int, aboard: bool) -> int:
    """The passenger is at Y or aboard, and bound for R."""
    return ((row * 5 + column) * 5 + (4 if aboard else 2)) * 4


FARE = Task(
    "Taxi with one fare, from the bottom left to the top left",
    lambda: starting_in(worlds.taxi(), [state(*divmod(cell, 5), False) for cell in range(25)]),
    "↓↑→←pd",
    [0 if x == 5 else state(y, x % 6, aboard=x > 5) for y, x in product(range(5), range(11))],
    [
        "↓↓↓↓↓#d←↓↓↓",
        "↓↓↓↓↓#↑↑↓↓↓",
        "↓←←←←#↑↑←←←",
        "↓↑↑↑↑#↑↑↑↑↑",
        "p↑↑↑↑#↑↑↑↑↑",
    ],
    "Empty (left of #) and with the passenger (right): p picks up, d drops off.\n"
    "Many routes tie, and squares that lie off the route may point anywhere.",
    gamma=0.99,
    max_steps=200,
    budget=20_000,
)
add_check = partial(FARE.add_check, taxi, regret=5, epsilon=0.1, alpha=1.0, episodes=220)
add_check("QLearning", "Q-learning learns to fetch and deliver the passenger")
add_check("ExpectedSarsa", "Expected SARSA learns to fetch and deliver the passenger")
