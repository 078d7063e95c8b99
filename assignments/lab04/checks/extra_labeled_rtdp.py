from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rlgrade import worlds
from rlgrade.checks import Observed, Question, Size, Wrong, draw, example
from rlgrade.checks.experience import as_model, end, go
from rlgrade.checks.model import LEARNING, Case
from rlgrade.checks.reading import as_fields, as_indices

from .learning import GAMMA, ON_LAKE, SMALL_LAKE, excess
from .models import LAST, lent, models

extra_labeled_rtdp = Question("extra_labeled_rtdp", "Labeled RTDP", 5)
check = partial(extra_labeled_rtdp.check, magnitudes=[draw.PLAIN, draw.NEGATIVE, draw.WHOLE])
STATES = Size(3, 5)
SOME_SOLVED = {"solved": draw.lists(draw.index(STATES), 2), "count": 4}
STORY = "up to 500 trials from V = 1, with tolerance=0.001" + ON_LAKE
#   [ 0 ] -- 0 --> [ 1 ] -- 0 --> [ 2 ] -- +10 --> (end)
chain = partial(example, P=[[go(1, 0)], [go(2, 0)], [end(0, 10)]], start=0, gamma=0.8, max_steps=9)
FORK = [[[(0.5, 1, 0, False), (0.5, 2, 0, False)]], [end(0, 10)], [go(3, 0)], [end(0, 10)]]


def nearly_settled(d: draw.Draw) -> np.ndarray:
    V = np.zeros(d(STATES))
    d.solution.sweep(as_model(d.inputs["P"]), V, [*range(len(V))] * 40, d.inputs["gamma"])
    return V.round(6) + d.rng.choices([0, 3, -3], [4, 1, 1], k=len(V))


@check("stops", "A trial stops at a solved state, without a backup", weight=1.5, **SOME_SOLVED)
@chain(V=[20, 5, 20], solved=[1], expected={"V": [4, 5, 20], "solved": [0, 1]})
@chain(V=[20, 5, 20], solved=[0], expected={"the sorted list": []})
@check("labels", "Solved means that all in reach has settled", weight=2, count=24, solved=[])
@chain(V=[20, 20, 20], expected={"the sorted list": [0, 1, 1, 2], "V": [16, 8, 10], "solved": [2]})
@chain(V=[20, 20, 20], tolerance=8, expected={"solved": [0, 1, 2]})
# The second visit's test solves state 1, and testing goes on past the first.
@chain(P=[[go(1, 0)], [go(1, 0)]], V=[5, 0], max_steps=3, expected={"solved": [0, 1]})
# State 1 has not settled, but the test still explores the other branch to its end.
@chain(P=FORK, V=[0, 20, 8, 10], max_steps=1, expected={"the sorted list": [0, 0, 1, 2, 3]})
def labels(
    lab: Any,
    solved: list[int],
    P: Any = models(STATES, 2, outcomes=3, ends="anywhere", loops=True),
    gamma: float = draw.between(0.4, 0.7),
    V: Any = replace(draw.values(STATES), make=nearly_settled),
    start: int = LAST,
    max_steps: int = draw.one_of(1, 1, 2, 3),
    tolerance: float = 1e-4,
) -> Observed:
    rng, marked = np.random.default_rng(1), set(solved)
    with lent("labeled_rtdp_trial", P) as P:
        updated = lab.labeled_rtdp_trial(P, V, marked, start, gamma, rng, tolerance, max_steps)
    yield "the trial", {"the sorted list": sorted(updated), "V": V, "solved": sorted(marked)}


def judge(result: Any, case: Case) -> None:
    above = excess(result, case)
    solved = as_indices(as_fields(result, "solved")[0], (None,), len(above), "a solved state")
    if "".join(case.inputs["rows"]).index("S") not in solved:
        raise Wrong("the start is still not solved")
    for s in solved[above[solved] > 0.001 / (1 - GAMMA)]:
        raise Wrong(f"state {s} is solved, but {above[s]:.4f} above its optimal value")


@check(weight=1.5, judge=judge, story=STORY, rows=SMALL_LAKE, **LEARNING)
def guarantee(lab: Any, seed: int, rows: list[str]) -> Any:
    """The start gets solved, within tolerance / (1 - gamma) of its optimal value"""
    V, solved = np.array([1.0 if cell in "SF" else 0.0 for cell in "".join(rows)]), set[int]()
    P, start, rng = worlds.lake(rows).to_P(), "".join(rows).index("S"), np.random.default_rng(seed)
    for _ in range(500):
        lab.labeled_rtdp_trial(P, V, solved, start, GAMMA, rng, 0.001, 50)
        if start in solved:
            break
    return {"V": V, "solved": solved}
