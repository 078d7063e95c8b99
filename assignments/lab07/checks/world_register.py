from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Wrong, draw, example
from rlgrade.checks import environment as probes
from rlgrade.checks.data import plain
from rlgrade.checks.judges import near
from rlgrade.checks.reading import as_array, as_number, show

from ..model import CLASSES, STEPS, TASKS
from .shared import question

world_register, check = question("world_register", "Register the worlds with Gymnasium", 5)
check = partial(check, needs=["world_reset", "world_step", "rewards"], count=2, hidden=1)
IDS = {"Chakra-v0": "chakra", "VishamC-v0": "vishamC"}
EACH, OUTWARD = draw.one_of(*IDS), draw.one_of([0.5, -0.5], [-2.0, 1.0])
MAKE = "register_worlds(), and then gym.make({id!r})"


def build(lab: Any, id: str) -> Any:
    probes.quietly(lab.register_worlds)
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


@check(story=MAKE + ": two episodes in which every action is {action}")
def episodes(lab: Any, seed: int, id: str = EACH, action: Any = OUTWARD) -> Observed:
    """A whole episode has 40 steps with that world's rewards, even if the point leaves"""
    env, observations = build(lab, id), []
    for first_seed in (seed, None):
        observations.append(probes.reset(env, first_seed))
        for t in range(1, STEPS + 1):
            seen, reward, *flags = probes.step(env, action)
            observations.append(seen)
            yield f"[terminated, truncated] of step {t}", flags
            due = TASKS[IDS[id]].reward(as_array(plain(seen), (2,), "an observation"))
            if not near(as_number(plain(reward), "a reward"), due):
                raise Wrong(f"expected the reward {due:.6g} at {show(seen)}, got {show(reward)}")
    # check_env reports a world whose observations never fit, but sees no point that was put back.
    kind = env.observation_space.dtype
    fits = [hasattr(seen, "dtype") and np.can_cast(seen.dtype, kind) for seen in observations]
    if any(fits) and not all(fits):
        odd = observations[fits.index(False)]
        raise Wrong(f"the space holds {kind}, but an observation is {getattr(odd, 'dtype', odd)}")


@check(story=MAKE + ", and check_env on its `unwrapped`")
def check_env(lab: Any, id: str = EACH) -> Any:
    """Both worlds pass Gymnasium's check_env"""
    return probes.conformance(build(lab, id))
