"""LinUCB on a generated linear problem, whose arms are new at every step."""

from types import ModuleType
from typing import Any

import numpy as np

from .regrets import halves, part

ARMS, FEATURES = 10, 5


def trial(lab: ModuleType, seed: int, steps: int, c: float) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    theta = rng.normal(size=FEATURES)
    offers = rng.uniform(size=(steps, ARMS, FEATURES))
    agent, means, actions = lab.LinUCB(FEATURES, c=c), offers @ theta, []
    for features, worth in zip(offers, means, strict=True):
        actions.append(np.argmax(agent.scores(features)))
        agent.update(features[actions[-1]], rng.normal(worth[actions[-1]]))
    return halves(lab.regret(means, np.array(actions)))


PART = part(
    "further-2",
    "LinUCB",
    about="400 steps, each with ten new arms of five features. The noise has a deviation of 1.",
    trial=trial,
    variants={f"c = {c}": {"c": c} for c in (0, 1, 10)},
    settings={"steps": 400},
    quick={"steps": 20},
    optional=True,
)
