"""The step size: a number, or a function of how often a pair has been updated."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, summed_up

from .agents import concrete, schedule

step_size = Question("step_size", "Count updates and choose their step size", 4)
STATES, ACTIONS = Size(2, 30), Size(2, 30)
SHAPES = draw.tuples(STATES, ACTIONS)
fixed = partial(step_size.check, seconds=1, alpha=draw.between(0.01, 0.99, 1, 0.0))
decaying = partial(step_size.check, weight=2, scale=0, rounds=draw.count(Size(2, 33_000)))
all_pairs = partial(fixed, shape=draw.one_of(SHAPES, (13, 12)), pairs=None, alpha=(0.6, 1))


@fixed("number", "An alpha that is a number is the step size, every time", count=2)
@example(alpha=0.3, shape=(2, 3), pairs=[(0, 1)], rounds=3, expected=0.3)
@decaying("function", "An alpha that is a function is called with n = 1, 2, 3, ...", count=3)
@example(alpha=(0.6, 1), shape=(2, 3), pairs=[(0, 1)], rounds=3, expected=0.15)
@all_pairs("pairs", "Each pair of a state and an action has its own count", count=4)
@example(shape=(2, 3), pairs=[(0, 1), (0, 2), (1, 1)], expected=0.2)
def rates(
    lab: Any,
    seed: int,
    alpha: Any = draw.tuples(draw.between(0.6, 2, 0.0012, 5), draw.one_of(1, 3, 4)),
    shape: tuple[int, int] = SHAPES,
    pairs: Any = draw.lists(draw.tuples(draw.index(STATES), draw.index(ACTIONS)), 1),
    rounds: int = 2,
    twin: bool = draw.sometimes(),
) -> Observed:
    pairs = pairs or [(state, action) for state in range(shape[0]) for action in range(shape[1])]
    agent = concrete(lab.Agent)(*shape, alpha=schedule(alpha), seed=seed)
    if twin:
        with summed_up("another agent counts the same pair"):
            concrete(lab.Agent)(*shape, alpha=schedule(alpha)).step_size(*pairs[0])
    if len(pairs) * rounds > 20:
        rates = [agent.step_size(*pair) for pair in pairs * rounds]
        yield "the last step sizes", rates[-2 * len(pairs) :]
    for pair in (pairs * rounds)[:20]:
        yield "the step size", agent.step_size(*pair)
