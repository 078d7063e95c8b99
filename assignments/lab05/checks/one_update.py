from functools import partial
from typing import Any

from rlgrade.checks import Question, draw, example, reasoning

one_update = Question("one_update", "What one update can give", 4)
judge = reasoning.every_outcome("the possible values")
check = partial(one_update.check, judge=judge, record=True, count=6)


@check("from_zero", "The values are right for an entry that was 0", q=0, reward=0, gamma=1)
@example(next_values=[0, 0, 0.5, 0], alpha=0.8, expected=[0, 0.4])
@check("general", "They are right with an old value, a reward and a discount too")
@example(q=2, reward=-1, next_values=[5, 0, 0, 5], alpha=0.1, gamma=0.8, expected=[1.7, 2.1])
def possible_values(
    lab: Any,
    q: float = draw.values(),
    reward: float = draw.rewards(),
    next_values: list[float] = draw.lists(draw.rewards(), 4),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 0.999),
) -> Any:
    return lab.possible_values(q, reward, next_values, alpha, gamma)
