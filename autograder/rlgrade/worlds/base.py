"""Gives our worlds the attributes and methods that a world from `gym.make` has.

A correct loop may render, print `env.spec.id` or make a second world. None of it may cost a point.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.envs.registration import EnvSpec

WRAPPERS = 3  # `gym.make` puts up to this many around a world


class World(gym.Env):
    """A subclass sets the two spaces and `limit`, keeps `t`, and writes `reset` and `step`.

    It also imitates the wrappers of `gym.make`, since real ones would slow every step.
    """

    __slots__ = ("_depth",)  # kept out of `__dict__`, which the layers share: see `env`
    _depth: int

    metadata = {"render_modes": ["human", "ansi", "rgb_array"], "render_fps": 4}
    limit: int | None = None  # an episode is truncated after this many steps
    t = 0  # the steps of this episode so far

    def render(self) -> Any:
        """Shows nothing, and returns a blank of the kind that the mode promises."""
        if self.render_mode == "rgb_array":
            return np.zeros((64, 64, 3), np.uint8)
        return "" if self.render_mode == "ansi" else None

    @property
    def spec(self) -> EnvSpec:
        def another(render_mode: str | None = None, **options: Any) -> World:
            world = deepcopy(self)
            world.render_mode, world._depth = render_mode, 0
            return world

        return _registered(type(self).__name__, another, self.limit)

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        """`gym.make` sets it on what it builds. Ours is already right."""

    @property
    def env(self) -> "World":
        """The same world, one wrapper further in. The layers end, so a loop over them does too."""
        depth = getattr(self, "_depth", 0)
        if depth == WRAPPERS:
            raise AttributeError("the innermost world has no attribute 'env'")
        inner = object.__new__(type(self))
        inner.__dict__ = self.__dict__
        inner._depth = depth + 1
        return inner

    @property
    def _max_episode_steps(self) -> int | None:
        return self.limit

    @_max_episode_steps.setter
    def _max_episode_steps(self, limit: int) -> None:
        self.limit = limit

    @property
    def _elapsed_steps(self) -> int:
        return self.t

    @classmethod
    def class_name(cls) -> str:
        return cls.__name__

    def __repr__(self) -> str:
        return str(self)


class Wrapper(gym.Wrapper):
    """The base of our own wrappers. It shows nothing, and does not hide the time limit."""

    def render(self) -> None:
        return None

    @property
    def _max_episode_steps(self) -> int | None:
        return self.spec.max_episode_steps if self.spec else None

    @property
    def _elapsed_steps(self) -> int:
        return self.env.get_wrapper_attr("_elapsed_steps")


def made(kind: type[gym.Env], limit: int | None = None) -> gym.Env:
    """A student's own world, as `gym.make` would build it, though they may not register it."""
    env = kind()
    env.spec = _registered(kind.__name__, partial(_new, kind), limit)
    return Wrapper(env if limit is None else gym.wrappers.TimeLimit(env, limit))


def _new(kind: type[gym.Env], **options: Any) -> gym.Env:
    return kind()  # theirs need not take a `render_mode`


def _registered(name: str, build: Callable[..., gym.Env], limit: int | None) -> EnvSpec:
    """A spec that `gym.make` accepts, whole or by its id."""
    spec = EnvSpec(f"rlgrade/{name}-v0", build, max_episode_steps=limit, disable_env_checker=True)
    gym.registry[spec.id] = spec
    return spec
