from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, note

from .models import ANY_VALUES, COINS, HALF_OVER, ROAD, STATES, VALUES, lent, models

sweep = Question("sweep", "A sweep of value iteration", 4)
check, worked = partial(sweep.check, count=5), partial(example, states=[0], gamma=0.8)
ENDING = {"P": models(outcomes=2, ends="anywhere", loops=True), "V": ANY_VALUES}
SEVERAL = {"states": draw.lists(draw.index(STATES), Size(0, 12)), "once": draw.sometimes()}


@check("backup", "A backup writes the value of the best action into V", count=12)
@worked(P=ROAD, V=[1, 5, 7, 0], expected=[3, 5, 7, 0])
@check("outcomes", "Every outcome counts, even a repeated one", P=models(outcomes=5, loops=True))
@worked(P=COINS, V=[1, 10, 0], expected=[13, 10, 0])
@check("terminated", "A terminated outcome is worth its reward alone", **ENDING)
@worked(P=HALF_OVER, V=[1, 10], expected=[6, 10])
@check("order", "Backups come in the order given, and each sees those before it", **SEVERAL)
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
