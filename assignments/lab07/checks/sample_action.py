from contextlib import suppress
from functools import partial
from statistics import NormalDist
from typing import Any

import numpy as np

from rlgrade.checks import Wrong, call, draw, example, overruled, unchanged
from rlgrade.checks.comparison import agree
from rlgrade.checks.data import plain
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, show

from .shared import LARGE, MEAN, POINT, THETA, WEIGHTS, question, require_shares

BELOW = NormalDist().cdf
STORY = "sample_action({theta}, {state}, rng), {draws:,} times"
sample_action, check = question("sample_action", "Draw an action", 5, needs=["policy_mean"])
check = partial(check, story=STORY, magnitudes=[draw.PLAIN, draw.WHOLE, LARGE], draws=300, hidden=1)


def noise_of(result: Any, case: Case) -> np.ndarray:
    actions = as_array(result, (case.inputs["draws"], 2), "the actions")
    mean = case.inputs["means"][0][1]
    if (actions == actions[0]).all():
        at_mean = np.allclose(actions[0], mean, atol=1e-5)
        raise Wrong(f"every action is {show(actions[0])}", "no noise" if at_mean else "one draw")
    if abs(actions).max() <= 0.025001:
        raise Wrong("every action is within ±0.025 on both axes", "tiny")
    return np.asarray(actions - mean)


def judge_centre(result: Any, case: Case) -> None:
    noise = noise_of(result, case)
    # Six and a half standard errors, as the noise is or as it should be, whichever is wider.
    allowed = 6.5 * np.clip(noise.std(axis=0), 1, 3) / len(noise) ** 0.5
    if (abs(noise.mean(axis=0)) > allowed).any():
        got = np.mean(result, axis=0)
        raise Wrong(f"the actions average {show(got, 3)}", got, allowed.max())


def shape_of(noise: np.ndarray) -> str | None:
    """A word for noise that is plainly not standard normal."""
    if abs(noise - noise.mean()).max() < 2 * noise.std():
        return "bounded"
    return "narrow" if noise.std() < 0.85 and abs(noise.mean()) < 0.1 else None


def judge_spread(result: Any, case: Case) -> None:
    x, y = noise_of(result, case).T
    if np.allclose(x, y, atol=1e-4):
        raise Wrong("the noise on y is always equal to the noise on x", "shared")
    regions = {}
    # Independent standard normals stay standard normal when they are turned through 45 degrees.
    for name, noise in {"x": x, "y": y, "(x + y) / √2": (x + y) / 2**0.5}.items():
        regions[f"with {name} within ±1"] = abs(noise) < 1, BELOW(1) - BELOW(-1)
        for edge in (-2, -1, 0, 1, 2):
            regions[f"with {name} below {edge}"] = noise < edge, BELOW(edge)
    # Their squared length is exponential, which shows a dependence that is no correlation.
    for square in (0.2, 1, 3, 6):
        regions[f"with x² + y² below {square}"] = x * x + y * y < square, 1 - np.exp(-square / 2)
    beyond = np.maximum(abs(x), abs(y)) > 3.001  # so that noise which is clipped to ±3 has none
    regions["with x or y beyond ±3"] = beyond, 1 - (BELOW(3.001) - BELOW(-3.001)) ** 2
    what = f"the noise (its standard deviations are {x.std():.2f} and {y.std():.2f})"
    require_shares(what, regions, shape_of(x) or shape_of(y))


@check("centre", "Actions are unclipped, and centred on the mean", judge=judge_centre, count=3)
@example(theta=np.zeros((3, 2)), state=[0.5, -0.2])
@check("spread", "Each axis has its own standard normal noise", judge=judge_spread, count=0)
@example(theta=THETA, state=[0.5, -0.2], draws=4500)
def samples(
    lab: Any, seed: int, draws: int, theta: Any = WEIGHTS, state: Any = POINT, means: Any = MEAN
) -> Any:
    rng = np.random.default_rng(seed)
    with suppress(Exception):
        own_mean = plain(call(lab.policy_mean, theta.copy(), state.copy()))
        if agree(own_mean, plain(means[0][1]), 1e-4):
            means = []  # overruling each call would cost more than the draws do
    with overruled(lab, "policy_mean", means), unchanged("sample_action", theta=theta, state=state):
        # Kept as they come, so that one array which is handed out again and again shows.
        return [lab.sample_action(theta, state, rng) for _ in range(draws)]
