"""FrozenLake where only one move in five slips, and episodes start anywhere on the ice."""

from functools import partial

from gymnasium.envs.toy_text import FrozenLakeEnv

from rlgrade.checks import Question
from rlgrade.worlds import MDP

from .learning import Task, starting_in

frozen_lake = Question("frozen_lake", "Learn to cross the frozen lake", 6)
MAP = ["SFFF", "FHFH", "FFFH", "HFFG"]
ICE = [state for state, letter in enumerate("".join(MAP)) if letter in "SF"]
LAKE = Task(
    "the 4 by 4 lake, where one move in five slips",
    lambda: starting_in(MDP.from_P(FrozenLakeEnv(desc=MAP, success_rate=0.8).P), ICE),
    "←↓→↑",
    list(range(16)),
    ["↓→↓←", "↓H↓H", "→↓↓H", "H→→G"],
    "H is a hole, and G the goal.",
    gamma=0.9,
    max_steps=5,
    budget=10_000,
)
add_check = partial(
    LAKE.add_check, frozen_lake, regret=0.15, value_error=0.1, epsilon=0.4, decay=0.6, episodes=1200
)
add_check("QLearning", "Q-learning learns the way across, and what it is worth")
add_check("DoubleQLearning", "Double Q-learning learns the way across, and what it is worth")
