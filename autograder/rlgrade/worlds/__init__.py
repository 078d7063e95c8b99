"""Small worlds with known models: fast to act in, and exact to evaluate a policy in.

All of this ships to students, so the solver is elsewhere: `rlgrade.authoring.optimum`.
"""

from rlgrade.worlds import blackjack
from rlgrade.worlds.base import World, Wrapper, made
from rlgrade.worlds.drawing import draw_grid
from rlgrade.worlds.environment import TableEnv, ToyText
from rlgrade.worlds.evaluation import finishing_chance, start_value, state_values
from rlgrade.worlds.mdp import MDP
from rlgrade.worlds.toy_text import cliff, lake, taxi

__all__ = [
    "MDP",
    "TableEnv",
    "ToyText",
    "World",
    "Wrapper",
    "blackjack",
    "cliff",
    "draw_grid",
    "finishing_chance",
    "lake",
    "made",
    "start_value",
    "state_values",
    "taxi",
]
