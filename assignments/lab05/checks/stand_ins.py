"""Encoders that stand in for what a check is not about, and generators of their inputs."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces

from rlgrade.checks import Question, Size, draw, note, summed_up
from rlgrade.worlds import World

MASK = "action_mask"
ACTIONS, FEATURES = Size(1, 300), Size(1, 120)  # more actions than a byte can count
KINDS = replace(draw.any_of("array", "integer", "tuple"), usual="array")
# What follows the state in a call. There are three ways to say that every action is legal.
NO_MASK = replace(draw.one_of((), (None,), ({"prob": 1.0},)), usual=())


class Spaces(World):
    """An environment that is there only to be asked for its spaces."""

    def __init__(self, observation_space: spaces.Space, n_actions: int) -> None:
        self.observation_space, self.action_space = observation_space, spaces.Discrete(n_actions)


def state_of(kind: str, number: int) -> Any:
    array = np.array([number, 0.5], np.float32)
    return {"integer": number, "tuple": (number, 1), "array": array}[kind]


def _number(state: Any) -> int:
    return int(state if isinstance(state, int | np.integer) else state[0])


def mask(*entries: int) -> tuple[dict[str, Any]]:
    return ({MASK: np.array(entries, np.int8)},)


@draw.generator
def masks(drawing: draw.Draw, legal: int | None = None, actions: Size = ACTIONS) -> Any:
    """It allows the `legal` action. Else it mostly forbids the best one of the input `q`."""
    entries = [drawing.rng.randint(0, 1) for _ in range(drawing(actions))]
    if len(entries) > 100:  # few are legal, and the last is among them
        entries = [int(action % 40 == 0) for action in reversed(range(len(entries)))]
    if "q" in drawing.inputs and drawing.plan.number % 4 < 3:
        entries[drawing.inputs["q"].argmax()] = 0
    entries[drawing.rng.randrange(len(entries)) if legal is None else legal] = 1
    return ({"prob": 1.0} | mask(*entries)[0],)


@draw.generator
def vectors(drawing: draw.Draw, *shape: Any) -> np.ndarray:
    """Features that overlap. Near a million they are one-hot, so that errors are small there."""
    x = np.zeros([*map(drawing, shape), drawing(FEATURES)])
    for at in np.ndindex(x.shape[:-1]):
        if drawing.plan.magnitude is not draw.FAR:
            x[at] = drawing.rng.choices([0, 0, 0, 1, 1, -1, -0.4, 0.01, 0.3, 1.5], k=x.shape[-1])
        x[at][drawing.rng.randrange(x.shape[-1])] = 1
    return x


def encoder_with(lab: Any, x: Any, w: Any, kind: str, upto: str = "get_optimal_action") -> Any:
    """The student's FeatureEncoder on `x[state][action]`, with our methods `upto` that one."""
    table = np.array(x, float)
    n_states, n_actions, size = table.shape

    def _features(self: Any, state: Any, action: int) -> np.ndarray:
        return table[_number(state), action].copy()  # the caller may scale it in place

    def _value(state: Any, action: int) -> float:
        return float(table[_number(state), action] @ encoder.w)

    def _values(state: Any, info: Any = None) -> tuple[Any, Any]:
        legal, row = list(range(n_actions)), table[_number(state)].dot(encoder.w)
        if info and MASK in info:
            legal, row = info[MASK].nonzero()[0].tolist(), row[info[MASK] != 0]
        return types[0](legal), types[1](row.tolist())

    def _greedy(state: Any, info: Any = None) -> int:
        legal, values = _values(state, info)
        best = max(values)
        return int(random.choice([legal[i] for i, value in enumerate(values) if value == best]))

    numbers: Any = spaces.Discrete(n_states)
    space = spaces.Box(0, n_states, (2,)) if kind == "array" else numbers
    env = Spaces(spaces.Tuple([numbers, numbers]) if kind == "tuple" else space, n_actions)
    # With `tilings`, dividing by it gives a wrong number, which can be explained.
    given = type("Encoder", (lab.FeatureEncoder,), {"d": size, "tilings": 4, "x": _features})
    types: list[Any] = [list, list]
    with summed_up("encoder has features that the check supplies"):
        encoder = given(env)
        encoder.d, encoder.w = size, np.array(w, float)
        if upto != "x":
            encoder.Q = _value
            # The student's other code may count on the containers that their own `get_Qs` returns.
            with suppress(Exception):
                first, second = map(type, encoder.get_Qs(state_of(kind, 0), None))
                types = [{np.ndarray: np.array, tuple: tuple}.get(t, list) for t in (first, second)]
            encoder.get_Qs = _values
    if upto == "get_optimal_action":
        encoder.get_optimal_action = _greedy
    return encoder


def on_a_state(question: Question, **options: Any) -> Callable[..., Any]:
    """`question.check`, with the inputs that `worth` and `rehearse` need."""
    inputs = {"q": draw.values(ACTIONS), "kind": KINDS, "used": draw.sometimes()}
    return partial(question.check, **inputs | options)


def worth(lab: Any, q: Any, kind: str, upto: str = "get_optimal_action") -> tuple[Any, Any]:
    """An encoder, and a state whose actions are worth `q`. In the other state they are worth -q."""
    x = np.outer(q, [0.25, 0.5])
    encoder = encoder_with(lab, [-x, x], [2, 1], kind, upto)
    note("the state's actions are worth", q)
    return encoder, state_of(kind, 1)


def rehearse(encoder: Any, state: Any, info: Any, call: Callable[[], Any], used: bool) -> None:
    """If `used`, make the call in other conditions, so that a remembered answer will be wrong."""
    if used:
        with summed_up("the same call is made with other numbers in w, the state and the mask"):
            if isinstance(state, np.ndarray):
                state[0] = 0
                call()
                state[0] = 1
            encoder.w = -encoder.w
            call()
            encoder.w *= -1
            if info and info[0] and MASK in info[0]:
                entries = info[0][MASK].copy()
                info[0][MASK][:] = 1
                call()
                info[0][MASK][:] = entries
