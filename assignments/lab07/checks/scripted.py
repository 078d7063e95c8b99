"""What the stand-ins of `rollout` and `train` share."""

import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks import Wrong
from rlgrade.checks.data import plain
from rlgrade.worlds import World


class Scripted(World):
    """Shows these states and pays these rewards, whatever it is told, and notes each call."""

    def __init__(self, states: Any = (), rewards: Any = (), flags: Any = (False, True)) -> None:
        self.observation_space = gym.spaces.Box(-1, 1, (2,), np.float64)
        self.action_space = gym.spaces.Box(-0.025, 0.025, (2,), np.float64)
        self.states, self.rewards, self.flags = states, rewards, flags
        self.limit = max(len(rewards), 40)
        self.seeds: list[Any] = []
        self.actions: list[Any] = []

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        super().reset(seed=seed)
        if self.actions or len(self.seeds) > 100:
            raise Wrong("the environment was reset again", "reset again")
        self.seeds.append(plain(seed))
        self.state = np.array(self.states[0], float)
        return self.state.copy(), {}

    def step(self, action: Any) -> Any:
        if not self.seeds:
            raise Wrong("env.step was called before env.reset", "no reset")
        if self.t == len(self.rewards):
            raise Wrong("env.step was called after the episode had ended", "went on")
        self.actions.append(plain(action))
        self.t += 1
        self.state = np.array(self.states[self.t], float)
        flags = self.flags if self.t == len(self.rewards) else (False, False)
        return self.state.copy(), self.rewards[self.t - 1], *flags, {}


def noise_from(rng: Any, name: str, *own: Callable[[Any], Any]) -> float:
    """A stand-in's random number. `rng` may be no generator, if the student's code needs none.

    `own` are their ways to draw an action. The first that runs at all decides.
    """
    if hasattr(rng, "random"):
        return float(rng.random())

    def twice(act: Callable[[Any], Any], generator: Any) -> Any:
        with suppress(Exception):
            return [plain(act(generator)), plain(act(generator))]

    for act in own:
        actions = twice(act, rng)
        if actions and actions[0] != actions[1]:
            break
        if actions or twice(act, np.random.default_rng(0)):
            raise Wrong(f"`{name}` needs a generator, but was given rng={rng!r:.50}", "no rng")
    return random.random()
