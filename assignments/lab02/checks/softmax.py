"""The softmax, on ordinary preferences and on those that overflow `exp`."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, call, draw, example

from .agents import ANY_ARMS

softmax = Question("softmax", "Turn preferences into probabilities", 6)
LARGE = [draw.FAR, draw.HUGE, draw.DEEP]


@softmax.check(
    "formula",
    "Each chance is in proportion to exp(H)",
    weight=2,
    magnitudes=draw.without(*LARGE, draw.CLOSE),
    scale=1,
)
@example(H=[0, 1, 2], expected=[0.0900306, 0.2447285, 0.6652410])
@softmax.check("large", "Preferences far from 0 do no harm", magnitudes=LARGE, scale=1)
@example(H=[1000, 1001, 1002], expected=[0.0900306, 0.2447285, 0.6652410])
@example(H=[-1000, -1001], expected=[0.7310586, 0.2689414])
def probabilities(
    lab: Any, H: np.ndarray = draw.values(ANY_ARMS, integers=True), used: bool = draw.sometimes()
) -> Observed:
    yield "the probabilities", call(lab.softmax, H, used=used)
