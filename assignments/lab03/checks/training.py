"""`train`, audited call by call on a scripted environment with an agent that only takes notes."""

from rlgrade.checks.model import Question
from rlgrade.checks.training import training_checks

from ..drivers.loops import train

TRAIN = Question(
    "train",
    "The training loop",
    9,
    training_checks(train, updates=2, flags=2, actions=2, returns=2, seed=1),
)
