"""The step size: a number, or a function of how often a pair has been updated."""

from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, summed_up

from .agents import concrete, schedule

step_size = Question("step_size", "Count updates and choose their step size", 4)
STATES, ACTIONS = Size(2, 30), Size(2, 30)
ONE_PAIR = draw.lists(draw.tuples(draw.index(STATES), draw.index(ACTIONS)), 1)
SCHEDULES = draw.tuples(draw.between(0.6, 2, 0.0012, 5), draw.one_of(1, 3, 4))


@step_size.check(
    "number",
    "An alpha that is a number is the step size, every time",
    count=2,
    alpha=draw.between(0.01, 0.99, 1, 0.0),
)
@example(alpha=0.3, shape=(2, 3), pairs=[(0, 1)], rounds=3, expected=0.3)
@step_size.check(
    "function",
    "An alpha that is a function is called with n = 1, 2, 3, ...",
    weight=2,
    count=3,
    scale=0,
    rounds=draw.count(Size(2, 33_000)),
)
@example(alpha=(0.6, 1), shape=(2, 3), pairs=[(0, 1)], rounds=3, expected=0.15)
@step_size.check(
    "pairs",
    "Each pair of a state and an action has its own count",
    count=4,
    shape=draw.one_of(draw.tuples(STATES, ACTIONS), (13, 12)),
    pairs=None,
    alpha=(0.6, 1),
)
@example(shape=(2, 3), pairs=[(0, 1), (0, 2), (1, 1)], expected=0.2)
def rates(
    lab: Any,
    seed: int,
    alpha: Any = SCHEDULES,
    shape: tuple[int, int] = draw.tuples(STATES, ACTIONS),
    pairs: list[tuple[int, int]] | None = ONE_PAIR,
    rounds: int = 2,
    twin: bool = draw.sometimes(),
) -> Observed:
    """With no `pairs`, it goes through every pair of the table."""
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
