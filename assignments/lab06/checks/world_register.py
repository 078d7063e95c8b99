"""The world's names in Gymnasium, and Gymnasium's own checker."""

import inspect
from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Wrong, draw, environment, example, note, summed_up
from rlgrade.checks.driving import replaced

world_register = Question("world_register", "Register the world with Gymnasium", 8)
IDS = draw.one_of("PuddleWorldA-v0", "PuddleWorldB-v0", "PuddleWorldC-v0")
OPTIONS = draw.one_of({}, {"wind": False}, {"render_mode": "ansi"}, {"wind": True})
check = partial(world_register.check, hidden=1)


def made(name: str, options: dict[str, Any]) -> Any:
    note(f"gym.make({name!r}{''.join(f', {key}={x!r}' for key, x in options.items())})")
    return environment.registered(name, **options)


def settings(lab: Any, name: str, options: dict[str, Any]) -> tuple[dict[str, Any], Any]:
    """What `gym.make` passes to the world, and the time limit. The world's own code is not run."""
    found: dict[str, Any] = {}
    signature = inspect.signature(lab.PuddleWorld.__init__)

    def _record(
        self: Any, goal: Any = "A", wind: Any = True, render_mode: Any = None, *_: Any, **named: Any
    ) -> None:
        try:
            signature.bind_partial(self, **named)
        except TypeError as error:
            raise Wrong(f"gym.make({name!r}) cannot build a PuddleWorld, which {error}") from None
        found.update(goal=goal, wind=wind, render_mode=render_mode)

    environment.quietly(lab.register_worlds)  # first, since it may build a world of its own
    with replaced(lab.PuddleWorld, "__init__", _record):
        limit = made(name, options).spec.max_episode_steps
    if not found:
        raise Wrong(f"gym.make({name!r}) does not build a new PuddleWorld", "another class")
    return found, limit


@check(weight=3, count=12)
@example(name="PuddleWorldC-v0", options={}, expected={"goal": "C", "wind": False})
def variants(lab: Any, name: str = IDS, options: Any = OPTIONS) -> Observed:
    """Each name gives its own goal and wind"""
    yield "the settings", settings(lab, name, options)[0]


@check(weight=2, count=3)
@example(name="PuddleWorldA-v0", expected=1000)
def time_limit(lab: Any, name: str = IDS) -> Observed:
    """Episodes are truncated after 1,000 steps"""
    yield "the time limit", settings(lab, name, {})[1]


@check(weight=3, count=3, needs=["world_reset", "world_step", "world_render"])
def check_env(lab: Any, name: str = IDS, options: Any = OPTIONS) -> Observed:
    """The world passes Gymnasium's check_env"""
    environment.quietly(lab.register_worlds)
    env = made(name, options)
    with summed_up("check_env(env.unwrapped)"):
        environment.conformance(env)
    yield "the two spaces", environment.spaces(env)
