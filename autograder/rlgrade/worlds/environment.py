"""A Gymnasium environment that plays out any MDP by looking its steps up."""

import random
import sys
from bisect import bisect
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks.model import Wrong
from rlgrade.worlds.base import World
from rlgrade.worlds.mdp import MDP, Table

# The cumulative chances of all outcomes but the last, and the outcomes:
# each is (chance, state, observation, reward, terminated).
Distribution = tuple[list[float], list[tuple[float, int, int, float, bool]]]


class ToyText(World):
    """Shows its `world` and its state under the names that Gymnasium's toy-text worlds use."""

    world: MDP
    s = -1  # the state, which is -1 until the first reset
    lastaction: Any = None

    @cached_property
    def P(self) -> Table:
        return self.world.to_P()

    @cached_property
    def initial_state_distrib(self) -> np.ndarray:
        return self.world.start.copy()

    @cached_property
    def desc(self) -> np.ndarray:
        """The map. A world that is no grid is one row of cells."""
        return np.asarray(self.world.grid or ["F" * self.nS], dtype="c")

    shape = property(lambda self: self.desc.shape)
    nrow = property(lambda self: self.shape[0])
    ncol = property(lambda self: self.shape[1])
    nS = property(lambda self: self.world.n_states)
    nA = property(lambda self: self.world.n_actions)
    has_reset = property(lambda self: self.s >= 0)


class TableEnv(ToyText):
    """Episodes are truncated after `max_steps` steps, as by Gymnasium's TimeLimit.

    `steps` counts the steps of all episodes. One more than `budget` raises Wrong.
    """

    def __init__(self, world: MDP, max_steps: int | None = None, budget: int | None = None) -> None:
        self.observation_space = gym.spaces.Discrete(world.n_states)
        self.action_space = gym.spaces.Discrete(world.n_actions)
        self.world = world
        self.steps = 0
        self.limit = max_steps
        self._budget = sys.maxsize if budget is None else budget
        self._began = self._deadline = 0
        self._starts, self._moves = _distributions(world)
        self._rng = random.Random()  # for single draws, far quicker than `np_random`

    @property
    def t(self) -> int:  # type: ignore[override]
        return self.steps - self._began

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[int, dict]:
        if seed is not None or self._np_random is None:
            super().reset(seed=seed)
            # Not `seed` itself, or an agent with the same seed would draw the same numbers.
            self._rng.seed(self.np_random.bytes(16))
        bounds, starts = self._starts
        _, self.s, observation, _, _ = starts[bisect(bounds, self._rng.random()) if bounds else 0]
        self._began, self.lastaction = self.steps, None
        self._deadline = sys.maxsize if self.limit is None else self.steps + self.limit
        return observation, {"prob": 1}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict]:
        try:
            bounds, outcomes = self._moves[self.s][action]
        except (KeyError, TypeError):
            bounds, outcomes = self._moves[self.s][self._legal(action)]
        self.steps = steps = self.steps + 1
        if steps > self._budget:
            raise Wrong(
                f"your code took more than {self._budget:,} steps, far more than this needs. "
                "Does every episode end, and does the agent learn?"
            )
        drawn = outcomes[bisect(bounds, self._rng.random()) if bounds else 0]
        chance, self.s, observation, reward, terminated = drawn
        self.lastaction = action
        return observation, reward, terminated, steps >= self._deadline, {"prob": chance}

    def _legal(self, action: Any) -> int:
        if self.s < 0:
            raise gym.error.ResetNeeded("env.step() was called before env.reset()")
        if not (isinstance(action, np.ndarray) and self.action_space.contains(action)):
            last = self.world.n_actions - 1
            raise ValueError(f"env.step() needs an action from 0 to {last}, not {action!r}")
        return int(action)


@lru_cache(maxsize=16)
def _distributions(world: MDP) -> tuple[Distribution, list[dict[int, Distribution]]]:
    """The distribution of the start, and of the outcome of each state and action."""
    seen = world.seen.tolist()

    def distribution(outcomes: Any) -> Distribution:
        bounds = list(accumulate([outcome[0] for outcome in outcomes[:-1]]))
        return bounds, [
            (chance, state, seen[state], reward, terminated)
            for chance, state, reward, terminated in outcomes
        ]

    starts = [(p, state, 0.0, False) for state, p in enumerate(world.start.tolist()) if p]
    moves = [dict(enumerate(map(distribution, row))) for row in world.outcomes]
    return distribution(starts), [*moves, {}]  # the last, state -1, allows no step before a reset
