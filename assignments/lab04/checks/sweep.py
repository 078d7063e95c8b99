from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, note
from rlgrade.checks.experience import go

from .models import ANY_VALUES, COINS, HALF_OVER, ROAD, STATES, VALUES, lent, models

sweep = Question("sweep", "A sweep of value iteration", 4)
worked = partial(example, states=[0], gamma=0.8)


@sweep.check("backup", "A backup writes the value of the best action into V", count=12)
@worked(P=ROAD, V=[1, 5, 7, 0], expected=[3, 5, 7, 0])
@worked(P=[[go(0, 1), go(0, 2)]], V=[20], expected=[18])
@sweep.check(
    "outcomes",
    "Every outcome counts by its probability, even if its next state is repeated",
    count=5,
    P=models(outcomes=5, loops=True),
)
@worked(P=COINS, V=[1, 10, 0], expected=[13, 10, 0])
@sweep.check(
    "terminated",
    "An outcome that is terminated is worth its reward alone",
    count=5,
    P=models(outcomes=2, ends="anywhere", loops=True),
    V=ANY_VALUES,
)
@worked(P=HALF_OVER, V=[1, 10], expected=[6, 10])
@sweep.check(
    "order",
    "States are backed up in the order given, and each sees the backups before it",
    count=5,
    states=draw.lists(draw.index(STATES), Size(0, 12)),
    once=draw.sometimes(),
)
@worked(P=ROAD, V=[1, 5, 7, 0], states=[2, 1, 0], expected=[3.8, 6, 10, 0])
def backs_up(
    lab: Any,
    P: Any = models(loops=True),
    V: Any = VALUES,
    states: list[int] = draw.lists(draw.any_of(1, 2, draw.index(STATES)), 1),
    gamma: float = draw.discount(0.0, 1.0),
    used: bool = draw.sometimes(),
    once: bool = False,
) -> Observed:
    with lent("sweep", P, (lambda P: lab.sweep(P, -V, list(states), 0.5)) if used else None) as P:
        if once:
            note("`states` is an iterator over", states)
        lab.sweep(P, V, iter(states) if once else states, gamma)
    yield "V", V
