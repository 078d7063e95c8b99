"""The experiments that `rlgrade run lab03` runs on your agents, with your training loop."""

from . import bias, blackjack, cliffs, grid, lake, taxi

PARTS = [
    blackjack.PART,
    grid.WARM_UP,
    cliffs.PLAIN,
    cliffs.SLIPPERY,
    taxi.PART,
    lake.PART,
    taxi.STEP_SIZES,
    blackjack.EXPLORING_STARTS,
    lake.TRUNCATION,
    cliffs.DECAY,
    bias.PART,
]
