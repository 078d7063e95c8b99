"""Gymnasium's tabular tasks, each read from the environment's own model.

Time limits are no part of a model. Gymnasium's are 200 steps for Taxi and 100 for FrozenLake.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from gymnasium.envs.toy_text import CliffWalkingEnv, FrozenLakeEnv, TaxiEnv
from gymnasium.envs.toy_text.frozen_lake import MAPS

from rlgrade.worlds.mdp import MDP


@cache
def cliff(slippery: bool = False) -> MDP:
    """CliffWalking-v1, or CliffWalkingSlippery-v1."""
    env = CliffWalkingEnv(is_slippery=slippery)
    grid = ["." * 12] * 3 + ["S" + "C" * 10 + "G"]
    return MDP.from_P(env.P, env.initial_state_distrib, grid=grid, arrows="↑→↓←")


@cache
def taxi() -> MDP:
    """Taxi-v4."""
    env = TaxiEnv()
    return MDP.from_P(env.P, env.initial_state_distrib)


def lake(rows: str | Sequence[str] = "4x4", slippery: bool = True) -> MDP:
    """FrozenLake-v1 on the map "4x4" or "8x8", or on rows of the letters S, F, H and G."""
    return _lake(tuple(MAPS[rows] if isinstance(rows, str) else rows), slippery)


@lru_cache(maxsize=16)
def _lake(rows: tuple[str, ...], slippery: bool) -> MDP:
    env = FrozenLakeEnv(desc=list(rows), is_slippery=slippery)
    return MDP.from_P(env.P, env.initial_state_distrib, grid=rows, arrows="←↓→↑")
