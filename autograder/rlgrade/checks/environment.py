"""Probes of a student's Gymnasium environment, for drivers. `environment_judges` reads them.

A probe uses only `reset`, `step` and the spaces. It assumes nothing about the order of random
draws, or about which generator they come from.
"""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import wraps
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.utils.env_checker import check_env

from rlgrade.checks.comparison import agree
from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.model import TOLERANCE, Wrong
from rlgrade.checks.observations import note
from rlgrade.checks.reading import show

CONFORMS = "check_env raised nothing"
STEP = ("observation", "reward", "terminated", "truncated", "info")
MISS = 0.01  # at most this chance that `count_steps` stops too soon to show an error
SURE = 9.5  # it stops when the smallest error sought would stand this many standard errors out

Options = dict[str, Any] | None


class Placed(gym.Env):
    """A student's world, with the usual faults of `reset` corrected so that they cost only once.

    It starts at `options["start"]`, takes its seed, and otherwise keeps its generator.
    """

    def __init__(self, world: Any) -> None:
        self.world, self.step = world, world.step  # type: ignore[method-assign]

    def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
        start, generator = options["start"], self.world.np_random
        is_point = isinstance(start, list | tuple | np.ndarray)
        self.given = np.array(start) if is_point else start
        result = self.world.reset(seed=seed, options={"start": self.given})
        if seed is None:
            self.world.np_random = generator
        elif self.world.np_random is generator:
            gym.Env.reset(self.world, seed=seed)
        seen = result[0] if isinstance(result, tuple | list) and result else result
        # Most resets hand back the very start, and a grade has tens of thousands of them.
        if seen is not start and not agree(plain(seen), plain(start), TOLERANCE):
            if not hasattr(self.world, "state"):
                raise Wrong(f"`reset` did not start at {show(start)}, as asked. Fix that first.")
            self.world.state = np.array(start, float) if is_point else start
            seen = copy(self.world.state)
        return seen, {}


def reset(
    env: gym.Env, seed: int | None = None, options: Options = None, used: bool = False
) -> Any:
    """Start an episode, and return its first observation. Only what is given is passed on.

    The world gets a copy of `options`, so editing them costs nothing. If `used`, that copy has
    been through `reset` before, which finds a world that takes the start out of it.
    """
    given: dict[str, Any] = {} if seed is None else {"seed": seed}
    if options is not None:
        given["options"] = options.copy()
        if used:
            env.reset(**given)
            note("and again, with the very same dict of options:")
    observation, info = _unpack(env.reset(**given), "reset", ("observation", "info"))
    if isinstance(observation, dict) and not isinstance(info, dict):
        raise Wrong("`reset` should return (observation, info), in that order", "reset's order")
    return observation


def step(env: gym.Env, action: Any) -> Sequence[Any]:
    """Take a step, and return (observation, reward, terminated, truncated)."""
    return _unpack(env.step(_as_action(action)), "step", STEP)[:4]


def _as_action(action: Any) -> Any:
    return np.array(action, float) if isinstance(action, list) else action


def _unpack(result: Any, method: str, names: Sequence[str]) -> Sequence[Any]:
    if not isinstance(result, (tuple, list)) or len(result) != len(names):
        raise Wrong(
            f"`{method}` should return ({', '.join(names)}), but returned {show(plain(result))}",
            f"{method} returns {len(result) if isinstance(result, tuple | list) else 'no'} values",
        )
    return result


def spaces(env: gym.Env) -> list[Any]:
    """The observation and action spaces, each as ["Discrete", n] or ["Box", low, high]."""

    def describe(space: Any) -> list[Any]:
        if isinstance(space, gym.spaces.Discrete) and space.start == 0:
            return ["Discrete", space.n]
        if isinstance(space, gym.spaces.Box):
            return ["Box", space.low, space.high]
        return ["missing" if space is None else str(space)[:100]]

    return [describe(getattr(env, name, None)) for name in ("observation_space", "action_space")]


def registered(id: str, **options: Any) -> gym.Env:
    """What `gym.make` builds under that id."""
    if id not in gym.registry:
        raise Wrong(f"no environment is registered as {id!r}", "not registered")
    return quietly(gym.make, id, disable_env_checker=True, **options)


def quietly(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call it without Gymnasium's warnings, such as that of a name that is registered again."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return function(*args, **kwargs)


def conformance(env: gym.Env) -> str:
    """Run Gymnasium's own checker. Its warnings are advice, and cost nothing.

    It is given copies of what the world returns. Gymnasium 1.4 refuses an `info` or an array that
    is returned twice, and 1.3 does not: with copies, they agree. `aliasing` probes the arrays.
    """
    if isinstance(env, gym.Env):
        env = env.unwrapped
    with replaced(env, "reset", _copying(env.reset)), replaced(env, "step", _copying(env.step)):
        try:
            quietly(check_env, env)
        except (AssertionError, gym.error.Error) as error:
            if isinstance(error.__cause__, NotImplementedError):
                raise error.__cause__ from None
            hint = ""
            if "truncates after 1" in str(error):
                hint = " It wants Python's own False, not NumPy's."
            raise Wrong(f"Gymnasium's check_env says: {str(error)[:500]}{hint}") from None
    return CONFORMS


def _copying(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)  # the checker reads the signature
    def call(*args: Any, **kwargs: Any) -> Any:
        return _copy(method(*args, **kwargs))

    return call


def _copy(value: Any) -> Any:
    """Not `deepcopy`: an object of the student's own class would be unequal to its copy."""
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_copy, value))
    return value.copy() if isinstance(value, np.ndarray | list) else value


def play(
    env: gym.Env,
    actions: Iterable[Any],
    seed: int | None = None,
    options: Options = None,
    used: bool = False,
) -> dict[str, Any]:
    """One episode, until it or the actions end. A list is passed on as an array of floats."""
    start = plain(reset(env, seed, options, used))
    steps = []
    for action in actions:
        steps.append(plain(step(env, action)))
        if any(flag is True or flag == 1 for flag in steps[-1][2:]):
            break
    return {"start": start, "steps": steps}


def replays(
    make: Callable[[], gym.Env],
    actions: Sequence[Any],
    seed: int,
    episodes: int,
    options: Options = None,
    start: Any = None,
) -> dict[str, Any]:
    """Runs of some episodes, of which only the first is given a seed, and `start` if there is one.

    Choose `episodes` and `actions` so that two runs are all but never equal by chance, and nor are
    all of one run's later episodes. With no actions, this probes `reset` alone.
    """

    def run(env: gym.Env, seed: int) -> list[Any]:
        first = play(env, actions, seed, options if start is None else {"start": copy(start)})
        return [first, *(play(env, actions, None, options) for _ in range(episodes - 1))]

    env = make()
    first = run(env, seed)
    play(env, actions, seed, options)  # so that the next reset has the seed of the one before
    return {
        "first": first,
        "again": run(env, seed),
        "other": run(env, seed + 1),
        "fresh": run(make(), seed),
    }


def aliasing(
    env: gym.Env, actions: Sequence[Any], seed: int, options: Options = None
) -> dict[str, Any]:
    """Each observation and action of two episodes: as it was at first, and as it is afterwards."""
    kept: dict[str, list[Any]] = {"observations": [], "actions": []}

    def keep(kind: str, value: Any) -> Any:
        kept[kind].append([plain(value), value])
        return value

    for first in (seed, None):
        keep("observations", reset(env, first, options))
        for action in actions:
            observation, _, terminated, truncated = step(env, keep("actions", _as_action(action)))
            keep("observations", observation)
            if terminated or truncated:
                break
    return kept


def sample_steps(
    env: gym.Env, actions: Sequence[Any], draws: int, seed: int | None, options: Options = None
) -> list[Any]:
    """The last (observation, reward, terminated, truncated) of each of many short episodes."""
    found = []
    for k in range(draws):
        reset(env, None if k else seed, options)
        for action in actions:
            outcome = step(env, action)
        found.append((plain(outcome[0]), *outcome[1:]))
    return found


def _count(observations: Sequence[Any]) -> Counter[int]:
    for observation in observations:
        if not isinstance(observation, int):
            raise Wrong(
                f"an observation should be one integer, but is {show(observation)}",
                "not an integer",
            )
    return Counter(observations)


def count_steps(
    env: gym.Env,
    action: Any,
    draws: int,
    seed: int,
    options: Options = None,
    chances: Sequence[Sequence[float]] = (),
    resolution: float = 0.0,
) -> list[list[Any]]:
    """Where one step leads in that many draws, as [observation, count] pairs.

    Given a `resolution` and the true [state, chance] pairs, it draws further batches while some
    chance p may be off by `resolution` * sqrt(p * (1 - p)). This is Wald's sequential test: a
    correct world passes in about a quarter of the draws needed to catch so small an error.
    """
    counts: Counter[int] = Counter()
    while True:
        steps = sample_steps(env, [action], draws, None if counts else seed, options)
        counts += _count([observation for observation, *_ in steps])
        if not resolution or _is_clear(counts, chances, resolution):
            return [list(pair) for pair in counts.items()]


def _is_clear(counts: Counter[int], chances: Sequence[Sequence[float]], resolution: float) -> bool:
    """The judge fails a count at about 6.5 standard errors. Stopping must not make that likelier.

    So this stops at a count that is twice as far out, or when every count is well inside, or when
    the smallest error sought would stand SURE standard errors out.
    """
    n, p = counts.total(), np.array([chance for _, chance in chances])
    k, spread = np.array([counts[int(state)] for state, _ in chances]), np.sqrt(p * (1 - p))
    if k.sum() < n or (abs(k - n * p) > 13 * spread * n**0.5).any() or resolution * n**0.5 > SURE:
        return True
    rivals = p + np.outer([-resolution, resolution], spread)
    log_odds = k * np.log(rivals / p) + (n - k) * np.log((1 - rivals) / (1 - p))
    return bool(log_odds.max() < np.log(MISS))
