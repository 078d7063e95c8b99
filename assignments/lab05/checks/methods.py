"""The checks that SARSA and Q-learning share."""

from functools import partial
from itertools import cycle
from typing import Any

from rlgrade.checks import Observed, Question, Wrong, draw, example, summed_up, unchanged
from rlgrade.checks.experience import step

from .stand_ins import ACTIONS, NO_MASK, mask, masks, on_a_state, rehearse, worth
from .td_update import MASKS, steps_of, updates, worked

METHODS = {"sarsa": "SemiGradientSarsa", "q_learning": "SemiGradientQLearning"}  # by question


@draw.generator
def infos(drawing: draw.Draw) -> Any:
    return drawing(draw.any_of(NO_MASK, masks(legal=drawing.inputs["next_action"])))


def next_value(
    lab: Any, seed: int, method: str, q: Any, next_action: int, info: Any, kind: str, used: bool
) -> Observed:
    encoder, state = worth(lab, q, kind)
    make = getattr(lab, method)
    if method == "SemiGradientSarsa":  # so that drawing an action shows, whatever their `act` does
        turns = cycle(encoder.get_Qs(state, *info)[0])
        make = type(method, (make,), {"act": lambda *args, **kwargs: next(turns)})
    agent = make(encoder, alpha=0.3, gamma=0.8, epsilon=0.6, seed=seed)
    rehearse(encoder, state, info, lambda: agent.next_value(state, next_action, *info), used)
    with unchanged("next_value", info=info, w=encoder.w):
        value = agent.next_value(state, next_action, *info)
        with summed_up("and again, 11 times"):
            again = {repr(agent.next_value(state, next_action, *info)) for _ in range(11)}
    if again != {repr(value)}:
        raise Wrong("the same call gave different values from one time to the next", "random")
    yield "the value", value


def add_checks(question: Question, title: str, value: float, w: list[float]) -> None:
    """`value` and `w` are the results of the two examples."""
    method = METHODS[question.id]
    first = example(q=[3, 7, 9, -2], next_action=0, info=(), expected=value)
    masked = example(q=[8, -3, -1], next_action=1, info=mask(0, 1, 1))
    check = on_a_state(question, method=method, next_action=draw.index(ACTIONS), info=infos())
    check("next_value", title, first, masked, weight=3)(next_value)

    first = worked(steps=[step(0, 1, 2, 1, 0)], expected=w)
    steps = steps_of(3, "", "truncated", "terminated")
    check = partial(question.check, method=method, steps=steps, infos=MASKS, needs=["td_update"])
    check("update", "A whole update uses that value", first, count=4, hidden=2)(updates)
