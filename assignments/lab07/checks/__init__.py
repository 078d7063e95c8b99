"""Lab 7's public checks. Every expected value here can be worked out on paper."""

from rlgrade.checks.model import Lab

from .gradient import BASELINE, BATCH_GRADIENT, NORMALIZE, REWARDS_TO_GO
from .learning import CHAKRA, VISHAMC
from .packaging import REWARDS, WORLD_REGISTER
from .policy import GRAD_LOG_PROB, LOG_PROB, POLICY_MEAN, SAMPLE_ACTION
from .reset import WORLD_RESET
from .rollout import ROLLOUT
from .step import WORLD_STEP
from .training import TRAIN

LAB = Lab(
    "lab07",
    "Policy gradients for continuous control",
    [
        WORLD_RESET,
        WORLD_STEP,
        REWARDS,
        WORLD_REGISTER,
        POLICY_MEAN,
        SAMPLE_ACTION,
        LOG_PROB,
        GRAD_LOG_PROB,
        ROLLOUT,
        REWARDS_TO_GO,
        BASELINE,
        BATCH_GRADIENT,
        NORMALIZE,
        TRAIN,
        CHAKRA,
        VISHAMC,
    ],
    by_hand=("answers.md", "report.pdf", "README*"),
)
