"""Real-time dynamic programming. Shares are judged only where one action alone is greedy."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Sample, Size, Wrong, draw, example
from rlgrade.checks.data import plain
from rlgrade.checks.experience import end, go
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_indices, as_list, show

from .models import ANY_VALUES, COINS, RING, ROAD, VALUES, lent, models

rtdp = Question("rtdp", "Real-time dynamic programming", 9)
check = partial(rtdp.check, magnitudes=draw.without(draw.FAR, draw.CLOSE))
worked = partial(example, start=0, gamma=0.8)
SEED = 1  # where one trial is judged, a mistake must give the same symptom each time
LAST = draw.derived(lambda P, **_: len(P) - 1)  # the state that is farthest from the end


def only(states: list[int], V: list[float]) -> list[Any]:
    return [({"the list": states, "V": V}, 1)]


@check(weight=2, magnitudes=draw.without(), count=12)
@worked(P=COINS, V=[1, 10, 0], expected=13)
def backup(
    lab: Any,
    P: Any = models(outcomes=4, ends="anywhere"),
    V: Any = ANY_VALUES,
    start: int = LAST,
    gamma: float = draw.discount(0.0, 1.0),
) -> Observed:
    """A trial gives its state a full backup, in V itself"""
    with lent("rtdp_trial", P) as P:
        lab.rtdp_trial(P, V, start, gamma, np.random.default_rng(SEED))
    yield f"V[{start}]", V[start]


# Each step pays 1, and three of its four outcomes are the same, as beside a lake's edge.
EDGE = [[[(0.25, 0, 1, False)] * 3 + [(0.25, 0, 1, True)]]]
FORK = [[[(0.2, 2, 2, False), (0.7, 1, 1, False), (0.1, 1, 3, True)]], [end(0, 5)], [end(0, 10)]]


@check(
    "greedy",
    "It follows greedy actions until the episode ends, and lists each state on the way",
    weight=2.5,
    count=8,
    P=models(ends="anywhere"),
)
@worked(P=ROAD, V=[1, 5, 7, 0], expected=only([0, 1, 2], [3, 3.6, 10, 0]))
@worked(P=ROAD, V=[9, 3.7505, 0, 0], draws=20)  # close values do not tie: a0 wins by 0.0004
@worked(P=ROAD, V=[1, 5, 0, 0], start=1)  # a state that is worth 0 is not the end
@worked(P=[[go(0, 0), end(0, 7)]], V=[10])  # staying is greedy before the backup, and not after
@check(
    "outcomes",
    "The next state is drawn by its probability, while the backup weighs all outcomes",
    weight=2,
    count=2,
    hidden=1,
    P=models(outcomes=4),
    gamma=0.9,
    draws=200,
)
@worked(P=FORK, V=[30, 10, 20], draws=500)
@worked(P=EDGE, V=[0], max_steps=3, draws=500)
@check(
    "limit",
    "A trial stops after `max_steps` updates, and a repeated state is listed each time",
    weight=1.5,
    count=4,
    P=models(loops=True),
    max_steps=draw.count(Size(1, 9)),
)
@worked(P=RING, V=[0, 20], max_steps=3, expected=only([0, 1, 0], [6.2, 9]))
@worked(P=[[go(0, 1)]], V=[9], max_steps=None, draws=1, expected=only([0] * 2000, [5]))
def trials(
    lab: Any,
    seed: int,
    P: Any,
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


def judge_seeding(result: Any, case: Case) -> None:
    first, again, other = (
        as_indices(states, (None,), 2, "an updated state").tolist()
        for states in as_list(result, "the trials", 3)
    )
    if first != again:
        message = f"two generators with one seed gave {show(first)} and then {show(again)}"
        raise Wrong(message, "not repeatable")
    if first == other:
        # Only a trial that does wander has surely drawn from a generator of its own.
        symptom = "own seed" if len(set(pairwise(first))) > 2 else None
        raise Wrong(f"generators with different seeds both gave {show(first)}", symptom)
    if abs(len(first) - case.inputs["steps"]) > 1:  # one too many is another check's
        raise Wrong(f"expected {case.inputs['steps']} updates, got {len(first)}")


@rtdp.check(judge=judge_seeding, count=1, hidden=1)
def generator(lab: Any, seed: int, steps: int = draw.any_of(*range(60, 100))) -> Any:
    """Outcomes are drawn with `rng`"""
    with lent("rtdp_trial", [[[(0.5, 0, 0, False), (0.5, 1, 0, False)]]] * 2) as P:
        generators = map(np.random.default_rng, (seed, seed, seed + 1))
        return [plain(lab.rtdp_trial(P, np.ones(2), 0, 0.8, rng, steps)) for rng in generators]
