"""Action-value estimates, looked at after each update."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, draw, example

from .agents import ANY_ARMS, ANY_MAGNITUDE, Pulls, fill, new_agent, pulls, run_updates

estimates = Question("estimates", "Estimate what each arm pays", 10)
STEP_SIZES = draw.between(0.05, 0.9, 1, 0.001)


@estimates.check(
    "average",
    "Without an alpha, Q is the average of each arm's rewards",
    weight=2,
    magnitudes=ANY_MAGNITUDE,
)
@example(Q=[0, 0], history=[(1, 4.0), (0, 7.0), (1, 1.0), (1, -2.0)], expected=[7, 1])
@estimates.check(
    "constant",
    "With an alpha, every step has that size",
    weight=2,
    alpha=STEP_SIZES,
    magnitudes=ANY_MAGNITUDE,
)
@example(Q=[5, 5], history=[(1, 1.0), (1, 2.0)], alpha=0.25, expected=[5, 3.5])
@example(Q=[1, 1], history=[(1, 1.0), (1, 5.0)], alpha=0.25, expected=[1, 2])
@estimates.check(
    "counts",
    "N counts each arm's pulls, with or without an alpha",
    count=4,
    alpha=draw.one_of(None, 0.3, 0.3),
    name="N",
)
def updates(
    lab: Any,
    seed: int,
    Q: np.ndarray = draw.values(ANY_ARMS),
    history: Pulls = pulls(ANY_ARMS, Size(3, 2000)),
    used: bool = draw.sometimes(),
    alpha: float | None = None,
    name: str = "Q",
) -> Observed:
    agent = new_agent(lab.Estimator, len(Q), seed, used, alpha=alpha)
    fill(agent, Q=Q)
    for _ in run_updates(agent.update, history):
        yield name, getattr(agent, name)
