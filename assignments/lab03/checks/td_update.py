"""The update that SARSA, Expected SARSA and Q-learning share."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, Wrong, draw, example, experience
from rlgrade.checks.experience import Step, step
from rlgrade.checks.loops import arguments

from .agents import ACTIONS, STATES, STEPS, agent_with, concrete, schedule

td_update = Question("td_update", "Move an estimate toward its TD target", 8)
steps = partial(experience.steps, STATES, ACTIONS, STEPS)
worked = partial(example, Q=[[2, 1, -4], [3, 9, 5]], worths=[7], alpha=0.25, gamma=0.8)
check = partial(td_update.check, weight=2, seconds=1)
ENDED, CUT_OFF = steps(["terminated", "both"]), steps(["truncated", "", "truncated"])
# One episode ends in state 1, and the next is only cut off there.
BOTH_ENDS = [step(0, 0, 2, 1, 2, "terminated"), step(0, 1, 2, 1, 2, "truncated")]
REPEATS = experience.steps(2, 2, Size(6, 8), ["", "terminated"])
# Next states are worth 0 here, so that a wrong target costs nothing.
counting = partial(check, weight=1, steps=REPEATS, worths=np.zeros(8), alpha=(0.6, 1), gamma=0.8)


@check("target", "The target is the reward plus the discounted next value", weight=3)
@worked(steps=[step(0, 1, 2, 1, 2)], expected={(0, 1): 2.65})
@check("terminated", "After termination the target is the reward alone", steps=ENDED)
@worked(steps=[step(0, 1, 2, 1, 2, "terminated")], expected={(0, 1): 1.25})
@check("truncated", "A time limit is not the end of the task", steps=CUT_OFF)
@worked(steps=[step(0, 1, 2, 1, 2, "truncated")], expected={(0, 1): 2.65})
@worked(steps=BOTH_ENDS, worths=[0, 7], expected={(0, 1): 2.65})
@counting("rate", "Each update calls `step_size` once for its rate", needs=["step_size"], count=6)
# The first update has no error to correct, and counts all the same.
@example(Q=[[2, 1], [3, 9]], steps=[step(1, 0, 3, 0, 1), step(1, 0, 8, 0, 1)], expected={(1, 0): 4})
def updates(
    lab: Any,
    seed: int,
    Q: np.ndarray = draw.values(STATES, ACTIONS),
    steps: list[Step] = steps(),
    worths: np.ndarray = draw.values(STEPS),
    alpha: Any = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0),
) -> Observed:
    def next_value(self: Any, *args: Any, **kwargs: Any) -> float:
        pair = arguments(["next_state", "next_action"], args, kwargs)
        if not now[5] and tuple(pair) != now[3:5]:
            raise Wrong(f"expected next_value({now[3]}, {now[4]})", "another next pair")
        if not now[5] and not np.array_equal(self.Q, before):
            raise Wrong("`update` changed Q before it asked for `next_value`", "written early")
        return worth

    def step_size(self: Any, *args: Any, **kwargs: Any) -> Any:
        asked.append(arguments(["state", "action"], args, kwargs))
        if tuple(asked[-1]) != now[:2]:
            raise Wrong(f"expected step_size({now[0]}, {now[1]})", "another pair")
        if not isinstance(alpha, tuple):
            return alpha  # the student's own is not needed, so a fault in it costs nothing here
        if len(asked) > 1:
            raise Wrong("one update called `step_size` more than once", "twice")
        return lab.Agent.step_size(self, *args, **kwargs)

    kind = concrete(lab.Agent, next_value=next_value, step_size=step_size)
    agent = agent_with(kind, Q, alpha=schedule(alpha), gamma=gamma, seed=seed)
    for now, worth in zip(steps, worths.tolist(), strict=False):  # noqa: B007
        asked: list[Any] = []
        before = np.array(agent.Q)
        try:
            agent.update(*now)
        except TypeError as error:
            if asked or "'function'" not in str(error):
                raise
            raise Wrong("`update` treats the function `alpha` as a number", "function") from error
        yield "Q", agent.Q
