"""Runs `train` between a scripted environment and an agent that only takes notes.

A script is a list of episodes, and an episode is [rewards, ending]. The ending is "terminated",
"truncated" or "both". After t steps of episode e, counting from 0, the state is 10 e + t.
"""

from collections import Counter
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong

from .stand_ins import MASK, number_of, whole_encoder

IN_USE = 7  # the agent takes turns with the actions below this
MASKS = 60  # each forbids one of the other actions, and is known by it
N_ACTIONS = IN_USE + MASKS
MOST_CALLS = 200  # in a row, without a step


class Script(gym.Env):
    def __init__(self, script: list[list[Any]]) -> None:
        self.observation_space = gym.spaces.Box(0, 2000, (2,))
        self.action_space = gym.spaces.Discrete(N_ACTIONS)
        self.script, self.episode, self.time = script, 0, 0
        self.ended: str | None = "not reset"
        self.seeds: list[Any] = []
        self.steps: list[dict[str, Any]] = []

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict]:
        if self.time and not self.ended:
            zero = [told[4] for told in self.steps[-1]["updates"]] == [0]
            raise Wrong(
                f"train reset the environment in state {self.state}, in mid-episode",
                symptom="stops at action 0" if zero else None,
            )
        if len(self.seeds) > MOST_CALLS:
            raise Wrong("train keeps resetting the environment without taking a step")
        self.seeds.append(plain(seed))
        # A reset that no step follows does no harm, so it uses up no episode.
        self.episode += self.time > 0
        self.time, self.ended = 0, None
        return self.observe()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict]:
        if self.ended:
            why = "terminated and truncated" if self.ended == "both" else self.ended
            raise Wrong(f"train called env.step though the episode was {why}", f"past {why}")
        if self.episode == len(self.script):
            raise Wrong(f"train began episode {self.episode + 1}, which is one too many")
        rewards, ending = self.script[self.episode]
        self.steps.append({"action": plain(action), "updates": []})
        self.time += 1
        self.ended = ending if self.time == len(rewards) else None
        state, info = self.observe()
        flags = self.ended in ("terminated", "both"), self.ended in ("truncated", "both")
        return state, rewards[self.time - 1], *flags, info

    @property
    def state(self) -> int:
        return 10 * self.episode + self.time

    def observe(self) -> tuple[np.ndarray, dict]:
        mask = np.arange(N_ACTIONS) != IN_USE + self.state % MASKS
        return np.array([self.state, 0.5], dtype=np.float32), {MASK: mask.astype(np.int8)}


def training_notes(lab: ModuleType, script: list[list[Any]], env_seed: int | None) -> Any:
    env = Script(script)
    acts: list[list[Any]] = []
    asked: Counter[int] = Counter()

    class NoteTaker(lab.LinearAgent):  # type: ignore[name-defined]
        def act(self, state: Any, info: Any = None) -> int:
            if len(acts) > MOST_CALLS + 5 * len(env.steps):
                raise Wrong("train keeps calling agent.act without taking a step")
            # Action 0 comes after an episode's second step. Asking again gives another action.
            action = (env.time - 2 + asked[env.state]) % IN_USE
            asked[env.state] += 1
            acts.append([_state(state), _sender(info), action])
            return action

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
            if not env.steps:
                raise Wrong("train called agent.update before the first env.step")
            if len(env.steps[-1]["updates"]) > MOST_CALLS:
                raise Wrong("train keeps calling agent.update without taking a step")
            told = [_state(state), action, reward, _state(next_state), next_action]
            env.steps[-1]["updates"] += [plain([*told, terminated, truncated, _sender(next_info)])]

    encoder = whole_encoder(lab, np.ones((MASKS, N_ACTIONS, 1)), [0.0], "array", None)
    agent = NoteTaker(encoder, alpha=0.3, gamma=0.8, epsilon=0.2, seed=1)
    seeding = {} if env_seed is None else {"seed": env_seed}
    returns = lab.train(env, agent, len(script), **seeding)
    return {"returns": returns, "seeds": env.seeds, "acts": acts, "steps": env.steps}


def _state(state: Any) -> Any:
    """The number of one of the script's states. Anything else is shown as it is."""
    data = plain(state)
    ours = isinstance(data, list) and data[1:] == [0.5] and isinstance(data[0], float)
    return number_of(data) if ours else data


def _sender(info: Any) -> int | str | None:
    """The state that this info came with, if the script is a short one."""
    if not isinstance(info, dict | None):
        return type(info).__name__
    return int(np.argmin(info[MASK])) - IN_USE if info and MASK in info else None
