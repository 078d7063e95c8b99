"""Taxi on a 3 by 3 grid, with one passenger and one destination. The taxi starts anywhere."""

from functools import partial

from rlgrade.checks import Question
from rlgrade.worlds import MDP

from .learning import Task, neighbor, starting_in

taxi = Question("taxi", "Learn to drive the taxi", 6)
CHART = ["↓↓↓#→→d", "↓↓←#→↑↑", "p←←#↑↑↑"]  # each cell is a state
WAITING, ABOARD, ARRIVED = 14, 18, 6


def small_taxi() -> MDP:
    rows = []
    for state in range(21):
        outcomes = [(neighbor(CHART, state, arrow), -1, False) for arrow in "↓↑→←"]
        outcomes.append((ABOARD, -1, False) if state == WAITING else (state, -10, False))
        outcomes.append((state, 20, True) if state == ARRIVED else (state, -10, False))
        rows += [(state, action, 1, *outcome) for action, outcome in enumerate(outcomes)]
    return starting_in(MDP.from_rows(rows), [state for state in range(21) if state % 7 < 3])


FARE = Task(
    "a 3 by 3 Taxi with one fare, from the bottom left to the top right",
    make=small_taxi,
    symbols="↓↑→←pd",
    chart=CHART,
    key="Empty (left of #) and with the passenger (right): p picks up, d drops off.\n"
    "Many routes tie, and squares that lie off the route may point anywhere.",
    gamma=0.99,
    max_steps=200,
    budget=3000,
    regret=2,
    value_error=6.5,
)
add_check = partial(FARE.add_check, taxi, epsilon=0.1, alpha=1.0, episodes=100)
add_check("q_learning", "Q-learning learns to fetch and deliver the passenger", value_error=2)
add_check("expected_sarsa", "Expected SARSA learns to fetch and deliver", exploring=0.1, regret=5)
