"""The parts working together, as a table."""

from functools import partial
from typing import Any

from gymnasium import spaces

from rlgrade.checks import Observed, Question, Size, draw, example, experience, summed_up
from rlgrade.checks.experience import step

from .methods import METHODS
from .stand_ins import Spaces

tabular = Question("tabular", "One-hot features make a table", 4)
STATES, ACTIONS = Size(2, 5), Size(2, 6)
NEEDS = ["q_values", "optimal_action", "one_hot", "td_update"]
# These make Q(1, 0) = 2 and Q(1, 1) = -1. The example then goes there, and takes the worse action.
FIRST = [step(1, 0, 10, 2, 0, "terminated"), step(1, 1, -5, 2, 1, "terminated")]
worked = partial(example, shape=(3, 2), steps=[*FIRST, step(0, 1, -1, 1, 1)], alpha=0.2, gamma=0.9)
check = partial(tabular.check, count=3, hidden=1)


@check("sarsa", "It is tabular SARSA", method="sarsa", needs=[*NEEDS, "sarsa"])
@worked(expected=[[0, -0.38], [2, -1], [0, 0]])
@check("q_learning", "It is tabular Q-learning", method="q_learning", needs=[*NEEDS, "q_learning"])
@worked(expected=[[0, 0.16], [2, -1], [0, 0]])
def table(
    lab: Any,
    seed: int,
    method: str,
    shape: tuple[int, int] = draw.tuples(STATES, ACTIONS),
    steps: Any = experience.steps(STATES, ACTIONS, 15, ["", "terminated", "", "truncated", "both"]),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(),
) -> Observed:
    encoder = lab.OneHotEncoder(Spaces(spaces.Discrete(shape[0]), shape[1]))
    agent = getattr(lab, METHODS[method])(encoder, alpha=alpha, gamma=gamma, epsilon=0.2, seed=seed)
    for one in steps:
        agent.update(*one)
    with summed_up("encoder.Q is asked about every pair"):
        yield "Q", [[encoder.Q(s, a) for a in range(shape[1])] for s in range(shape[0])]
