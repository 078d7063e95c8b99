"""`train` and `evaluate`, run on stand-ins so that every call they make can be audited."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.loops import N_ACTIONS, N_STATES, Episode, Log, Recorder, ScriptedEnv
from rlgrade.checks.model import Wrong

from .tables import concrete, holds

SETTINGS = {"alpha": 0.25, "gamma": 0.9, "epsilon": 0.2}


class ScriptedAgent(Recorder):
    """Has all that the handout fixes, for a loop that reads it."""

    Q: np.ndarray

    def values(self, state: int) -> np.ndarray:
        return self.Q[state]


def recorder(lab: ModuleType, log: Log, actions: list[int], shape: tuple[int, int]) -> Any:
    """One of the student's agents if possible, since their loop may call a helper of theirs."""

    def prepared(agent: Any) -> Any:
        agent.follow_script(log, actions)
        for name, value in {"Q": np.zeros(shape), **SETTINGS}.items():
            setattr(agent, name, value)
        return agent

    try:
        return prepared(type("Agent", (ScriptedAgent, concrete(lab.Agent)), {})(*shape, **SETTINGS))
    except Exception:  # a broken Agent is no fault of the loop's
        return prepared(ScriptedAgent())


def train(
    lab: ModuleType, episodes: list[Episode], actions: list[int], first_seed: int | None = None
) -> dict[str, Any]:
    env = ScriptedEnv(episodes)
    agent = recorder(lab, env.log, actions, (N_STATES, N_ACTIONS))
    agent.Q += 1  # as if it had been trained before
    options = {} if first_seed is None else {"seed": first_seed}
    returned = lab.train(env, agent, len(episodes), **options)
    if any(getattr(agent, name) != value for name, value in SETTINGS.items()):
        raise Wrong("`train` changed the agent's alpha, gamma or epsilon", "settings changed")
    if not holds(agent.Q, np.ones((N_STATES, N_ACTIONS))):
        raise Wrong("`train` changed the agent's Q, which only `update` may do", "table changed")
    return {"log": env.log, "returned": returned}


def evaluate(
    lab: ModuleType, episodes: list[Episode], actions: list[int], seeds: list[int], **options: int
) -> dict[str, Any]:
    env = ScriptedEnv(episodes, seeds, options.get("max_steps", 1000))
    player = Recorder()
    player.follow_script(env.log, actions)
    returned = lab.evaluate(env, lambda state: player.act(state), list(seeds), **options)
    return {"log": env.log, "returned": returned}
