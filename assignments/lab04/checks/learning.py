"""What the end-to-end checks share. docs/labs/lab04.md has the measurements behind each margin."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks.model import LEARNING_SECONDS, Check, Wrong
from rlgrade.worlds import MDP, TableEnv

learning_check = partial(Check, tries=3, seconds=LEARNING_SECONDS)


def trained(
    kind: type, world: MDP, steps: int, limit: int | None, seed: int, **settings: Any
) -> np.ndarray:
    """The table after so many real steps. The agent meets the world under shuffled names."""
    shuffled, states, actions = world.relabelled(seed)
    agent = kind(world.n_states, world.n_actions, seed=seed + 1, **settings)
    env = TableEnv(shuffled, limit)
    state, _ = env.reset(seed=seed + 2)
    for _ in range(steps):
        action = agent.act(state)
        next_state, reward, terminated, truncated, _ = env.step(action)
        agent.observe(state, action, reward, next_state, terminated)
        state = env.reset()[0] if terminated or truncated else next_state
    Q = np.asarray(agent.Q)
    if Q.shape != (world.n_states, world.n_actions):
        raise Wrong(f"Q should have one row for each state, but its shape is {Q.shape}")
    return Q[np.ix_(states, actions)]
