"""The gradient bandit. H is set anew before each update, so `softmax` can be corrected for it."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, draw, example, overruled

from .agents import (
    ANY_ARMS,
    ARMS,
    SMALLEST,
    SOFTMAX,
    Pulls,
    act_before,
    choices,
    fill,
    new_agent,
    preferences,
    pulls,
    run_updates,
)

gradient = Question("gradient", "Learn preferences by gradient ascent", 12)
MAGNITUDES = [draw.PLAIN, draw.NEGATIVE, draw.WHOLE, draw.POSITIVE, draw.ZERO, draw.TIES, draw.HUGE]
update_check = partial(gradient.check, weight=2, count=8, magnitudes=[*MAGNITUDES, SMALLEST])
worked = partial(example, H=[0, 0, 0, 0], alpha=0.1)


@gradient.check(weight=4, count=2, hidden=1)
@example(H=[0, 1, 2], expected=[0.09, 0.245, 0.665])
@example(H=[0, 40], expected=[0, 1])
@example(H=[-3], expected=[1])
def act(
    lab: Any,
    seed: int,
    H: Any = preferences(ARMS),
    answers: Any = SOFTMAX,
    used: bool = draw.sometimes(),
) -> Observed:
    """`act` draws each arm with its softmax probability"""
    with overruled(lab, "softmax", answers):
        yield from choices(new_agent(lab.GradientBandit, len(H), seed), 600, used, H=H)


@update_check("chosen", "Without a baseline, the chosen arm's preference follows the reward")
@worked(history=[(1, 2.0)], expected=0.15)
@update_check("others", "The other arms' preferences move the other way", others=True)
@worked(history=[(1, 2.0)], expected=[-0.05, -0.05, -0.05])
@update_check(
    "first",
    "The first reward is its own baseline",
    weight=1,
    count=3,
    baseline=True,
    history=pulls(ANY_ARMS, Size(1, 1)),
)
@update_check(
    "baseline",
    "After that, the baseline is the average of all earlier rewards",
    weight=3,
    baseline=True,
    history=pulls(ANY_ARMS, Size(3, 1200)),
    unchecked=1,
)
@worked(history=[(0, 4.0), (2, 2.0), (1, 5.0)], expected=0.15)
@worked(history=[(0, 4.0), (2, 0.0), (2, 2.0), (3, -6.0), (1, 2.0)], expected=0.15)
def updates(
    lab: Any,
    seed: int,
    H: Any = preferences(ANY_ARMS),
    answers: Any = SOFTMAX,
    history: Pulls = pulls(ANY_ARMS, Size(2, 4)),
    alpha: float = draw.between(0.1, 0.45, 2),
    used: bool = draw.sometimes(),
    baseline: bool = False,
    others: bool = False,
    unchecked: int = 0,
) -> Observed:
    def update(action: int, reward: float) -> None:
        fill(agent, H=H)
        agent.update(action, reward)

    with overruled(lab, "softmax", answers):
        agent = new_agent(lab.GradientBandit, len(H), seed, used, alpha=alpha, baseline=baseline)
        if used:
            act_before(agent, H=H + np.arange(len(H)))
        for step in history[:unchecked]:
            update(*step)
        for action, _ in run_updates(update, history[unchecked:]):
            if others:
                yield f"H without H[{action}]", np.delete(agent.H, action)
            else:
                yield f"H[{action}]", agent.H[action]
