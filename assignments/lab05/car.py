"""The mountain car, for the experiment and the checks."""

import math
from collections.abc import Sequence
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks.model import Wrong
from rlgrade.worlds import World

LOW, HIGH = (-1.2, -0.07), (0.6, 0.07)  # position and velocity
STARTS, GOAL = (-0.6, -0.4), 0.5


class MountainCar(World):
    """Gymnasium's MountainCar-v0 in plain arithmetic, which is quicker, with its own step limit.

    `pushes` holds each action's force, and `units` scales the two observations.
    """

    # Under the names that Gymnasium's car gives them.
    min_position, max_position, max_speed = LOW[0], HIGH[0], HIGH[1]
    goal_position, goal_velocity, force, gravity = GOAL, 0, 0.001, 0.0025
    state = property(lambda self: (self.position, self.velocity))

    def __init__(
        self,
        limit: int = 500,
        pushes: Sequence[float] = (-0.001, 0.0, 0.001),
        units: Sequence[float] = (1.0, 1.0),
    ) -> None:
        self.limit, self.pushes, self.units = limit, pushes, units
        self.low, self.high = np.multiply([LOW, HIGH], units).astype(np.float32)
        self.observation_space = gym.spaces.Box(self.low, self.high)
        self.action_space = gym.spaces.Discrete(len(pushes))
        self.lengths: list[int] = []  # of the finished episodes
        self.steps, self.running = 0, False

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[np.ndarray, dict]:
        super().reset(seed=seed)
        self.start_at(self.np_random.uniform(*STARTS))
        return self.observe(), {}

    def start_at(self, position: float) -> None:
        self.position, self.velocity = position, 0.0
        self.t, self.running = 0, True

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict]:
        if not self.running:
            raise Wrong("env.step was called when no episode was running")
        if action not in range(len(self.pushes)):
            raise Wrong(f"env.step was given {action!r}, which is not an action")
        speed = self.velocity + (
            self.pushes[int(action)] - self.gravity * math.cos(3 * self.position)
        )
        self.velocity = min(max(speed, LOW[1]), HIGH[1])
        self.position = min(max(self.position + self.velocity, LOW[0]), HIGH[0])
        if self.position == LOW[0]:
            self.velocity = max(self.velocity, 0.0)
        self.t += 1
        self.steps += 1
        arrived, late = self.position >= GOAL and self.velocity >= 0, self.t == self.limit
        if arrived or late:
            self.lengths.append(self.t)
            self.running = False
        return self.observe(), -1.0, arrived, late, {}

    def observe(self) -> np.ndarray:
        return np.array((self.position * self.units[0], self.velocity * self.units[1]), np.float32)
