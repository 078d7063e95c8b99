"""The bandits of the learning checks and the experiments. Each is a function for `play`."""

import random
from collections.abc import Callable, Sequence
from itertools import count

Pull = Callable[[int], float]


def gaussian(means: Sequence[float], seed: int) -> Pull:
    """Each arm pays its mean, plus normal noise with a standard deviation of 1."""
    rng = random.Random(f"arms {seed}")
    return lambda action: rng.gauss(means[action], 1.0)


def coins(chances: Sequence[float], seed: int, swap_at: int | None = None) -> Pull:
    """Each arm pays 1 with its chance, or else 0. After `swap_at` pulls their order is reversed."""
    rng, clock = random.Random(f"arms {seed}"), count()

    def pull(action: int) -> float:
        swapped = swap_at is not None and next(clock) >= swap_at
        return float(rng.random() < chances[-1 - action if swapped else action])

    return pull
