"""What the two optional questions share: learning a table of state values from one episode."""

from functools import partial
from typing import Any

from rlgrade.checks import Question, Size, call, draw, example, experience

STATES = Size(3, 30)
# With one step, the TD errors are 3.8, 0.6 and 1.
worked = partial(example, V=[1, 2, 4], episode=([0, 1, 2], [3, -1, 5]), alpha=0.1, gamma=0.9)
TD_ZERO = worked(expected=[1.38, 2.06, 4.1])


@draw.generator
def states_and_rewards(case: draw.Draw, length: Size, revisits: bool) -> Any:
    steps = case(experience.episodes(STATES, 1, length, revisits=revisits))
    return [step[0] for step in steps], [step[2] for step in steps]


REVISITS = states_and_rewards(Size(2, 150), revisits=True)


def learns(
    lab: Any,
    function: str,
    depth: float,  # n or lambda
    V: Any = draw.values(STATES),
    episode: Any = states_and_rewards(Size(1, 12), revisits=False),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0),
    guarded: bool = False,  # whether a change to an argument fails the check
) -> Any:
    learn, arguments = getattr(lab, function), (V, *episode, depth, alpha, gamma)
    return call(learn, *arguments, used=True) if guarded else learn(*arguments)


def add(question: Question, *description: Any, **options: Any) -> None:
    question.check(*description, function=question.id.removeprefix("extra_"), **options)(learns)
