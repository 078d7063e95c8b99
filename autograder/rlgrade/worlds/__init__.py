"""Small worlds with known models: fast to act in, and exact to evaluate a policy in.

All of this ships to students, so the solver is elsewhere: `rlgrade.authoring.optimum`.
"""

from rlgrade.worlds import blackjack
from rlgrade.worlds.drawing import draw_blackjack, draw_grid
from rlgrade.worlds.environment import TableEnv
from rlgrade.worlds.evaluation import finishing_chance, start_value, state_values
from rlgrade.worlds.mdp import MDP
from rlgrade.worlds.toy_text import cliff, lake, taxi

__all__ = [
    "MDP",
    "TableEnv",
    "blackjack",
    "cliff",
    "draw_blackjack",
    "draw_grid",
    "finishing_chance",
    "lake",
    "start_value",
    "state_values",
    "taxi",
]
