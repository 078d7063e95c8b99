"""The questions of Lab 5, with their public checks."""

from rlgrade.checks.model import Lab

from .acting import EPSILON_GREEDY, OPTIMAL_ACTION
from .encoders import ONE_HOT, TILE_CODING
from .grid import BETTER_WAY, ONE_UPDATE, SHORTEST_CHANGE
from .learning import MOUNTAIN_CAR, TABULAR
from .loop import TRAIN
from .updates import Q_LEARNING, SARSA, TD_UPDATE
from .values import Q_VALUES

LAB = Lab(
    "lab05",
    "Linear function approximation",
    [
        Q_VALUES,
        OPTIMAL_ACTION,
        ONE_HOT,
        TILE_CODING,
        EPSILON_GREEDY,
        TD_UPDATE,
        SARSA,
        Q_LEARNING,
        TRAIN,
        TABULAR,
        MOUNTAIN_CAR,
        ONE_UPDATE,
        SHORTEST_CHANGE,
        BETTER_WAY,
    ],
)
