"""The agents, fed scripted steps or trained on a table."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.worlds import MDP, TableEnv


def updates(
    lab: ModuleType,
    agent: str,
    Q: list[list[float]],
    steps: list[list[Any]],
    seed: int,
    **settings: Any,
) -> list[np.ndarray]:
    """The table after each call of `update`."""
    learner, bystander = (
        getattr(lab, agent)(len(Q), len(Q[0]), seed=seed + k, **settings) for k in range(2)
    )
    # Another agent is in the middle of an episode, which must be no concern of this one.
    bystander.update(len(Q) - 1, 0, 1.0, 0, 0, False, False)
    learner.Q[:] = np.array(Q, float)
    tables = []
    for step in steps:
        learner.update(*step)
        tables.append(np.array(learner.Q))
    return tables


def learn(
    lab: ModuleType, agent: str, P: Any, start: Any, episodes: int, seed: int, **settings: Any
) -> Any:
    world = MDP.from_P(P, start)
    learner = getattr(lab, agent)(world.n_states, world.n_actions, seed=seed + 1, **settings)
    learner.Q[:] = np.full((world.n_states, world.n_actions), 5.0)  # hope makes it explore
    lab.train(TableEnv(world, max_steps=30), learner, episodes, seed=seed)
    return learner.Q
