"""Runs `train` on a script whose states are arrays, each with an info of its own."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.loops import N_ACTIONS, N_STATES, Episode, Recorder, ScriptedEnv
from rlgrade.checks.reading import show

from .stand_ins import MASK, number_of, state_of, whole_encoder

# Beyond the actions that the agent takes, each state has one that only its own mask forbids.
ACTIONS = range(N_ACTIONS + N_STATES)


class MaskedScript(ScriptedEnv):
    """The `bare` states come with an empty info."""

    def __init__(self, episodes: list[Episode], bare: Sequence[int]) -> None:
        super().__init__(episodes)
        self.bare = bare
        self.observation_space = gym.spaces.Box(0, N_STATES, (2,))
        self.action_space = gym.spaces.Discrete(len(ACTIONS))
        self.state: int | None = None

    def _observe(self, state: int) -> tuple[Any, dict[str, Any]]:
        self.state = state
        mask = np.ones(len(ACTIONS), np.int8)
        mask[N_ACTIONS + state] = 0
        return state_of("array", state), {} if state in self.bare else {MASK: mask}


def train(
    lab: ModuleType,
    episodes: list[Episode],
    actions: list[int],
    first_seed: int | None = None,
    bare: Sequence[int] = (),
    calls: int = 1,
) -> dict[str, Any]:
    """What happened in the last of these `calls`, which share one agent."""
    infos: list[list[Any]] = []  # [the method, its state, the state that its info came with]

    class NoteTaker(Recorder, lab.LinearAgent):  # type: ignore[name-defined]
        def act(self, state: Any, info: Any = None) -> int:
            infos.append(["act", _number(state), _sender(info)])
            return super().act(_number(state))

        def update(
            self,
            state: Any,
            action: Any,
            reward: Any,
            next_state: Any,
            next_action: Any,
            terminated: Any,
            truncated: Any,
            next_info: Any = None,
        ) -> None:
            if env.phase != "terminated":  # nothing follows, so no info is needed
                infos.append(["update", env.state, _sender(next_info)])
            here, there = _number(state), _number(next_state)
            super().update(here, action, reward, there, next_action, terminated, truncated)

    encoder = whole_encoder(lab, np.ones((N_STATES, len(ACTIONS), 1)), [0.5], "array", None)
    agent = NoteTaker(encoder, alpha=0.3, gamma=0.8, epsilon=0.2, seed=1)
    options = {} if first_seed is None else {"seed": first_seed}
    before = _settings(agent, encoder)
    for _ in range(calls):
        env = MaskedScript(episodes, bare)
        agent.follow_script(env.log, actions)
        returned = lab.train(env, agent, len(episodes), **options)
    changed = [name for name, value in _settings(agent, encoder).items() if value != before[name]]
    return {"log": env.log, "returned": returned, "infos": infos, "changed": changed}


def _settings(agent: Any, encoder: Any) -> dict[str, Any]:
    rates = {name: getattr(agent, name, None) for name in ("alpha", "gamma", "epsilon")}
    return {**rates, "encoder.w": plain(encoder.w)}


def _number(state: Any) -> Any:
    """Of one of the script's states. Anything else becomes text, lest it pass for a number."""
    data = plain(state)
    if isinstance(data, list) and data[1:] == [0.5] and isinstance(data[0], float):
        return number_of(data)
    return f"{show(data)}, which is not a state"


def _sender(info: Any) -> int | str | None:
    """The state that this info came with."""
    if not isinstance(info, dict | None):
        return type(info).__name__
    return int(np.argmin(info[MASK])) - N_ACTIONS if info and MASK in info else None
