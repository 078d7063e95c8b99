from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import call, draw, example

from .shared import POINT, numbers, or_in_floats, question

rewards, check = question("rewards", "The two rewards", 4, count=6, scale=0.01)
POSITIONS = draw.one_of(POINT, POINT, POINT, numbers(2, limit=0.02), np.array([-1, 1]), np.zeros(2))


@check("chakra", "Chakra pays minus the distance to the origin", world="Chakra")
@example(position=np.array([0.3, 0.4]), expected=-0.5)
@check("vishamc", "VishamC pays −(0.5 x² + 5 y²)", world="VishamC")
@example(position=np.array([-0.8, 1]), expected=-5.32)
def pays(lab: Any, world: str, position: Any = POSITIONS, used: bool = draw.sometimes()) -> Any:
    kind = getattr(lab, world)
    try:
        env = kind()
    except NotImplementedError:  # the spaces are another question's
        env = kind.__new__(kind)
    with suppress(Exception):
        env.state = np.array([0.6, -0.7])  # which is not the position that is asked about
    yield "the reward", or_in_floats(partial(call, env.reward, used=used), position)
