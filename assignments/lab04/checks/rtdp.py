"""Real-time dynamic programming. Shares are judged only where one action alone is greedy."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Sample, Size, Wrong, draw, example
from rlgrade.checks.data import plain
from rlgrade.checks.experience import end, go
from rlgrade.checks.reading import show

from .models import ANY_VALUES, COINS, ENDING, LAST, RING, ROAD, VALUES, lent, models

rtdp = Question("rtdp", "Real-time dynamic programming", 9)
check = partial(rtdp.check, weight=2, count=8, magnitudes=draw.without(draw.FAR, draw.CLOSE))
worked = partial(example, start=0, gamma=0.8)
MIXED = models(outcomes=4, ends="anywhere")
CHANCY = {"P": models(outcomes=4), "gamma": 0.9, "draws": 200, "count": 2, "hidden": 1}
CUT = {"P": models(loops=True), "max_steps": draw.count(Size(1, 9)), "count": 4, "weight": 1.5}
# Each step pays 1, and three of its four outcomes are the same, as beside a lake's edge.
EDGE = [[[(0.25, 0, 1, False)] * 3 + [(0.25, 0, 1, True)]]]
FORK = [[[(0.2, 2, 2, False), (0.7, 1, 1, False), (0.1, 1, 3, True)]], [end(0, 5)], [end(0, 10)]]


@rtdp.check(weight=2, count=12, P=MIXED, V=ANY_VALUES, start=LAST, gamma=draw.discount(0.0, 1.0))
@worked(P=COINS, V=[1, 10, 0], expected=13)
def backup(lab: Any, P: Any, V: Any, start: int, gamma: float) -> Observed:
    """A trial gives its state a full backup, in V itself"""
    with lent("rtdp_trial", P) as P:  # with a fixed seed, a mistake always gives the same symptom
        lab.rtdp_trial(P, V, start, gamma, np.random.default_rng(1))
    yield f"V[{start}]", V[start]


@check("greedy", "It acts greedily until the episode ends, and lists each state", weight=2.5)
@worked(P=ROAD, V=[1, 5, 7, 0], expected=[({"the list": [0, 1, 2], "V": [3, 3.6, 10, 0]}, 1)])
@worked(P=ROAD, V=[9, 3.7505, 0, 0], draws=20)  # close values do not tie: a0 wins by 0.0004
@worked(P=ROAD, V=[1, 5, 0, 0], start=1)  # a state that is worth 0 is not the end
@worked(P=[[go(0, 0), end(0, 7)]], V=[10])  # staying is greedy before the backup, and not after
@check("outcomes", "One outcome is drawn by its probability, and the backup weighs all", **CHANCY)
@worked(P=FORK, V=[30, 10, 20], draws=500)
@worked(P=EDGE, V=[0], max_steps=3, draws=500)
@check("limit", "A trial stops after `max_steps` updates, and lists a state at each visit", **CUT)
@worked(P=RING, V=[0, 20], max_steps=3, expected=[({"the list": [0, 1, 0], "V": [6.2, 9]}, 1)])
@worked(P=[[go(0, 1)]], V=[9], max_steps=None, draws=1, expected=[({"the list": [0] * 2000}, 1)])
def trials(
    lab: Any,
    seed: int,
    P: Any = ENDING,
    V: Any = VALUES,
    start: int = LAST,
    gamma: float = draw.discount(),
    max_steps: int | None = None,
    draws: int = 3,
) -> Observed:
    rng, options = np.random.default_rng(seed), {"max_steps": max_steps} if max_steps else {}

    def trial() -> dict[str, Any]:
        values = V.copy()
        return {"the list": lab.rtdp_trial(P, values, start, gamma, rng, **options), "V": values}

    with lent("rtdp_trial", P, lambda P: lab.rtdp_trial(P, -V, start, 0.5, rng, 2)) as P:
        yield "the trial", Sample(trial, draws, shares=draws >= 100)


@rtdp.check(count=1, hidden=1)
def generator(lab: Any, seed: int, steps: int = draw.any_of(*range(60, 100))) -> Observed:
    """Outcomes are drawn with `rng`"""
    rngs = map(np.random.default_rng, (seed, seed, seed + 1))
    with lent("rtdp_trial", [[[(0.5, 0, 0, False), (0.5, 1, 0, False)]]] * 2) as P:
        one, same, other = (plain(lab.rtdp_trial(P, np.ones(2), 0, 0.8, r, steps)) for r in rngs)
    if one != same:
        raise Wrong(f"one seed gave {show(one)} and then {show(same)}", "not repeatable")
    if one == other:  # only a trial that does wander has surely used a generator of its own
        symptom = "own seed" if len(set(pairwise(one))) > 2 else None
        raise Wrong(f"generators with different seeds both gave {show(one)}", symptom)
    # One too many or too few is left to the check of the limit.
    yield "the number of updates", steps if abs(len(one) - steps) <= 1 else len(one)
