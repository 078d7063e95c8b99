"""Probes of the student's PuddleWorld."""

import inspect
import warnings
from itertools import product
from types import ModuleType
from typing import Any

import gymnasium as gym

from rlgrade.checks import environment as probes
from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.model import Wrong

SIZE = 12


class Mended(gym.Env):
    """The student's world, with the usual faults of `reset` put right so that they cost once."""

    def __init__(self, lab: ModuleType, goal: str, wind: bool, **options: Any) -> None:
        self.world = lab.PuddleWorld(goal=goal, wind=wind, **options)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[int, dict]:
        start, generator = options["start"], self.world.np_random
        result = self.world.reset(seed=seed, options=options)
        if seed is None:
            if self.world.np_random is not generator:
                self.world.np_random = generator
        elif self.world.np_random is generator:
            gym.Env.reset(self.world, seed=seed)
        if plain(result[0] if isinstance(result, (tuple, list)) else result) != start:
            if not hasattr(self.world, "state"):
                raise Wrong(f"`reset` did not start in state {start}, as asked. Mend that first.")
            self.world.state = start
        return start, {}

    def step(self, action: Any) -> Any:
        return self.world.step(action)


def spaces(lab: ModuleType, goal: str) -> Any:
    return probes.spaces(lab.PuddleWorld(goal=goal))


def starts(
    lab: ModuleType, goal: str, draws: int, seed: int, options: Any = None, before: Any = None
) -> Any:
    env = lab.PuddleWorld(goal=goal)
    if before is not None:
        probes.reset(env, options=before)
    return probes.tally(probes.sample_starts(env, draws, seed, options))


def chosen_starts(lab: ModuleType, goal: str, states: list[int], seed: int) -> Any:
    env = lab.PuddleWorld(goal=goal)
    found = [probes.sample_starts(env, 3, seed, {"start": state}) for state in states]
    # A start that is drawn at random would show differently each time.
    return [
        seen[0] if seen == [state] * 3 else None for state, seen in zip(states, found, strict=True)
    ]


class ChosenFirst(gym.Env):
    """The student's world, whose seeded resets also choose the start. It has had `seed` before."""

    def __init__(self, lab: ModuleType, start: int, seed: int) -> None:
        self.world, self.start = lab.PuddleWorld(), start
        self.reset(seed=seed)
        self.reset()

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict]:
        return probes.reset(self.world, seed, None if seed is None else {"start": self.start}), {}


def seeded_starts(lab: ModuleType, first_seed: int, episodes: int, start: int | None = None) -> Any:
    make = lab.PuddleWorld if start is None else lambda: ChosenFirst(lab, start, first_seed)
    return probes.replays(make, [], first_seed, episodes)


def landings(
    lab: ModuleType,
    goal: str,
    wind: bool,
    start: int,
    action: int,
    draws: int,
    seed: int,
    **aim: Any,
) -> Any:
    env = Mended(lab, goal, wind)
    try:
        return probes.count_steps(env, action, draws, seed, {"start": start}, **aim)
    except IndexError as error:
        if not _near_a_wall(start):
            raise
        raise Wrong(f"`step` raised IndexError: {error}", "no such state") from None


def walks(
    lab: ModuleType,
    goal: str,
    wind: bool,
    starts: list[int],
    actions: list[int],
    aims: list[list[int]],
    length: int,
    seed: int,
) -> Any:
    """Repeat each action from each start, and then each [start, action] of `aims`.

    A row is [t, state, action, and step's four results].
    """
    env, rows = Mended(lab, goal, wind), []
    lab.PuddleWorld(goal="B" if goal == "A" else "A", wind=not wind)  # no concern of the first
    probes.reset(env, seed, {"start": starts[0]})
    for start, action in [*product(starts, actions), *aims]:
        state = probes.reset(env, options={"start": start})
        for t in range(length):
            try:
                landed, reward, terminated, truncated = map(plain, probes.step(env, action))
            except IndexError:
                if not _near_a_wall(state):
                    raise
                break  # the check of the walls reports it
            rows.append([t, state, action, landed, reward, terminated, truncated])
            state = landed
            if state not in range(SIZE * SIZE) or terminated or truncated:
                break
    return rows


def _near_a_wall(state: int) -> bool:
    row, column = divmod(state, SIZE)
    return row in (0, SIZE - 1) or column in (0, SIZE - 2, SIZE - 1)


def seeded_steps(
    lab: ModuleType, wind: bool, start: int, actions: list[int], episodes: int, seed: int
) -> Any:
    return probes.replays(lambda: Mended(lab, "A", wind), actions, seed, episodes, {"start": start})


def kept_observations(lab: ModuleType, start: int, actions: list[int], seed: int) -> Any:
    return probes.aliasing(Mended(lab, "A", False), actions, seed, {"start": start})


def drawings(
    lab: ModuleType, goal: str, starts: list[int], actions: list[int], seed: int
) -> list[Any]:
    """[state, drawing] after each reset, and after each step."""
    env, found = Mended(lab, goal, False, render_mode="ansi"), []
    for start in starts:
        found.append([probes.reset(env, seed, {"start": start}), plain(env.world.render())])
        for action in actions:
            state, _, terminated, _ = plain(probes.step(env, action))
            found.append([state, plain(env.world.render())])
            if terminated:
                break
    return found


def _register(lab: ModuleType) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # an earlier case has registered the same names
        lab.register_worlds()


def settings(lab: ModuleType, id: str, **options: Any) -> dict[str, Any]:
    """What `gym.make` passes to the world, and the time limit that it adds."""
    found: dict[str, Any] = {}
    signature = inspect.signature(lab.PuddleWorld.__init__)

    def record(
        self: Any, goal: Any = "A", wind: Any = True, render_mode: Any = None, *_: Any, **named: Any
    ) -> None:
        try:
            signature.bind_partial(self, **named)
        except TypeError as error:
            raise Wrong(f"gym.make({id!r}) cannot build a PuddleWorld, which {error}") from None
        found.update(goal=goal, wind=wind, render_mode=render_mode)

    _register(lab)
    with replaced(lab.PuddleWorld, "__init__", record):
        spec = probes.registered(id, **options).spec
    if not found:
        raise Wrong(f"gym.make({id!r}) does not build a new PuddleWorld", "another class")
    return {**found, "limit": spec and spec.max_episode_steps}


def conformance(lab: ModuleType, id: str, **options: Any) -> str:
    _register(lab)
    return probes.conformance(probes.registered(id, **options))
