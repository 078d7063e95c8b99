"""Probes of the student's two worlds."""

import itertools
import warnings
from contextlib import suppress
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks import environment as probes
from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong
from rlgrade.checks.reading import as_array, show

from .calls import alike, untouched

SPARE_STARTS = [[0.7, -0.8], [-0.9, 0.3], [-0.6, -0.85], [0.2, 0.95]]


def is_start(point: Any) -> bool:
    x, y = as_array(point, (2,), "an observation")
    return bool(max(abs(x), abs(y)) <= 1 and x * x + y * y > 0.81 - 1e-6)


def for_stepping(lab: ModuleType) -> gym.Env:
    """A world in which only `step` can be at fault. It pays x + 10 y, which tells places apart."""
    spares = itertools.cycle(SPARE_STARTS)

    class World(lab.Chakra):  # type: ignore[name-defined]
        def reward(self, position: Any) -> float:
            return float(position[0] + 10 * position[1])

        def draw_start(self) -> Any:
            with suppress(NotImplementedError):
                point = super().draw_start()
                with suppress(Wrong):
                    if point is None or is_start(plain(point)):
                        return point
            return np.array(next(spares))

    class Placed(gym.Env):
        world = World()

        def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
            start, generator = options["start"], self.world.np_random
            self.given = np.array(start, float)
            result = self.world.reset(seed=seed, options={"start": self.given})
            if seed is None:
                self.world.np_random = generator
            seen = result[0] if isinstance(result, tuple | list) and len(result) == 2 else None
            if not alike(plain(seen), start):
                seen, self.world.state = np.array(start, float), np.array(start, float)
            return seen, {}

        def step(self, action: Any) -> Any:
            return self.world.step(action)

    return Placed()


def spaces(lab: ModuleType, world: str) -> Any:
    return probes.spaces(getattr(lab, world)())


def _fits(seen: Any, env: Any) -> bool:
    return hasattr(seen, "dtype") and bool(np.can_cast(seen.dtype, env.observation_space.dtype))


def fit(lab: ModuleType, options: Any, seed: int) -> Any:
    env = lab.Chakra()
    seen = probes.reset(env, seed, options)
    dtype = getattr(seen, "dtype", None)
    return {
        "kind": type(seen).__name__,
        "observation": seen,
        "dtypes": [str(dtype), str(env.observation_space.dtype)],
        "fits": _fits(seen, env),
    }


def starts(lab: ModuleType, draws: int, seed: int, options: Any = None, before: Any = None) -> Any:
    env = lab.Chakra()
    if before is not None:
        probes.reset(env, options={"start": np.array(before)})
    return probes.sample_starts(env, draws, seed, options)


def chosen_start(lab: ModuleType, start: list[float], array: bool, seed: int) -> Any:
    return probes.reset(lab.Chakra(), seed, {"start": np.array(start) if array else start})


def seeded(lab: ModuleType, first_seed: int, episodes: int, start: Any = None) -> Any:
    """With a `start`, the seeded episode begins there, so the seed shows only in the later ones."""

    class Placed(gym.Env):
        def __init__(self) -> None:
            self.world = lab.Chakra()

        def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
            options = None if seed is None else {"start": np.array(start)}
            return probes.reset(self.world, seed, options), {}

    return probes.replays(lab.Chakra if start is None else Placed, [], first_seed, episodes)


def walk(lab: ModuleType, start: list[float], actions: list[list[float]], seed: int) -> Any:
    return probes.play(for_stepping(lab), actions, seed, {"start": start})


def leave(lab: ModuleType, start: list[float], action: list[float], seed: int) -> Any:
    """Twelve short episodes: step out of the square, and then stand still."""
    env, actions, options = for_stepping(lab), [action, [0.0, 0.0]], {"start": start}
    return [probes.play(env, actions, None if k else seed, options)["steps"] for k in range(12)]


def aliasing(lab: ModuleType, start: list[float], actions: list[list[float]], seed: int) -> Any:
    env: Any = for_stepping(lab)
    kept = probes.aliasing(env, actions, seed, {"start": start})
    if plain(env.given) != start and all(a == plain(b) for a, b in kept["observations"]):
        raise Wrong(f"the caller's array for `start` became {show(env.given)}", "start edited")
    _require_own_position(lab, seed)
    return kept


def _require_own_position(lab: ModuleType, seed: int) -> None:
    def step(beside_another: bool) -> Any:
        env = for_stepping(lab)
        probes.reset(env, seed, {"start": [0.3, -0.4]})
        if beside_another:
            probes.reset(for_stepping(lab), seed, {"start": [-0.6, 0.7]})
        return plain(probes.step(env, [0.01, 0.02])[0])

    alone, again, beside = step(False), step(False), step(True)
    if alone == again != beside:
        raise Wrong(
            f"a step led to {show(alone)}, but to {show(beside)} when a second world was reset "
            "just before it. Each world should have its own position",
            "one position",
        )


def reward(lab: ModuleType, world: str, position: list[float]) -> Any:
    kind = getattr(lab, world)
    try:
        env = kind()
    except NotImplementedError:  # the spaces are another question's
        env = kind.__new__(kind)
    with suppress(Exception):
        env.state = np.array([0.6, -0.7])  # which is not the position that is asked about
    return untouched(env.reward, position=np.array(position, float))


def _made(lab: ModuleType, id: str) -> gym.Env:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about registering a name again
        lab.register_worlds()
    return probes.registered(id)


def kind(lab: ModuleType, id: str) -> Any:
    env = _made(lab, id).unwrapped
    if probes.registered(id).unwrapped is env:
        raise Wrong("each gym.make should build a new world, but two gave the same", "one object")
    # The nearest of the two among its classes, since one may be built on the other.
    names = [kind.__name__ for kind in type(env).__mro__]
    return {"class": next((name for name in names if name in ("Chakra", "VishamC")), names[0])}


def time_limit(lab: ModuleType, id: str, action: list[float], seed: int) -> Any:
    """The step at which each of two episodes is first truncated, or 0 if not within 100."""
    env = _made(lab, id)
    if limit := env.spec and env.spec.max_episode_steps:
        return [limit, limit]
    found = []  # the world may keep a clock of its own
    for first in (seed, None):
        env.reset(seed=first)
        flags = (probes.step(env, action)[3] for _ in range(100))
        found.append(next((number for number, flag in enumerate(flags, 1) if flag), 0))
    return found


def whole_episodes(lab: ModuleType, id: str, action: list[float], seed: int) -> Any:
    env = _made(lab, id)
    fits: dict[str, bool] = {}

    def note(seen: Any) -> Any:
        fits[str(getattr(seen, "dtype", type(seen).__name__))] = _fits(seen, env)
        return seen

    watched = gym.wrappers.TransformObservation(env, note, None)
    episodes = [probes.play(watched, [action] * 60, first)["steps"] for first in (seed, None)]
    # check_env reports a world whose observations never fit, but sees no point that was put back.
    if len(set(fits.values())) > 1:
        raise Wrong(
            f"every observation should fit its {env.observation_space.dtype} space, even when the "
            f"point is put back, but they came as {' and as '.join(fits):.100}"
        )
    return episodes


def conformance(lab: ModuleType, id: str) -> Any:
    return probes.conformance(_made(lab, id))
