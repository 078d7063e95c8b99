from typing import Any

import numpy as np

from rlgrade.checks import Observed, Size, call, draw, example

from .shared import question

baseline, check = question("baseline", "A baseline for each time step", 5)
EPISODES, LENGTH = Size(1, 300), Size(1, 300)
ANY_LENGTH = draw.generator(lambda drawing: drawing.rng.randint(1, drawing(LENGTH) + 1))
RAGGED = draw.lists(draw.rewards(ANY_LENGTH()), EPISODES)


@check("equal", "Each time step has its own mean over the episodes", weight=3)
@example(returns=[[-6, -3, -1], [-2, 1, 4]], expected=[-4, -1, 1.5])
@check("unequal", "Episodes that have ended are left out of later means", weight=2, returns=RAGGED)
@example(returns=[[-9], [-2, 0, 1], [-1, -5]], expected=[-4, -2.5, 1])
def means(lab: Any, returns: Any = draw.lists(draw.rewards(LENGTH), EPISODES)) -> Observed:
    yield "the baseline", call(lab.baseline, [np.array(G, float) for G in returns])
