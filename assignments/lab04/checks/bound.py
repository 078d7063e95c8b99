from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, beforehand, call, draw, example

bound = Question("bound", "An optimistic bound for a frozen lake", 3)
check = partial(bound.check, count=4, scale=1, tolerance=1e-5)
SIDE, HEIGHT, WIDTH = Size(2, 17), Size(1, 9), Size(1, 140)


@draw.generator
def maps(d: draw.Draw, holes: float = 0.0, anywhere: bool = False) -> list[str]:
    shape = (d(HEIGHT), d(WIDTH)) if anywhere else (d(SIDE), d(SIDE))
    cells = np.array(d.rng.choices("HF", [holes, 1 - holes], k=shape[0] * shape[1]))
    inside = anywhere and d(WIDTH) < WIDTH.most  # the widest map has the longest way too
    cells[d.rng.sample(range(len(cells)), 2) if inside else [0, -1]] = "S", "G"
    return ["".join(row) for row in cells.reshape(shape)]


@check("distance", "A cell d moves from the goal gets gamma ** (d - 1), and the goal 0")
@example(desc=["SF", "FG"], gamma=0.8, expected=[0.8, 1, 1, 0])
@check("holes", "A hole gets 0, and adds nothing to a distance", desc=maps(holes=0.35))
@example(desc=["SHF", "HHF", "FFG"], gamma=0.8, expected=[0.512, 0, 0.8, 0, 0, 1, 0.8, 1, 0])
@check("maps", "The goal may be anywhere, on a map of any shape", desc=maps(anywhere=True), count=6)
@example(desc=["SF", "GF", "FF"], gamma=0.9, expected=[1, 0.9, 0, 1, 1, 0.9])
def bounds(
    lab: Any,
    desc: list[str] = maps(),
    gamma: float = draw.between(0.9, 0.99, 0.1, 1.0),
    used: bool = draw.sometimes(),
) -> Observed:
    if used:  # the caller goes on to change what it is given, as a sweep does
        for earlier in (gamma / 2, gamma):
            with beforehand("after an earlier call"):
                lab.optimistic_bound(desc, earlier)[0] = -1
    yield "V", call(lab.optimistic_bound, desc, gamma)
