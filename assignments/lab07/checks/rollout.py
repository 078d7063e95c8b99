"""`rollout`, in a scripted world. theta's gains are large, so each action shows its state."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Size, Wrong, draw, example, summed_up, unchanged
from rlgrade.checks.comparison import agree
from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.judges import near
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, as_fields, as_list, show

from .scripted import Scripted, noise_from
from .shared import numbers, question

rollout, check = question("rollout", "Play one episode", 7, needs=["policy_mean"], scale=1)
TERMINATED, TRUNCATED, BOTH = (True, False), (False, True), (True, True)
FARTHEST = 8  # noise carries an action this far from its mean only once in 10^15 draws
GAIN = 100


@draw.generator
def scripts(drawing: draw.Draw, length: Any, *endings: Any) -> tuple[Any, ...]:
    """States, rewards and the last step's flags. The first reward is an integer."""
    steps = drawing(length)
    rewards = [-1, *drawing(draw.lists(draw.any_of(0.0, *[draw.rewards()] * 3), steps - 1))]
    return drawing(numbers(steps + 1, 2)), rewards, drawing(draw.one_of(*endings))


def play(lab: Any, script: Any, rng: Any, first_seed: int | None = None) -> tuple[Any, Scripted]:
    weights = GAIN * np.eye(3, 2)
    own: Any = getattr(lab, "sample_action", None)

    def sample_action(theta: Any, state: Any, rng: Any = None) -> np.ndarray:
        if not agree(plain(theta), plain(weights), 1e-4):
            raise Wrong("sample_action was not given rollout's theta", "another theta")
        noise = [noise_from(rng, "sample_action", lambda g: own(theta, state, g)) for _ in state]
        return GAIN * np.array(state, float) + 0.1 + noise

    env, theta = Scripted(*script), weights.copy()
    seeding = {} if first_seed is None else {"seed": first_seed}
    with replaced(lab, "sample_action", sample_action), unchanged("rollout", theta=theta):
        episode = plain(lab.rollout(env, theta, rng, **seeding))
    return as_list(episode, "what rollout returns", 3), env


@check(weight=4, count=6, script=scripts(Size(1, 260), TRUNCATED, TERMINATED, BOTH))
@example(script=([[0.9, -0.5], [0.6, 0], [0.3, 0.7]], [-1.5, 2.0], TRUNCATED), expected=[-1.5, 2])
def record(lab: Any, seed: int, script: Any) -> Observed:
    """Every step's state and reward is recorded, until the episode ends"""
    episode, _ = play(lab, script, np.random.default_rng(seed))
    lengths = [len(as_list(part, "each part")) for part in episode]
    yield "the numbers of states, actions and rewards", lengths
    yield "the states", episode[0]
    yield "the rewards", episode[2]


def judge_actions(result: Any, case: Case) -> None:
    means = GAIN * np.array(case.inputs["script"][0][:-1])
    taken, kept, later = as_fields(result, "taken", "kept", "later")
    noise = as_array(taken, means.shape, "the actions given to env.step") - means
    if abs(noise + means).max() <= 0.025001:
        raise Wrong(f"env.step was given {show(taken)}, which are clipped", "clipped for the world")
    for t in np.flatnonzero(abs(noise).max(axis=1) > FARTHEST):
        stale = t and abs(taken[t] - means[0]).max() <= FARTHEST
        message = f"step {t} took {show(taken[t])}, far from its state's mean {show(means[t])}"
        raise Wrong(message, "first state" if stale else None)
    if (abs(noise) < 1e-3).all():
        raise Wrong("every action is exactly the policy's mean", "no noise")
    if (abs(noise - noise[0]) < 1e-3).all():
        raise Wrong("every action has the same noise", "same noise")
    if later == taken:
        raise Wrong("a second rollout, with no seed, took the very same actions", "same episode")
    kept = as_array(kept, means.shape, "the actions")
    if not near(kept, taken).all():
        again = "drawn again" if abs(kept - means).max() <= FARTHEST else None
        message = f"env.step was given {show(taken)}, but the episode records {show(kept)}"
        raise Wrong(message, "clipped" if abs(kept).max() <= 0.025001 else again)


@check(judge=judge_actions, weight=3, count=3, first_seed=draw.sometimes(draw.seeds(), None))
def actions(lab: Any, seed: int, first_seed: Any, script: Any = scripts(Size(3, 5), BOTH)) -> Any:
    """Each action is drawn for the current state, and is taken and recorded as drawn"""
    rng, later = np.random.default_rng(seed), None
    episode, env = play(lab, script, rng, first_seed)
    if first_seed is None:  # a seed may fix the noise too
        with summed_up("and a second rollout, with the same rng"):
            later = play(lab, script, rng)[1].actions
    return {"kept": episode[1], "taken": env.actions, "later": later}


@check("seed", first_seed=draw.one_of(draw.seeds(), 0, None), count=3)
def seeded(lab: Any, seed: int, first_seed: Any, script: Any = scripts(2, BOTH)) -> Observed:
    """The one reset gets the seed"""
    _, env = play(lab, script, np.random.default_rng(seed), first_seed)
    yield "the seeds of its resets", env.seeds
    yield "the number of steps", len(env.actions)
