"""Action values, and which actions are legal."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Wrong, draw, example, note, unchanged
from rlgrade.checks.data import plain
from rlgrade.checks.reading import as_array, as_list

from . import stand_ins
from .stand_ins import FEATURES, KINDS, NO_MASK, mask, masks, state_of, vectors

q_values = Question("q_values", "Action values from features", 8)
MASKS = draw.tuples(masks(), NO_MASK, masks(), masks())
masked = partial(example, q=[1.5, -2, 0], infos=[mask(1, 0, 1)], expected=[1.5, 0])
check = stand_ins.on_a_state(q_values)


@q_values.check(weight=3)
@example(x=[0.5, 0, -2], weights=[[3, 4, 1.25]], expected=-1)
def inner_product(
    lab: Any, x: Any = vectors(), weights: Any = draw.values(3, FEATURES), kind: str = KINDS
) -> Observed:
    """Q is the inner product of the features and the weights"""
    other = np.full(len(x), 7.0)
    encoder = stand_ins.encoder_with(lab, [[other] * 3, [other, other, x]], weights[0], kind, "x")
    for turn, w in enumerate(weights):
        note("the pair's features are", x, "and encoder.w is set to", w)
        if turn % 2:
            encoder.w[:] = w
        else:
            encoder.w = w.copy()
        with unchanged("Q", w=encoder.w):
            yield "the value", encoder.Q(state_of(kind, 1), 2)


@check("no_mask", "Without a mask, get_Qs gives every action and its value", weight=2)
@example(q=[1.5, -2, 4], infos=[(), (None,)], expected=[1.5, -2, 4])
@check("mask", "With a mask, get_Qs gives just the legal actions", infos=MASKS, count=6, weight=3)
@masked(kind="integer")
@masked(kind="tuple")
@masked(kind="array")
def legal(lab: Any, q: Any, kind: str, used: bool, infos: Any = draw.tuples(NO_MASK)) -> Observed:
    encoder, state = stand_ins.worth(lab, q, kind, "x")
    stand_ins.rehearse(encoder, state, infos[0], lambda: encoder.get_Qs(state, *infos[0]), used)
    for info in infos:
        with unchanged("get_Qs", info=info):
            result = as_list(plain(encoder.get_Qs(state, *info)), "the result", 2)
        actions, values = (as_array(part, (None,), "each part of the result") for part in result)
        yield "the actions", " ".join(f"{action:g}" for action in sorted(actions))
        if len(values) != len(actions):
            raise Wrong(f"got {len(values)} values for {len(actions)} actions", len(values))
        yield "their values", values[actions.argsort()]
