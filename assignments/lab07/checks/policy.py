"""The linear Gaussian policy: its mean, its sampler, its log-density and its score."""

import re
from typing import Any

import numpy as np

from rlgrade.checks.environment_judges import require_spread
from rlgrade.checks.gradients import matches_differences
from rlgrade.checks.judges import close, implausible, require_close
from rlgrade.checks.model import Case, Check, Judge, Question, Wrong, case
from rlgrade.checks.reading import as_array, show

from ..drivers import formulas as drivers

ZERO = [[0, 0], [0, 0], [0, 0]]
THETA = [[2, -1], [0.5, 3], [0.4, -0.6]]
# A theta and a state, with their mean action.
UNTRAINED: dict[str, Any] = {"theta": ZERO, "state": [0.5, -0.2], "mean": [0, 0]}
HERE: dict[str, Any] = {"theta": THETA, "state": [0.5, -0.2], "mean": [1.3, -1.7]}
THERE: dict[str, Any] = {"theta": THETA, "state": [-0.8, 0.6], "mean": [-0.9, 2.0]}
LOG_2_PI = 1.8378770664

# The standard normal distribution's chances below, between and above these edges.
EDGES = [-2, -1, 0, 1, 2]
CHANCES = [0.02275, 0.135905, 0.341345, 0.341345, 0.135905, 0.02275]
BEYOND_3 = 0.002691  # really beyond ±3.001, so that noise which is clipped to ±3 has none


def mean_check(id: str, title: str, cases: list[Case]) -> Check:
    story = "policy_mean(theta={theta}, state={state})"
    return Check(id, title, drivers.policy_mean, close("the mean"), story, cases)


POLICY_MEAN = Question(
    "policy_mean",
    "The mean action",
    4,
    [
        mean_check(
            "gains",
            "The first two rows of theta weight x and y",
            [
                case(theta=[[-2, 0], [0, -3], [0, 0]], state=[0.5, -0.2], expected=[-1, 0.6]),
                case(theta=[[2, -1], [0.5, 3], [0, 0]], state=[0.5, -0.2], expected=[0.9, -1.1]),
                case(theta=[[20, -1], [0.5, 30], [0, 0]], state=[-1, 1], expected=[-19.5, 31]),
            ],
        ),
        mean_check(
            "bias",
            "The last row of theta is added, whatever the state",
            [
                case(theta=THETA, state=[0, 0], expected=[0.4, -0.6]),
                *(
                    case(theta=THETA, state=at["state"], expected=at["mean"])
                    for at in (HERE, THERE)
                ),
            ],
        ),
    ],
)


def noise_of(result: Any, case: Case) -> np.ndarray:
    actions = as_array(result, (case.inputs["draws"], 2), "the actions")
    if (actions == actions[0]).all():
        at_mean = np.allclose(actions[0], case.inputs["mean"], atol=1e-5)
        raise Wrong(f"every action is {show(actions[0])}", "no noise" if at_mean else "one draw")
    if abs(actions).max() <= 0.025001:
        raise Wrong("every action is within ±0.025 on both axes", "tiny")
    return actions - case.inputs["mean"]


def judge_centre(result: Any, case: Case) -> None:
    noise = noise_of(result, case)
    # Six and a half standard errors, as the noise is or as it should be, whichever is wider.
    allowed = 6.5 * np.clip(noise.std(axis=0), 1, 3) / len(noise) ** 0.5
    if (abs(noise.mean(axis=0)) > allowed).any():
        got = noise.mean(axis=0) + case.inputs["mean"]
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


SAMPLING = "sample_action(theta={theta}, state={state}, rng), {draws:,} times. The mean is {mean}"

SAMPLE_ACTION = Question(
    "sample_action",
    "Draw an action",
    5,
    [
        Check(
            "centre",
            "Actions are random, unclipped, and centred on the mean",
            drivers.samples,
            judge_centre,
            SAMPLING,
            [case(**at, draws=400) for at in (UNTRAINED, HERE, THERE)],
            needs=["policy_mean"],
        ),
        Check(
            "spread",
            "Each axis has its own normal noise, of standard deviation 1",
            drivers.samples,
            judge_spread,
            SAMPLING,
            [case(**HERE, draws=4500)],
            needs=["policy_mean"],
        ),
    ],
)


def finite_and_close(what: str) -> Judge:
    """As `close`, but an infinity or a NaN is a symptom too."""

    def judge(result: Any, case: Case) -> None:
        if re.search(r"\b(inf|nan)\b", show(result)):
            raise Wrong(
                f"expected {what} = {show(case.expected)}, got {show(result)}", "not finite"
            )
        require_close(result, case.expected, what)

    return judge


def at_action(name: str, id: str, title: str, what: str, table: list[Any]) -> Check:
    story = "{name}(theta={theta}, state={state}, action={action}). The mean is {mean}"
    cases = [case(name=name, **at, action=action, expected=due) for at, action, due in table]
    return Check(
        id, title, drivers.at_action, finite_and_close(what), story, cases, needs=["policy_mean"]
    )


LOG_PROB = Question(
    "log_prob",
    "The log-density",
    4,
    [
        at_action(
            "log_prob",
            "values",
            "The log-density is right, constant included",
            "the log-density",
            [
                (UNTRAINED, [0, 0], -LOG_2_PI),
                (UNTRAINED, [1, -2], -2.5 - LOG_2_PI),
                (HERE, [1.3, -1.7], -LOG_2_PI),
                (THERE, [0.3, 1.5], -0.845 - LOG_2_PI),
            ],
        ),
        at_action(
            "log_prob",
            "tails",
            "The log-density is right far from the mean, where the density rounds to 0",
            "the log-density",
            [(UNTRAINED, [30, -40], -1250 - LOG_2_PI), (HERE, [-48.7, 8.3], -1300 - LOG_2_PI)],
        ),
    ],
)

GRAD_LOG_PROB = Question(
    "grad_log_prob",
    "The score",
    8,
    [
        at_action(
            "grad_log_prob",
            "untrained",
            "The score is right at theta = 0, and is taken at the unclipped action",
            "the score",
            [
                (UNTRAINED, [0.02, -0.01], [[0.01, -0.005], [-0.004, 0.002], [0.02, -0.01]]),
                (UNTRAINED, [1, 0], [[0.5, 0], [-0.2, 0], [1, 0]]),
                (UNTRAINED, [-3, 2], [[-1.5, 1], [0.6, -0.4], [-3, 2]]),
            ],
        ),
        at_action(
            "grad_log_prob",
            "trained",
            "The score is right at other values of theta",
            "the score",
            [
                (HERE, [1.3, -1.7], ZERO),
                (HERE, [2, 0.3], [[0.35, 1], [-0.14, -0.4], [0.7, 2]]),
                (THERE, [0.3, 1.5], [[-0.96, 0.4], [0.72, -0.3], [1.2, -0.5]]),
                (HERE, [-48.7, 8.3], [[-25, 5], [10, -2], [-50, 10]]),
            ],
        ),
        Check(
            "finite_differences",
            "The score is the slope of your own log_prob",
            drivers.differences,
            matches_differences("theta", "log_prob"),
            "grad_log_prob and log_prob at theta={theta}, state={state}, action={action}",
            [case(theta=THETA, state=at["state"], action=[2, 0.3]) for at in (HERE, THERE)],
            needs=["policy_mean", "log_prob"],
        ),
    ],
)
