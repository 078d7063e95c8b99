"""The mean return at each time step."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, call, draw, example

from .shared import MAGNITUDES, ROUNDING

baseline = Question("baseline", "A baseline for each time step", 5)
check = partial(baseline.check, magnitudes=MAGNITUDES, tolerance=ROUNDING)
EPISODES, LENGTH = Size(1, 300), Size(1, 300)


@draw.generator
def ragged(drawing: draw.Draw) -> list[np.ndarray]:
    lengths = [drawing.rng.randint(1, drawing(LENGTH) + 1) for _ in range(drawing(EPISODES))]
    return [drawing(draw.rewards(length)) for length in lengths]


@check("equal", "Each time step has its own mean over the episodes", weight=3)
@example(returns=[[-6, -3, -1], [-2, 1, 4]], expected=[-4, -1, 1.5])
@check(
    "unequal",
    "An episode that has ended takes no part in the later means",
    weight=2,
    returns=ragged(),
)
@example(returns=[[-9], [-2, 0, 1], [-1, -5]], expected=[-4, -2.5, 1])
def means(lab: Any, returns: Any = draw.lists(draw.rewards(LENGTH), EPISODES)) -> Observed:
    yield "the baseline", call(lab.baseline, [np.array(G, float) for G in returns])
