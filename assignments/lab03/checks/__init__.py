"""Lab 3's public checks. Every expected value here can be worked out on paper."""

from rlgrade.checks.model import Lab

from .acting import EPSILON_GREEDY
from .double import DOUBLE_Q
from .evaluation import EVALUATE
from .extras import EXPLORING_STARTS, MAXIMIZATION_BIAS
from .learning import BLACKJACK, CLIFF, FROZEN_LAKE, TAXI
from .methods import EXPECTED_SARSA, Q_LEARNING, SARSA
from .monte_carlo import MONTE_CARLO
from .planning import VALUE_ITERATION
from .strategy import BLACKJACK_POLICY
from .td import STEP_SIZE, TD_UPDATE
from .training import TRAIN

LAB = Lab(
    "lab03",
    "Tabular control with Monte Carlo and TD methods",
    [
        EPSILON_GREEDY,
        STEP_SIZE,
        TD_UPDATE,
        SARSA,
        EXPECTED_SARSA,
        Q_LEARNING,
        DOUBLE_Q,
        MONTE_CARLO,
        TRAIN,
        EVALUATE,
        VALUE_ITERATION,
        BLACKJACK_POLICY,
        BLACKJACK,
        CLIFF,
        TAXI,
        FROZEN_LAKE,
        EXPLORING_STARTS,
        MAXIMIZATION_BIAS,
    ],
)
