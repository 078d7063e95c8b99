"""The gradient of a batch. Each function that it may call is overruled where it is wrong."""

from contextlib import ExitStack
from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Size, beforehand, call, draw, example, overruled

from .shared import THETA, WEIGHTS, ZERO, numbers, or_in_floats, question

NEEDS = ["policy_mean", "grad_log_prob", "rewards_to_go", "baseline"]
batch_gradient, check = question(
    "batch_gradient", "The gradient of a batch", 11, needs=NEEDS, count=6
)
worked = partial(example, theta=THETA, gamma=0.8)


def episode(*parts: Any) -> tuple[np.ndarray, ...]:
    return tuple(np.array(part, float) for part in parts)


# Under THETA, the steps' scores end in the rows [0.7, 2] and [1.2, -0.5], and [-1, 3].
LONG = episode([[0.5, -0.2], [-0.8, 0.6]], [[2, 0.3], [0.3, 1.5]], [1, -5])
SHORT = episode([[0, 0.4]], [[-0.4, 3.6]], [4])


@draw.generator
def batches(drawing: draw.Draw, count: Any, longest: Any) -> list[Any]:
    """Their lengths differ in most cases."""
    lengths = [drawing(longest)] * drawing(count)
    if drawing.plan.number % 3 != 1:
        lengths[1:] = [drawing.rng.randint(1, length) for length in lengths[1:]]
        drawing.rng.shuffle(lengths)
    return [
        drawing(draw.tuples(numbers(n, 2), numbers(n, 2, limit=4), draw.rewards(n, integers=True)))
        for n in lengths
    ]


def steps(theta: np.ndarray, episodes: Any, **_: Any) -> list[Any]:
    return [(theta, *step) for each in episodes for step in zip(*each[:2], strict=True)]


RETURNS = draw.answers(
    "rewards_to_go", lambda episodes, gamma, **_: [(e[2], gamma) for e in episodes]
)
ONE, MANY = batches(1, Size(1, 45)), batches(Size(2, 52), 2)


@check("one_episode", "Each score is weighted by its reward-to-go", weight=4, episodes=ONE)
@worked(episodes=[LONG], expected=[[3.75, -5], [-3.18, 2.7], [-8.1, -3.5]])
@check("mean", "Episodes are averaged, whatever their lengths", weight=3, episodes=MANY)
@worked(episodes=[LONG, SHORT], expected=[[1.875, -2.5], [-2.39, 3.75], [-6.05, 4.25]])
@check("baseline", "Each time step's baseline is subtracted", weight=4, use_baseline=True)
@worked(episodes=[LONG, SHORT], expected={2: [-2.975, 1.75]})
@worked(episodes=[LONG], expected=ZERO)  # it is its own baseline
def gradient(
    lab: Any,
    theta: np.ndarray = WEIGHTS,
    episodes: Any = batches(Size(2, 5), Size(2, 4)),
    gamma: float = draw.discount(0.0, 1.0),
    use_baseline: bool = False,
    means: Any = draw.answers("policy_mean", lambda **given: [s[:2] for s in steps(**given)]),
    scores: Any = draw.answers("grad_log_prob", steps),
    returns: Any = RETURNS,
    usual: Any = draw.answers("baseline", lambda returns, **_: [([G for _, G in returns],)]),
    used: bool = draw.sometimes(),
) -> Observed:
    flag: dict[str, Any] = {} if use_baseline else {"use_baseline": False}
    with ExitStack() as stack:
        for name, answers in zip(NEEDS, [means, scores, returns, usual], strict=True):
            stack.enter_context(overruled(lab, name, answers))
        if used:
            with beforehand("after a call with another batch"):
                lab.batch_gradient(np.ones((3, 2)), [episode(*LONG), episode(*SHORT)], 0.3)
        run = partial(call, lab.batch_gradient)
        yield "the gradient", or_in_floats(lambda given: run(given, episodes, gamma, **flag), theta)
