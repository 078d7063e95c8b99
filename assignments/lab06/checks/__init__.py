"""Lab 6's public checks. The world is compared with the true model, which optima.json holds."""

from rlgrade.checks.model import Lab

from .learning import POND
from .one_step import Q_LEARNING, SARSA
from .packaging import WORLD_REGISTER, WORLD_RENDER
from .reset import WORLD_RESET
from .step import WORLD_STEP
from .traces import SARSA_LAMBDA

LAB = Lab(
    "lab06",
    "The puddle world and eligibility traces",
    [WORLD_RESET, WORLD_STEP, WORLD_RENDER, WORLD_REGISTER, Q_LEARNING, SARSA, SARSA_LAMBDA, POND],
)
