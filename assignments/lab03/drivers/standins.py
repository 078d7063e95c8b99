"""An environment and an agent that follow a script, and write down what is asked of them."""

from itertools import cycle
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong

SHAPE = N_STATES, N_ACTIONS = 10, 4
UPDATE = ["state", "action", "reward", "next_state", "next_action", "terminated", "truncated"]
ENDINGS = {"terminated": (True, False), "truncated": (False, True), "both": (True, True)}

# {"states": [s0, s1, ...], "rewards": [r1, ...], "end": a key of ENDINGS or "never"}. With
# "length", the states after the first and the rewards repeat until that many steps are taken.
Episode = dict[str, Any]
Log = list[list[Any]]


def arguments(names: list[str], args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    """A call's first arguments, whether they came by position or by keyword."""
    known = [kwargs[name] for name in names if name in kwargs]
    others = [value for name, value in kwargs.items() if name not in names]
    found = [*args, *known, *others][: len(names)]
    if len(found) < len(names):
        raise Wrong(f"a call gave only {len(found)} of the arguments ({', '.join(names)})")
    return found


def length(episode: Episode) -> int:
    return int(episode.get("length", len(episode["rewards"])))


def outcome(episode: Episode, t: int) -> tuple[int, float, bool, bool]:
    """What the step taken at time t leads to."""
    at = t % len(episode["rewards"])
    flags = ENDINGS.get(episode["end"]) if t + 1 == length(episode) else None
    return episode["states"][at + 1], episode["rewards"][at], *(flags or (False, False))


class ScriptedEnv(gym.Env):
    """Plays its episodes whatever the actions are: in order, or by seed if `seeds` are given."""

    def __init__(
        self, log: Log, episodes: list[Episode], budget: int, seeds: list[int] | None = None
    ) -> None:
        self.observation_space = gym.spaces.Discrete(N_STATES)
        self.action_space = gym.spaces.Discrete(N_ACTIONS)
        self.log, self.episodes, self.budget, self.seeds = log, episodes, budget, seeds
        self.number, self.t = 0, 0
        self.state = "new"

    def reset(self, *, seed: Any = None, options: Any = None) -> tuple[int, dict[str, Any]]:
        self.spend()
        self.number += self.t > 0  # resetting twice over wastes no episode
        if self.seeds and seed in self.seeds:
            self.number = self.seeds.index(seed)
        self.t, self.state = 0, "running"
        self.log.append(["reset", plain(seed), self.number % len(self.episodes)])
        return self.episode["states"][0], {}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        self.spend()
        if self.state == "new":
            raise Wrong("env.step was called before env.reset")
        if self.state != "running":
            raise Wrong(
                f"env.step was called again after the episode was {self.state}",
                f"step after {self.state}",
            )
        next_state, reward, terminated, truncated = outcome(self.episode, self.t)
        self.t += 1
        if terminated or truncated:
            self.state = "terminated" if terminated else "truncated"
        self.log.append(["step", plain(action)])
        return next_state, reward, terminated, truncated, {}

    @property
    def episode(self) -> Episode:
        return self.episodes[self.number % len(self.episodes)]

    def spend(self) -> None:
        self.budget -= 1
        if self.budget < 0:
            raise Wrong("your loop was still playing long after it should have stopped", "endless")


class Recorder:
    """Takes the scripted actions in turn, and learns nothing."""

    def follow_script(self, log: Log, actions: list[int], shape: tuple[int, int] = SHAPE) -> None:
        self._script_log, self._script_actions = log, cycle(actions)
        self.Q = np.zeros(shape)
        self.alpha, self.gamma, self.epsilon = 0.25, 0.9, 0.2

    def values(self, state: int) -> np.ndarray:
        return self.Q[state]

    def act(self, *args: Any, **kwargs: Any) -> int:
        action = next(self._script_actions)
        self._script_log.append(["act", *plain(arguments(["state"], args, kwargs)), action])
        return action

    def update(self, *args: Any, **kwargs: Any) -> None:
        self._script_log.append(["update", *plain(arguments(UPDATE, args, kwargs))])


def recorder(
    lab: ModuleType, log: Log, actions: list[int], shape: tuple[int, int] = SHAPE
) -> Recorder:
    """One of the student's agents if possible, since their loop may call a helper of theirs."""
    try:
        kind = type("Agent", (Recorder, lab.Agent), {"next_value": lambda *args, **kwargs: 0.0})
        agent = kind(*shape, alpha=0.25, gamma=0.9, epsilon=0.2)
        agent.follow_script(log, actions, shape)
    except Exception:  # a broken Agent is no fault of the loop's
        agent = Recorder()
        agent.follow_script(log, actions, shape)
    return agent
