"""Taxi: a larger task, in which it matters where an episode ends."""

from dataclasses import replace
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.experiments import Measure, Part
from rlgrade.worlds import start_value, taxi

from .common import arrays, solved


def drive(lab: ModuleType, seed: int, endings: bool, gamma: float) -> dict[str, Any]:
    world = taxi()
    model = world if endings else replace(world, terminated=np.zeros_like(world.terminated))
    V, policy, sweeps = solved(lab, *arrays(lab, model.to_P()), gamma)
    return {
        "value": world.start @ V,
        "sweeps": sweeps,
        "return": start_value(world, policy, max_steps=200),
    }


PART = Part(
    "5",
    "Taxi",
    about="Value iteration with γ = 0.99, on Taxi's 500 states. In the second row, the model has "
    "lost its `terminated` flags. Each greedy policy is then tried on the true task.",
    trial=drive,
    variants={"the true model": {"endings": True}, "nothing terminates": {"endings": False}},
    settings={"gamma": 0.99},
    quick={"gamma": 0.5},
    runs=1,
    survey=2,
    measures=[
        Measure("value", "mean value of a start", 2),
        Measure("sweeps", "sweeps", 0),
        Measure("return", "true return, not discounted", 2),
    ],
)
