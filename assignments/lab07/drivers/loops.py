"""Drivers of `rollout` and `train`, with the stand-ins that record what they do."""

import random
from collections.abc import Callable
from types import ModuleType
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.model import Wrong
from rlgrade.worlds import World, Wrapper, made

from .calls import alike, mended, require_unchanged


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


def draw(rng: Any, name: str, own: Callable[[Any], Any]) -> float:
    """A stand-in's random number. `rng` may be no generator, if the student's `own` needs none."""
    if hasattr(rng, "random"):
        return float(rng.random())

    def works(generator: Any) -> bool:
        try:
            own(generator)
        except Exception:
            return False
        return True

    if not works(rng) and works(np.random.default_rng(0)):
        raise Wrong(f"your `{name}` needs a generator, but was given rng={rng!r:.50}", "no rng")
    return random.random()


def rollout(
    lab: ModuleType,
    gain: float,
    states: Any,
    rewards: Any,
    flags: Any,
    first_seed: int | None,
    seed: int,
) -> Any:
    """With a large gain on each axis, an action shows which state it was drawn for."""
    weights = [[gain, 0], [0, gain], [0, 0]]
    own: Any = getattr(lab, "sample_action", None)

    def sample_action(theta: Any, state: Any, rng: Any = None) -> np.ndarray:
        if not alike(plain(theta), weights):
            raise Wrong("sample_action was not given rollout's theta", "another theta")
        noise = [draw(rng, "sample_action", lambda rng: own(theta, state, rng)) for _ in state]
        return gain * np.array(state, float) + 0.1 + noise

    env, second = Scripted(states, rewards, flags), Scripted(states, rewards, flags)
    given, rng = {"theta": np.array(weights, float)}, np.random.default_rng(seed)
    seeding = {} if first_seed is None else {"seed": first_seed}
    with replaced(lab, "sample_action", sample_action):
        episode = plain(lab.rollout(env, given["theta"], rng, **seeding))
        if first_seed is None:  # a seed may fix the noise too
            lab.rollout(second, given["theta"], rng)
    require_unchanged({"theta": weights}, given)
    return {"episode": episode, "taken": env.actions, "next": second.actions, "seeds": env.seeds}


class Episode(NamedTuple):
    states: np.ndarray
    actions: np.ndarray
    rewards: np.ndarray


class Recorder:
    """Stand-ins for `rollout` and `batch_gradient`. Each episode carries its number as its x."""

    def __init__(self, rewards: Any, gradients: Any, own_rollout: Any) -> None:
        self.rewards, self.gradients, self.own_rollout = rewards, gradients, own_rollout
        self.env = Scripted([[0, 0]])
        self.plays: list[dict[str, Any]] = []
        self.batches: list[dict[str, Any]] = []

    def rollout(self, env: Any, theta: Any, rng: Any, seed: Any = None) -> Episode:
        number = len(self.plays)
        if number == len(self.rewards):
            raise Wrong(f"rollout was called more than {number} times", "too many episodes")
        if not isinstance(getattr(env, "unwrapped", None), Scripted):
            raise Wrong("rollout was not given train's env", "another env")
        # Seeding the environment directly, just before, is as good as passing the seed on.
        seeds = [each for each in [*self.env.seeds, plain(seed)] if each is not None]
        self.env.seeds.clear()
        noise = draw(rng, "rollout", self._play_one_step)
        self.plays.append(plain({"theta": theta, "seeds": seeds, "noise": noise}))
        rewards = np.array(self.rewards[number], float)
        states = np.full((len(rewards), 2), number / 1024)
        return Episode(states, np.ones_like(states), rewards)

    def _play_one_step(self, rng: Any) -> None:
        self.own_rollout(Scripted([[0, 0]] * 2, [0.0]), np.zeros((3, 2)), rng)

    def batch_gradient(
        self, theta: Any, episodes: Any, gamma: Any, use_baseline: Any = True
    ) -> Any:
        numbers = [round(float(episode[0][0][0]) * 1024) for episode in episodes]
        self.batches.append(
            plain({"theta": theta, "episodes": numbers, "gamma": gamma, "baseline": use_baseline})
        )
        return np.array(self.gradients[(len(self.batches) - 1) % len(self.gradients)], float)


def train(
    lab: ModuleType, theta: Any, settings: dict[str, Any], rewards: Any, gradients: Any, units: Any
) -> Any:
    """`units` holds each of the scripted gradients, normalised."""
    recorder = Recorder(rewards, gradients, getattr(lab, "rollout", None))
    given = np.array(theta, float)
    with (
        replaced(lab, "rollout", recorder.rollout),
        replaced(lab, "batch_gradient", recorder.batch_gradient),
        mended(lab, normalize=[([g], unit) for g, unit in zip(gradients, units, strict=True)]),
    ):
        result = lab.train(recorder.env, given, len(gradients), **settings)
    return {
        "result": result,
        "plays": recorder.plays,
        "batches": recorder.batches,
        "given": given,
    }


class Mirrored(Wrapper):
    """A world whose controls may be reversed, and which allows only so many steps."""

    def __init__(self, env: gym.Env, signs: list[int], budget: int) -> None:
        super().__init__(env)
        self.signs, self.budget, self.steps = np.array(signs, float), budget, 0

    def step(self, action: Any) -> Any:
        self.steps += 1
        if self.steps > self.budget:
            raise Wrong(f"training took more than its {self.budget:,} steps")
        return self.env.step(self.signs * action)


def learn(
    lab: ModuleType, world: str, signs: list[int], iterations: int, settings: Any, seed: int
) -> Any:
    env = made(getattr(lab, world), 40)
    budget = 40 * iterations * settings["batch_size"]
    return lab.train(
        Mirrored(env, signs, budget), np.zeros((3, 2)), iterations, seed=seed, **settings
    )
