"""A small FrozenLake where only one move in five slips, and episodes start anywhere on the ice."""

from functools import partial

from gymnasium.envs.toy_text import FrozenLakeEnv

from rlgrade.checks import Question
from rlgrade.worlds import MDP

from .learning import Task, starting_in

frozen_lake = Question("frozen_lake", "Learn to cross the frozen lake", 6)
MAP, ICE = ["SFH", "FFF", "HFG"], [0, 1, 3, 4, 5, 7]
LAKE = Task(
    "a 3 by 3 lake, where one move in five slips",
    make=lambda: starting_in(MDP.from_P(FrozenLakeEnv(desc=MAP, success_rate=0.8).P), ICE),
    symbols="←↓→↑",
    chart=["↓↓H", "→↓↓", "H→G"],
    key="H is a hole, and G the goal. Some routes tie.",
    gamma=0.9,
    max_steps=3,
    budget=2400,
    regret=0.15,
    value_error=0.1,
)
add_check = partial(LAKE.add_check, frozen_lake, epsilon=0.5, episodes=650)
add_check("q_learning", "Q-learning learns the way, and its value", value_error=0.06, decay=0.7)
add_check("double_q", "Double Q-learning learns the way, and its value", decay=0.6)
