"""Trains one of the student's agents with the student's own loop."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.worlds import MDP, TableEnv

from .worlds import WORLDS


def learn(
    lab: ModuleType,
    world: str,
    agent: str,
    episodes: int,
    max_steps: int,
    budget: int,
    seed: int,
    decay: float | None = None,
    relabel: int | None = None,
    **settings: Any,
) -> Any:
    """The learned table. With `decay`, the step size is n ** -decay."""
    kind = getattr(lab, agent)
    if decay is not None:
        settings["alpha"] = lambda n: n**-decay
    # Two steps show whether a stub is in the way, before any time goes into building the world.
    corridor = MDP.from_rows(
        [(0, 0, 1, 1, 0, False), (1, 1, 1, 1, 0, True), (0, 1, 1, 1, 0, False)]
    )
    lab.train(TableEnv(corridor, budget=100), kind(2, 2, seed=seed, **settings), 1, seed=seed)

    model = WORLDS[world]()
    if relabel is not None:
        model, _, _ = model.relabelled(relabel)
    learner = kind(model.n_states, model.n_actions, seed=seed + 1, **settings)
    lab.train(TableEnv(model, max_steps, budget), learner, episodes, seed=seed + 2)
    return np.add(learner.Q, learner.Q2) / 2 if agent == "DoubleQLearning" else learner.Q
