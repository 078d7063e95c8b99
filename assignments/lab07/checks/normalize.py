from typing import Any

from rlgrade.checks import Observed, call, draw, example
from rlgrade.checks.plans import Magnitude

from .shared import ZERO, question

normalize, check = question("normalize", "Normalise the gradient", 3, scale=1)
ORDINARY = [draw.PLAIN, draw.NEGATIVE, draw.HUGE, Magnitude("short", -90, 90, 1e-3), draw.FAR]
TINY = [draw.TINY, Magnitude("below 1e-8", -4, 4, 1e-9)]


@check("length", "The whole matrix is scaled to length 1", weight=2, magnitudes=ORDINARY, count=5)
@example(gradient=[[3, 0], [0, 4], [0, 0]], expected=[[0.6, 0], [0, 0.8], [0, 0]])
@check("tiny", "The 1e-8 is added to the length, so zero stays zero", magnitudes=TINY, count=2)
@example(gradient=[[0, 3e-8], [0, 0], [0, 0]], expected={(0, 1): 0.75})
@example(gradient=ZERO, expected=ZERO)
def unit(lab: Any, gradient: Any = draw.values(3, 2), used: bool = draw.sometimes()) -> Observed:
    yield "the result", call(lab.normalize, gradient, used=used)
