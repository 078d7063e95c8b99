"""For scenarios of a student's loop: an environment and an agent that follow a script.

Both write each call into one log, which `logged` returns and `loop_judges` audits.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import cycle, islice
from typing import Any

import gymnasium as gym

from rlgrade.checks.data import plain
from rlgrade.checks.draw import Count, Draw, generator, lists, rewards
from rlgrade.checks.model import Wrong
from rlgrade.checks.observations import summed_up
from rlgrade.worlds import MDP, ToyText
from rlgrade.worlds.base import WRAPPERS

N_STATES, N_ACTIONS = 10, 4
UPDATE = ["state", "action", "reward", "next_state", "next_action", "terminated", "truncated"]
ENDINGS = {"terminated": (True, False), "truncated": (False, True), "both": (True, True)}
SPARE = 50  # calls of the environment that a loop may make beyond the script, before it is stopped
LONGEST_LOG = 20_000

Episode = dict[str, Any]
Log = list[list[Any]]


def episode(
    states: list[int], rewards: list[float], end: str = "terminated", **more: int
) -> Episode:
    """`end` is a key of ENDINGS, or "never".

    With `length`, the rewards and the states after the first repeat for that many steps.
    """
    return {"states": states, "rewards": rewards, "end": end, **more}


@generator
def scripts(draw: Draw, count: Count, *ends: str, longest: int = 0) -> list[Episode]:
    """Episodes that take the `ends` in turn. In one case the first has `longest` steps."""
    found = []
    for number in range(draw(count)):
        steps = draw.rng.randint(1, 5)
        states = [draw.rng.randrange(N_STATES) for _ in range(steps + 1)]
        end = ends[(number + draw.plan.number) % len(ends)]
        found.append(episode(states, draw(lists(rewards(), steps)), end))
    if longest and draw.special("a long episode"):
        # Whole rewards, which single precision adds up without error.
        found[0] |= {"length": longest, "rewards": [abs(round(r)) + 1 for r in found[0]["rewards"]]}
    return found


@generator
def turns(draw: Draw, lowest: int = 0) -> list[int]:
    """The actions that a Recorder takes in turn. No two in a row are alike."""
    return draw.rng.sample(range(lowest, N_ACTIONS), N_ACTIONS - lowest)


def length(script: Episode, limit: int | None = None) -> int:
    """The steps to take, at most `limit`. An episode that never ends needs a limit."""
    if script["end"] == "never":
        assert limit is not None
        return limit
    whole = script.get("length", len(script["rewards"]))
    return whole if limit is None else min(whole, limit)


def outcome(script: Episode, t: int) -> tuple[int, float, bool, bool]:
    """What the step taken at time t leads to."""
    at = t % len(script["rewards"])
    last = script["end"] != "never" and t + 1 == length(script)
    flags = ENDINGS[script["end"]] if last else (False, False)
    return script["states"][at + 1], script["rewards"][at], *flags


def earnings(script: Episode, limit: int | None = None) -> float:
    return sum(islice(cycle(script["rewards"]), length(script, limit)))


def arguments(names: list[str], args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    """A call's first arguments, whether they came by position or by keyword."""
    known = [kwargs[name] for name in names if name in kwargs]
    others = [value for name, value in kwargs.items() if name not in names]
    found = [*args, *known, *others][: len(names)]
    if len(found) < len(names):
        raise Wrong(f"a call gave only {len(found)} of the arguments ({', '.join(names)})")
    return found


class ScriptedEnv(ToyText):
    """Plays its episodes whatever the actions are: in order, or by seed if `seeds` are given."""

    def __init__(
        self, episodes: list[Episode], seeds: list[int] | None = None, limit: int | None = None
    ) -> None:
        self.observation_space: gym.Space = gym.spaces.Discrete(N_STATES)
        self.action_space: gym.Space = gym.spaces.Discrete(N_ACTIONS)
        self.episodes, self.seeds = episodes, seeds
        self.allowed = sum(length(script, limit) + 2 for script in episodes) + SPARE
        self.rewind()
        if all(script["end"] != "never" for script in episodes):
            # A limit that cuts no episode short, for a loop that counts up to it.
            self.limit = max(map(length, episodes), default=0) + 1

    def rewind(self) -> None:
        self.log: Log = []
        self.budget, self.number, self.t, self.phase = self.allowed, 0, 0, "new"

    @property
    def unwrapped(self) -> Any:
        return self.env.unwrapped if hasattr(self, "env") else self

    @cached_property
    def world(self) -> MDP:  # type: ignore[override]
        """A model of the right size. It does not give the script away."""
        return MDP.from_rows([(0, N_ACTIONS - 1, 1, 0, 0, True)], n_states=N_STATES)

    def _observe(self, state: int) -> tuple[Any, dict[str, Any]]:
        """The observation and the info that stand for one of the script's states."""
        return state, {"prob": 1.0}

    def reset(self, *, seed: Any = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        self._spend()
        if isinstance(seed, int) and seed >= 0:  # any other seed is for the judge to name
            super().reset(seed=seed)
        self.number += self.t > 0  # resetting twice over wastes no episode
        if self.seeds and seed in self.seeds:
            self.number = self.seeds.index(seed)
        self.number %= len(self.episodes)
        self.t, self.phase = 0, "running"
        self.log.append(["reset", plain(seed), self.number])
        self.s, self.lastaction = self.episodes[self.number]["states"][0], None
        return self._observe(self.s)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._spend()
        if getattr(self, "_depth", 0) == WRAPPERS:
            raise Wrong("you step `env.unwrapped`, which has no time limit", "unwrapped")
        if self.phase == "new":
            raise Wrong("env.step was called before env.reset")
        if self.phase != "running":
            raise Wrong(
                f"env.step was called again after the episode was {self.phase}",
                f"step after {self.phase}",
            )
        self.s, reward, terminated, truncated = outcome(self.episodes[self.number], self.t)
        self.t, self.lastaction = self.t + 1, action
        if terminated or truncated:
            self.phase = "terminated" if terminated else "truncated"
        self.log.append(["step", plain(action)])
        observation, info = self._observe(self.s)
        return observation, reward, terminated, truncated, info

    def _spend(self) -> None:
        self.budget -= 1
        if self.budget < 0:
            raise Wrong("your loop was still playing long after it should have stopped", "endless")


class Recorder:
    """Takes the scripted actions in turn, and learns nothing. Mix it into a student's agent."""

    def follow_script(self, log: Log | None, actions: list[int]) -> None:
        self._script_log, self._script_actions = log, cycle(actions)

    def act(self, *args: Any, **kwargs: Any) -> int:
        action = next(self._script_actions)
        if self._script_log is not None:
            self._script_note(self._script_log, "act", *arguments(["state"], args, kwargs), action)
        return action

    def update(self, *args: Any, **kwargs: Any) -> None:
        if self._script_log is not None:
            self._script_note(self._script_log, "update", *arguments(UPDATE, args, kwargs))

    def _script_note(self, log: Log, method: str, *values: Any) -> None:
        if len(log) > LONGEST_LOG:
            raise Wrong(f"your loop was still calling `{method}` long after it should have stopped")
        log.append([method, *map(plain, values)])


def is_long(episodes: list[Episode]) -> bool:
    """Too long to log call by call, so that only what the loop returns is judged."""
    return any(script.get("length", 0) > LONGEST_LOG // 4 for script in episodes)


def logged(
    loop: Callable[[], Any], env: ScriptedEnv, agent: Recorder, actions: list[int], used: bool
) -> dict[str, Any]:
    """The log of `loop()`, and what it returned. If `used`, it runs twice and logs the second."""
    if is_long(env.episodes):
        agent.follow_script(None, actions)
        returned = loop()
        return {"log": [], "returned": returned}
    if used:
        agent.follow_script(env.log, actions)
        with summed_up("after one earlier call with the same arguments:"):
            loop()
        env.rewind()
    agent.follow_script(env.log, actions)
    returned = loop()
    return {"log": env.log, "returned": returned}
