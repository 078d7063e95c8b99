"""The semi-gradient update, on features that overlap and are not all 0 or 1."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, Wrong, draw, example, experience, note
from rlgrade.checks.experience import step

from .stand_ins import FEATURES, KINDS, MASK, encoder_with, masks, state_of, vectors

td_update = Question("td_update", "The semi-gradient update", 12)
STATES, ACTIONS = Size(2, 3), Size(1, 40)
# Under these weights, the actions of state 0 are worth 1, 3 and 1, and of state 1: 3, 7 and -2.5.
X = [[[1, 0, 0], [2, 0.5, 0], [0, 1, 1]], [[0, 2, 1], [1, 3, 0], [0.5, 0, 3]]]
worked = partial(example, x=X, w=[1, 2, -1], worths=[10], infos=None, alpha=0.1, gamma=0.8)


def steps_of(count: int, *ends: str) -> Any:
    return experience.steps(STATES, ACTIONS, count, ends)


@draw.generator
def masks_for_steps(drawing: draw.Draw) -> list[Any]:
    return [drawing(masks(one[4], ACTIONS)) for one in drawing.inputs["steps"]]


MASKS = masks_for_steps()
ENDED = {"steps": steps_of(2, "terminated", "both"), "count": 6, "weight": 1.5}
# With gamma = 1, a wrong discount costs nothing in these two.
CUT_OFF = {"steps": steps_of(1, "truncated"), "gamma": 1.0, "count": 4, "weight": 1.5}
SEVERAL = {"steps": steps_of(4, ""), "infos": MASKS, "gamma": 1.0, "count": 6}


@td_update.check("step", "The weights move by alpha times the TD error times x", weight=2)
# The target is 2 + 0.8 * 10 = 10 and the estimate is 3, so w gains 0.7 times the features.
@worked(steps=[step(0, 1, 2, 1, 0)], expected=[2.4, 2.35, -1])
@td_update.check("terminated", "After termination the target is the reward alone", **ENDED)
@worked(steps=[step(0, 1, 2, 1, 2, "terminated")], expected=[0.8, 1.95, -1])
@td_update.check("truncated", "A time limit does not stop the bootstrapping", **CUT_OFF)
@worked(steps=[step(0, 1, 2, 1, 2, "truncated")], gamma=1, expected=[2.8, 2.45, -1])
@td_update.check("sequence", "Each update uses the latest w, and passes next_info on", **SEVERAL)
@worked(steps=[step(0, 0, 2, 1, 0)] * 2, worths=[8, 8], gamma=1, expected=[2.71, 2, -1])
def updates(
    lab: Any,
    seed: int,
    steps: Any = steps_of(1, ""),
    x: Any = vectors(STATES, ACTIONS),
    w: Any = draw.values(FEATURES),
    worths: Any = draw.values(4),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0, 0.999),
    kind: str = KINDS,
    infos: Any = None,
    method: str = "",
) -> Observed:
    """Without a `method`, `next_value` is a stand-in that gives the `worths` in turn."""

    def next_value(self: Any, next_state: Any, next_action: Any, next_info: Any = None) -> float:
        if not terminated and (np.ravel(next_state)[0], next_action) != now[3:5]:
            raise Wrong("`next_value` should get the next state and action", "another pair")
        got = (next_info or {}).get(MASK, ())
        if not terminated and info and not np.array_equal(got, info[0][MASK]):
            raise Wrong("`next_value` should get this step's `next_info`", "no info")
        return float(worths[t])

    encoder = encoder_with(lab, x, w, kind)
    told = type("LinearAgent", (lab.LinearAgent,), {"next_value": next_value})
    make = getattr(lab, method) if method else told
    agent = make(encoder, alpha=alpha, gamma=gamma, epsilon=0.2, seed=seed)
    for t, now in enumerate(steps):
        state, action, reward, next_state, next_action, terminated, truncated = now
        info = infos[t] if infos else ()
        if t == 2:
            note("encoder.w is replaced by a copy of itself")
            encoder.w = encoder.w.copy()
        note("w is", encoder.w, "and the pair's features are", x[state][action])
        if method:
            note("the next state's actions have the features", x[next_state])
        state, next_state = state_of(kind, state), state_of(kind, next_state)
        agent.update(state, action, reward, next_state, next_action, terminated, truncated, *info)
        yield "w", encoder.w
