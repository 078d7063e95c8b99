"""The yardstick: the processor time of 100,000 steps of textbook Q-learning on Gymnasium.

Machines differ, so every time is given in yardsticks, measured in the same run. This is a fixed
baseline, written the way a first attempt is. Do not make it faster.
"""

import statistics
import time
from collections.abc import Callable

import gymnasium as gym
import numpy as np

STEPS = 100_000


def textbook() -> None:
    lake, rng, Q = gym.make("FrozenLake-v1"), np.random.default_rng(0), np.zeros((16, 4))
    s = lake.reset(seed=0)[0]
    for _ in range(STEPS):
        q = Q[s]
        a = int(rng.choice(np.arange(4) if rng.random() < 0.1 else np.flatnonzero(q == q.max())))
        s2, r, ended, cut_off, _ = lake.step(a)
        future = 0.0 if ended else 0.99 * Q[s2].max()
        q[a] += 0.1 * (float(r) + future - q[a])
        s = lake.reset()[0] if ended or cut_off else s2


def processor_time(work: Callable[[], object]) -> float:
    """The median of three."""
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return statistics.median(times)
