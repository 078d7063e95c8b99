"""The sampler, judged by where its draws fall."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Question, Wrong, draw, example, overruled, unchanged
from rlgrade.checks.environment_judges import require_spread
from rlgrade.checks.judges import implausible
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, show

from .shared import LARGE, MEAN, POINT, THETA, WEIGHTS

sample_action = Question("sample_action", "Draw an action", 5)
# The standard normal distribution's chances below, between and above these edges.
EDGES = [-2, -1, 0, 1, 2]
CHANCES = [0.02275, 0.135905, 0.341345, 0.341345, 0.135905, 0.02275]
BEYOND_3 = 0.002691  # really beyond ±3.001, so that noise which is clipped to ±3 has none


def mean_of(case: Case) -> np.ndarray:
    return np.asarray(case.inputs["means"][0][1])


def noise_of(result: Any, case: Case) -> np.ndarray:
    actions = as_array(result, (case.inputs["draws"], 2), "the actions")
    if (actions == actions[0]).all():
        at_mean = np.allclose(actions[0], mean_of(case), atol=1e-5)
        raise Wrong(f"every action is {show(actions[0])}", "no noise" if at_mean else "one draw")
    if abs(actions).max() <= 0.025001:
        raise Wrong("every action is within ±0.025 on both axes", "tiny")
    return actions - mean_of(case)


def judge_centre(result: Any, case: Case) -> None:
    noise = noise_of(result, case)
    # Six and a half standard errors, as the noise is or as it should be, whichever is wider.
    allowed = 6.5 * np.clip(noise.std(axis=0), 1, 3) / len(noise) ** 0.5
    if (abs(noise.mean(axis=0)) > allowed).any():
        got = noise.mean(axis=0) + mean_of(case)
        raise Wrong(f"the actions average {show(got, 3)}", got, allowed.max())


def shape_of(noise: np.ndarray) -> str | None:
    """A word for noise that is plainly not standard normal."""
    if abs(noise - noise.mean()).max() < 2 * noise.std():
        return "bounded"
    return "narrow" if noise.std() < 0.85 and abs(noise.mean()) < 0.1 else None


def judge_spread(result: Any, case: Case) -> None:
    noise = noise_of(result, case)
    for axis, values in zip("xy", noise.T, strict=True):
        try:
            require_spread(values, EDGES, CHANCES, len(noise), f"the noise on {axis}")
        except Wrong as wrong:
            message = f"{wrong}\nIts standard deviation is {values.std():.2f}"
            raise Wrong(message, shape_of(values) or wrong.symptom, wrong.slack) from None
    # Independent standard normals stay standard normal when they are turned through 45 degrees.
    if np.allclose(noise[:, 0], noise[:, 1], atol=1e-4):
        raise Wrong("the noise on y is always equal to the noise on x", "shared")
    turned = noise.sum(axis=1) / 2**0.5
    require_spread(turned, EDGES, CHANCES, len(noise), "(the noise on x + the noise on y) / √2")
    # Their squared length is exponential, which shows a dependence that is no correlation.
    edges = np.array([0.2, 1, 3, 6])
    chances = np.diff([0, *(1 - np.exp(-edges / 2)), 1]).tolist()
    squares = (noise**2).sum(axis=1)
    require_spread(squares, edges.tolist(), chances, len(noise), "the noise's squared length")
    if implausible(np.array((abs(noise) > 3.001).sum()), noise.size, np.array(BEYOND_3)):
        raise Wrong(
            f"expected {BEYOND_3:.2%} of the noise beyond ±3, got {(abs(noise) > 3.001).mean():.2%}"
        )


check = partial(
    sample_action.check,
    needs=["policy_mean"],
    hidden=1,
    story="sample_action({theta}, {state}, rng), {draws:,} times",
)


@check(
    "centre",
    "Actions are random, unclipped, and centred on the mean",
    judge=judge_centre,
    magnitudes=[draw.PLAIN, draw.WHOLE, LARGE],
    count=3,
    draws=300,
)
@example(theta=np.zeros((3, 2)), state=[0.5, -0.2])
@check(
    "spread",
    "Each axis has its own normal noise, of standard deviation 1",
    judge=judge_spread,
    count=0,
    draws=1500,
)
@example(theta=THETA, state=[0.5, -0.2], draws=4500)
def samples(
    lab: Any,
    seed: int,
    draws: int,
    theta: np.ndarray = WEIGHTS,
    state: np.ndarray = POINT,
    means: Any = MEAN,
) -> Any:
    rng = np.random.default_rng(seed)
    with overruled(lab, "policy_mean", means), unchanged("sample_action", theta=theta, state=state):
        # Kept as they come, so that one array which is handed out again and again shows.
        return [lab.sample_action(theta, state, rng) for _ in range(draws)]
