"""The agents, fed scripted steps or trained on a table."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.loops import N_ACTIONS, N_STATES, Episode, Recorder, ScriptedEnv
from rlgrade.checks.model import Wrong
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


def _require_learning(lab: ModuleType) -> None:
    """The given code earns nothing until there is an agent for it to serve."""
    learner = lab.Sarsa(2, 2)
    learner.update(0, 1, 1.0, 1, 1, False, False)
    if not np.any(learner.Q):
        raise Wrong("`Sarsa.update` learned nothing from a reward of 1. Mend that first.")


def choices(lab: ModuleType, row: list[float], epsilon: float, draws: int, seed: int) -> list[int]:
    """How often `act` takes each action."""
    _require_learning(lab)
    learner = lab.Sarsa(2, len(row), epsilon=epsilon, seed=seed)
    learner.Q[1] = row
    taken = [learner.act(1) for _ in range(draws)]
    return [taken.count(action) for action in range(len(row))]


def train(lab: ModuleType, episodes: list[Episode], actions: list[int], first_seed: int) -> Any:
    """Every call that `train` makes, on a scripted environment."""
    _require_learning(lab)
    env, agent = (
        ScriptedEnv(episodes),
        type("Sarsa", (Recorder, lab.Sarsa), {})(N_STATES, N_ACTIONS),
    )
    agent.follow_script(env.log, actions)
    return {"returned": lab.train(env, agent, len(episodes), seed=first_seed), "log": env.log}
