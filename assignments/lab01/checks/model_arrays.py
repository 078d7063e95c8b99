"""T and R are checked separately, so a mistake in one does not cost the other's points."""

from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, call, draw, example, experience

from .tasks import as_pair

model_arrays = Question("model_arrays", "From Gymnasium's model to arrays", 12)
check = partial(model_arrays.check, count=6)
SLIP = [[[(0.25, 0, 8, False), (0.75, 1, -4, False)]], [[(1.0, 0, 2, False)]]]
TWICE = [[[(0.25, 1, 0, False), (0.25, 1, 0, False), (0.5, 0, 0, False)]], [[(1.0, 1, 0, False)]]]
END = [[[(0.25, 1, 8, True), (0.75, 1, -4, False)]], [[(1.0, 0, 2, False)]]]


def models(outcomes: int = 1, *, ends: str) -> Any:
    """Some hold NumPy's scalars. One has outcomes that are very rare, and pay a great deal."""
    source = experience.models(Size(1, 20), Size(1, 7), outcomes, ends=ends)

    def make(drawing: draw.Draw) -> Any:
        P, rare = drawing(source), outcomes > 1 and drawing.special("rare outcomes")
        for row in P.values():
            for action, listed in row.items():
                if rare:
                    listed = [*listed, (1e-14, 0, 1e14 * drawing(draw.rewards()), False)]
                row[action] = [
                    (p, drawing.typed(s2, np.int64), reward, drawing.typed(terminated, np.bool_))
                    for p, s2, reward, terminated in listed
                ]
        return P

    return replace(source, make=make)


@check("moves", "T[s, a, s2] is the chance of moving from s to s2", P=models(ends="never"))
@example(P=SLIP, expected=[[[0.25, 0.75]], [[1, 0]]])
@check("repeats", "A next state that is listed twice counts twice", P=models(5, ends="never"))
@example(P=TWICE, expected=[[[0.5, 0.5]], [[0, 1]]])
@example(P=[[[(0.9999, 0, 0, False), (0.0001, 0, 0, False)]]], expected=[[[1]]])
@check("endings", "An outcome that is terminated is left out of T", P=models(4, ends="anywhere"))
@example(P=END, expected=[[[0, 0.75]], [[1, 0]]])
@example(P=[[[(1e-12, 0, 0, False), (1, 0, 0, True)]]], expected=[[[1e-12]]])
@model_arrays.check(
    "rewards", "R[s, a] weights each reward by its chance", P=models(4, ends="never"), array="R"
)
@example(P=SLIP, expected=[[-1], [2]])
@example(P=[[[(0.9999, 0, 0, False), (0.0001, 0, 5000, False)]]], expected=[[0.5]])
@check(
    "last_rewards",
    "An outcome that is terminated counts in R",
    P=models(4, ends="anywhere"),
    array="R",
)
@example(P=END, expected=[[-1], [2]])
def arrays(lab: Any, P: Any, array: str = "T", used: bool = draw.sometimes()) -> Observed:
    if used:  # the same dict has held another task, and its keys now come in another order
        wanted = deepcopy(P)
        P.update({state: dict.fromkeys(P[0], [(1.0, 0, 1.0, False)]) for state in P})
        lab.model_arrays(P)
        P.clear()
        P.update({state: dict(reversed(wanted[state].items())) for state in reversed(wanted)})
    T, R = as_pair(call(lab.model_arrays, P), "T and R")
    yield array, T if array == "T" else R
