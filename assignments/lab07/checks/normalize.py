"""The gradient's direction."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, call, draw, example
from rlgrade.checks.plans import Magnitude

from .shared import ROUNDING, ZERO

normalize = Question("normalize", "Normalise the gradient", 3)
check = partial(normalize.check, scale=1, tolerance=ROUNDING)


@check(
    "length",
    "The whole matrix is scaled to length 1",
    weight=2,
    magnitudes=[draw.PLAIN, draw.NEGATIVE, draw.HUGE, Magnitude("short", -90, 90, 1e-3), draw.FAR],
    count=5,
)
@example(gradient=[[3, 0], [0, 4], [0, 0]], expected=[[0.6, 0], [0, 0.8], [0, 0]])
@check(
    "tiny",
    "The 1e-8 is added to the length, so a zero gradient stays zero",
    magnitudes=[draw.TINY, Magnitude("below 1e-8", -4, 4, 1e-9)],
    count=2,
)
@example(gradient=[[0, 3e-8], [0, 0], [0, 0]], expected={(0, 1): 0.75})
@example(gradient=ZERO, expected=ZERO)
def unit(
    lab: Any, gradient: np.ndarray = draw.values(3, 2), used: bool = draw.sometimes()
) -> Observed:
    yield "the result", call(lab.normalize, gradient, used=used)
