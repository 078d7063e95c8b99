"""The two worlds as `gym.make` builds them."""

import warnings
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks import Observed, Wrong, draw, example
from rlgrade.checks import environment as probes
from rlgrade.checks.environment_judges import conforms
from rlgrade.checks.judges import near
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, as_list, as_number, show

from ..model import CLASSES, STEPS, TASKS
from .shared import question

world_register, check = question("world_register", "Register the worlds with Gymnasium", 5)
check = partial(check, needs=["world_reset", "world_step", "rewards"], count=2, hidden=1)
IDS = {"Chakra-v0": "chakra", "VishamC-v0": "vishamC"}
EACH, OUTWARD = draw.one_of(*IDS), draw.one_of([0.5, -0.5], [-2.0, 1.0])
MAKE = "register_worlds(), and then gym.make({id!r})"


def build(lab: Any, id: str) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about registering a name again
        lab.register_worlds()
    return probes.registered(id)


@check(needs=["world_reset"], story=MAKE, hidden=2)
def names(lab: Any, id: str = EACH) -> Observed:
    """Each name gives its own world"""
    env = build(lab, id).unwrapped
    if probes.registered(id).unwrapped is env:
        raise Wrong("each gym.make should build a new world, but two gave the same", "one object")
    # The nearest of the two among its classes, since one may be built on the other.
    found = [kind.__name__ for kind in type(env).__mro__]
    yield "its class", next((name for name in found if name in CLASSES.values()), found[0])


@check(weight=2, story=MAKE)
@example(id="Chakra-v0", expected=40)
def time_limit(lab: Any, seed: int, id: str = EACH) -> Observed:
    """The time limit is 40 steps"""
    env = build(lab, id)
    for first in (seed, None):
        limit = env.spec and env.spec.max_episode_steps
        if not limit:  # the world may keep a clock of its own
            env.reset(seed=first)
            limit = next((t for t in range(1, 101) if probes.step(env, [0.0, 0.0])[3]), None)
        yield "the time limit", limit


def judge_episodes(result: Any, case: Case) -> None:
    task = TASKS[IDS[case.inputs["id"]]]
    for episode in as_list(result, "the episodes", 2):
        steps = [as_list(step, "a step", 4) for step in as_list(episode, "the steps")]
        if len(steps) != STEPS or steps[-1][2] or not steps[-1][3]:
            got = f"{len(steps)} that end with {show([step[2:] for step in steps[-1:]])[1:-1]}"
            raise Wrong(f"expected {STEPS} steps, the last truncated and not terminated, got {got}")
        for seen, reward, _, _ in steps:
            due = task.reward(as_array(seen, (2,), "an observation"))
            if not near(as_number(reward, "a reward"), due):
                raise Wrong(f"expected the reward {due:.6g} at {show(seen)}, got {show(reward)}")


@check(judge=judge_episodes, story=MAKE + ": two episodes in which every action is {action}")
def episodes(lab: Any, seed: int, id: str = EACH, action: Any = OUTWARD) -> Any:
    """A whole episode has 40 steps with that world's rewards, even if the point leaves"""
    env, fits = build(lab, id), {}
    kind = env.observation_space.dtype

    def _see(seen: Any) -> Any:
        name = str(getattr(seen, "dtype", type(seen).__name__))
        fits[name] = hasattr(seen, "dtype") and np.can_cast(seen.dtype, kind)
        return seen

    watched = gym.wrappers.TransformObservation(env, _see, None)
    played = [probes.play(watched, [action] * 60, first)["steps"] for first in (seed, None)]
    # check_env reports a world whose observations never fit, but sees no point that was put back.
    if len(set(fits.values())) > 1:
        raise Wrong(f"the space holds {kind}, but observations came as {' and '.join(fits):.100}")
    return played


@check(judge=conforms, story=MAKE + ", and check_env on its `unwrapped`")
def check_env(lab: Any, id: str = EACH) -> Any:
    """Both worlds pass Gymnasium's check_env"""
    return probes.conformance(build(lab, id))
