"""These cases are practice. The hidden ones ask about the corner."""

from functools import partial
from typing import Any

from rlgrade.checks import Question, example, reasoning

better_way = Question("better_way", "North or south", 4)
check = partial(better_way.check, judge=reasoning.better_option())
q_learning = partial(example, method="q_learning")


@check("distance", "The answer is right where one way is shorter")
@q_learning(cell=(1, 0), gamma=0.9, expected={"north": 0.9**3, "south": 0.9**5})
@q_learning(cell=(2, 1), gamma=0.9, expected={"north": 0.9**5, "south": 0.9**3})
@q_learning(cell=(2, 1), gamma=0.9999, expected={"north": 0.9999**5, "south": 0.9999**3})
@example(method="sarsa", cell=(1, 0), gamma=0.9, expected={"north": 0.7033, "south": 0.5599})
@check("risk", "The answer is right for other discounts (hidden: from the corner)")
@q_learning(cell=(2, 1), gamma=0.95, expected={"north": 0.95**5, "south": 0.95**3})
@q_learning(cell=(1, 0), gamma=1.0, expected={"north": 1.0, "south": 1.0})
def answer(lab: Any, method: str, cell: tuple[int, int], gamma: float) -> Any:
    return lab.better_way(method, cell, gamma)
