"""The experiments that `rlgrade run lab02` runs on your agents, with your loop."""

from . import linear, off_policy, regrets, testbed

PARTS = [
    testbed.EPSILON,
    testbed.OPTIMISM,
    testbed.UCB,
    testbed.GRADIENT,
    testbed.START,
    testbed.STUDY,
    regrets.LONG_RUN,
    regrets.SWAP,
    regrets.DELAY,
    off_policy.PART,
    regrets.FORGETTING,
    linear.PART,
]
