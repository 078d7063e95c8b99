"""Prioritized sweeping, on scripts with one result however a queue treats duplicates and ties."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, draw, example, fill, summed_up

from .planners import Step, counts, ends, on, worked

prioritized_sweeping = Question("prioritized_sweeping", "Prioritized sweeping", 11)
STATES, ACTIONS = Size(3, 6), Size(1, 6)


@draw.generator
def scripts(d: draw.Draw, shape: str = "any") -> list[Step]:
    """Steps that are "apart" have no predecessors, and "onward" ones no loops."""
    steps, last = list[Step](), d(STATES) - 1
    for _ in range(d.rng.randint(3, 9)):
        pair = [d(draw.index(last)), d(draw.index(ACTIONS))]
        if steps and d.rng.random() < 0.25:
            pair = d.rng.choice(steps)[:2]
        lowest = {"any": 0, "onward": pair[0] + 1, "apart": last}[shape]
        steps.append([*pair, d(draw.rewards()), d.rng.randint(lowest, last), d.rng.random() < 0.25])
    return steps


# A share of the largest value, so that single precision's rounding keeps no pair in the queue.
threshold = draw.generator(lambda d, share: float(f"{share * d.scale:.3g}"))
check = partial(
    prioritized_sweeping.check,
    magnitudes=draw.without(draw.FAR, draw.CLOSE),
    tolerance=1e-5,
    Q=draw.values(STATES, ACTIONS),
    steps=scripts(),
    alpha=draw.one_of(1.0, 1.0, draw.between(0.3, 0.9)),
    gamma=draw.discount(0.0, 1.0),
    planning_steps=draw.any_of(1, 1, 2, 3),
    threshold=threshold(0.001),
)
APART = {"steps": scripts("apart"), "alpha": draw.step_size()}
ONWARD = {"steps": scripts("onward"), "alpha": 1.0, "planning_steps": 50, "count": 8}
HIGH = {"threshold": threshold(0.27), "count": 6}
script = partial(example, Q=[[0, 0]] * 5, alpha=1.0, gamma=0.8, planning_steps=1, threshold=0.5)
IDLE = ends(4, 0, 0, 4)  # has no error, so it only gives the queue another turn
CHAIN = [on(0, 0, 0, 1), on(1, 1, 0, 2), ends(2, 0, 10, 3)]  # as in the handout's picture
WAITING = [on(0, 0, 0, 1), ends(1, 0, 10, 2)]  # leaves (0, 0) in the queue, with priority 8
RAISED = [*WAITING, ends(1, 1, 30, 2)]  # and then with 24
BOTH = [on(0, 0, 0, 2), on(3, 1, 0.25, 2), ends(2, 0, 10, 4)]  # two wait, with 8 and 8.25
SKIPPED = [*WAITING, ends(1, 0, 0, 2), ends(3, 0, 5, 2)]


@check("update", "A step with an error is updated once, through the queue", weight=2.5, **APART)
@worked(steps=[on(0, 1, 2, 1)], planning_steps=5, threshold=0.1, expected={(0, 1): 3.05})
@script(steps=[ends(0, 1, 2, 1)], planning_steps=0, expected={(0, 1): 0})
@check("predecessors", "After an update, its predecessors are all considered", weight=2, **ONWARD)
@script(steps=CHAIN, planning_steps=5, expected={(1, 1): 8, (0, 0): 6.4})
@script(steps=[on(0, 0, 1, 0)], planning_steps=3, expected={(0, 0): 2.44})  # its own: 1, 1.8
@script(steps=RAISED, planning_steps=5, expected={(0, 0): 24})  # a second time
# With alpha below 1 an update leaves an error, which only a predecessor revisits.
@script(steps=[on(0, 0, 8, 1), ends(1, 1, -4, 2)], planning_steps=5, alpha=0.25)
@check("queue", "The largest priority goes first, and the rest wait", weight=3, count=24)
@script(steps=[*BOTH, IDLE], planning_steps=2, expected={(0, 0): 8})
@script(steps=[*CHAIN, IDLE], planning_steps=2, expected={(0, 0): 6.4})
@script(steps=[*WAITING, ends(3, 0, -9, 2), IDLE], expected={(3, 0): -9, (0, 0): 8})
# The error of (0, 0) falls to 0.8, but it was queued with 8.
@script(steps=[*WAITING, ends(1, 0, 1, 2), ends(3, 0, 5, 2)], expected={(0, 0): 0.8})
@script(steps=[*RAISED, ends(3, 0, 15, 2)], expected={(0, 0): 24})
@script(steps=[*RAISED, ends(3, 0, 28, 2)], expected={(0, 0): 0})  # 8 and 24 do not add up
# (0, 0) no longer leads to state 1, so news from there does not put it ahead.
@script(steps=[on(0, 0, 0, 1), *BOTH, ends(1, 0, 30, 4), IDLE], expected={(3, 1): 8.25})
@check("threshold", "An error within the threshold is skipped, at no cost", weight=2, **HIGH)
@script(steps=[ends(0, 1, 5e-5, 4)], threshold=0, expected={(0, 1): 5e-5})
@script(steps=[ends(0, 1, 0.5, 4), ends(1, 1, -0.75, 4)], alpha=0.25, expected={(0, 1): 0})
@script(steps=SKIPPED, expected={(3, 0): 5})
@script(steps=[*WAITING, ends(0, 0, 0.5, 2), IDLE], expected={(0, 0): 0})
def sweeps(lab: Any, seed: int, Q: np.ndarray, steps: list[Step], **settings: Any) -> Observed:
    agent = lab.PrioritizedSweeping(*Q.shape, seed=seed, **settings)
    with summed_up():  # a second agent must share nothing with the first
        other = lab.PrioritizedSweeping(*Q.shape, planning_steps=0)
    fill(agent, Q=Q)
    for number, step in enumerate(steps):
        agent.observe(*step)
        with summed_up():
            other.observe(*ends(step[0], step[1], 50, 0))
        if number >= len(steps) - 2:
            yield "Q", agent.Q


FEW = script(steps=SKIPPED, expected=3), script(steps=RAISED, planning_steps=5, expected=4)
check("updates", "`updates` counts each update", *FEW, count=8, kind="PrioritizedSweeping")(counts)


@prioritized_sweeping.check(weight=0.5, count=1, hidden=1, seconds=10)
def crowd(lab: Any, seed: int, wide: int = draw.any_of(*range(280, 300))) -> Observed:
    """News reaches every pair, however long the way and the queue"""
    agent = lab.PrioritizedSweeping(wide + 80, 4, planning_steps=150, seed=seed)
    with summed_up(f"every pair of states 0 to {wide - 1} leads to {wide}, and a chain goes on"):
        for state, action in np.ndindex(wide, 4):
            agent.observe(*on(state, action, 0, wide))
        for state in range(wide, wide + 79):
            agent.observe(*on(state, 0, 0, state + 1))
    for _ in range(9):
        agent.observe(*ends(wide + 79, 0, 10, 0))
        yield "the number of entries of Q that are not 0", np.count_nonzero(agent.Q)
