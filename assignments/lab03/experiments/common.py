"""What the parts share."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.worlds import MDP, TableEnv

EPSILON = 0.1
TD_METHODS = {
    "SARSA": {"method": "Sarsa"},
    "Expected SARSA": {"method": "ExpectedSarsa"},
    "Q-learning": {"method": "QLearning"},
    "double Q": {"method": "DoubleQLearning"},
}


def new_agent(lab: ModuleType, method: str, world: MDP, seed: int, **options: Any) -> Any:
    options = {"epsilon": EPSILON, "gamma": 1.0, **options}
    # The environment has `seed` itself, and the two must not draw the same numbers.
    return getattr(lab, method)(world.n_states, world.n_actions, seed=seed + 1, **options)


def new_env(world: MDP, episodes: int, max_steps: int | None = None) -> TableEnv:
    """The budget, several times what correct code needs, ends a run that would go on for ever."""
    return TableEnv(world, max_steps, budget=200_000 + 500 * episodes)


def greedy(agent: Any, world: MDP) -> np.ndarray:
    """The first best action in each state."""
    return np.argmax([agent.values(state) for state in range(world.n_states)], axis=1)


def train_in_stages(
    lab: ModuleType, env: gym.Env, agent: Any, episodes: int, seed: int, stages: int
) -> Iterator[int]:
    """Train, and pause after each equal stage to yield the number of episodes so far."""
    for stage in range(stages):
        lab.train(env, agent, episodes // stages, seed=None if stage else seed)
        yield (stage + 1) * (episodes // stages)
