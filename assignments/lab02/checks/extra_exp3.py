"""Exp3, from preferences that the check sets, with a correct `softmax` for them."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, draw, example, overruled, unchanged

from .agents import ANY_ARMS, SOFTMAX, act_before, choices, fill, new_agent, preferences

extra_exp3 = Question("extra_exp3", "Exp3", 5)


@extra_exp3.check("probabilities", "The softmax is mixed with a uniform choice", weight=2, count=6)
@example(H=[0, 1], gamma=0.2, pull=(0, 0), expected=[0.3151531, 0.6848469])
@extra_exp3.check("update", "The chosen arm gains its weighted reward", weight=2, method="update")
@example(H=[0, 0], gamma=0.2, pull=(1, 0.6), expected=[0, 0.12])
@extra_exp3.check("act", "`act` draws with those probabilities", count=0, hidden=1, method="act")
@example(H=[0, 3], gamma=0.6, pull=(0, 0), expected=[0.319, 0.681])
def exp3(
    lab: Any,
    seed: int,
    H: Any = preferences(ANY_ARMS),
    answers: Any = SOFTMAX,
    gamma: float = draw.between(0.05, 0.9, 1.0, 0.001),
    pull: tuple[int, float] = draw.tuples(draw.index(ANY_ARMS), draw.between(0.1, 0.9, 0, 1)),
    used: bool = draw.sometimes(),
    method: str = "probabilities",
) -> Observed:
    with overruled(lab, "softmax", answers):
        agent = new_agent(lab.Exp3, len(H), seed, used, gamma=gamma)
        if method == "act":
            yield from choices(agent, 600, used, H=H)
            return
        if used:
            act_before(agent, H=H + np.arange(len(H)))
        fill(agent, H=H)
        if method == "update":
            agent.update(*pull)
            yield "H", agent.H
        else:
            with unchanged("probabilities", H=agent.H):
                yield "the probabilities", agent.probabilities()
