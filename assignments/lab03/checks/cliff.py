"""CliffWalking's rules on a smaller grid."""

from dataclasses import replace
from functools import partial
from itertools import product

from rlgrade.checks import Question
from rlgrade.worlds import MDP

from .learning import Task

cliff = Question("cliff", "Learn to walk along the cliff", 6)
HEIGHT, WIDTH, START, GOAL = 3, 6, 12, 17


def short_cliff() -> MDP:
    rows = []
    for row, column, action in product(range(HEIGHT), range(WIDTH), range(4)):
        down, right = [(-1, 0), (0, 1), (1, 0), (0, -1)][action]
        to = min(max(row + down, 0), HEIGHT - 1) * WIDTH + min(max(column + right, 0), WIDTH - 1)
        outcome = (START, -100, False) if START < to < GOAL else (to, -1, to == GOAL)
        rows.append((row * WIDTH + column, action, 1, *outcome))
    return MDP.from_rows(rows, START)


EDGE = Task(
    "a 3 by 6 cliff",
    short_cliff,
    "↑→↓←",
    list(range(18)),
    ["→→→→→↓", "→→→→→↓", "↑CCCCG"],
    "The start is at the bottom left. C is the cliff, and G the goal.",
    gamma=1.0,
    max_steps=100,
    budget=25_000,
)
SAFE = replace(EDGE, rows=["→→→→→↓", "↑↑↑↑→↓", "↑CCCCG"])

EDGE.add_check(
    cliff,
    "QLearning",
    "Q-learning finds the shortest route, along the edge",
    regret=0.5,
    epsilon=0.1,
    alpha=0.5,
    episodes=120,
)
on_policy = partial(SAFE.add_check, cliff, regret=20, on_policy=True, epsilon=0.4)
on_policy(
    "Sarsa",
    "SARSA, which knows that it explores, keeps away from the edge",
    decay=0.7,
    episodes=400,
)
on_policy("ExpectedSarsa", "Expected SARSA keeps away from the edge too", alpha=0.5, episodes=120)
