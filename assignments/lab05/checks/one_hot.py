"""One-hot features, in any order."""

import tracemalloc
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces

from rlgrade.checks import Question, Size, Wrong, draw, example, features
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_list, show

from .probes import ask, ask_again, read
from .stand_ins import Spaces

one_hot = Question("one_hot", "A table as features", 6)
LARGE = (2**15, 4)


def pairs_of(shape: tuple[int, int]) -> list[tuple[int, ...]]:
    """All of them. Of a large table, those that an index of 8 or 16 bits would mix up."""
    states = range(shape[0]) if shape != LARGE else [0, 64, 2**14, 2**15 - 1]
    return [(state, action) for state in states for action in range(shape[1])]


def is_lean(lab: Any) -> bool:
    """A row of `np.eye(d)` is a right answer too, but a large table would not fit in memory."""
    tracemalloc.start()
    try:
        lab.OneHotEncoder(Spaces(spaces.Discrete(250), 4)).x(1, 1)
        return tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()


def judge(result: Any, case: Case) -> None:
    shape = case.inputs["shape"]
    if shape == LARGE and result is None:
        return
    pairs, size = pairs_of(shape), shape[0] * shape[1]
    if (d := as_list(result, "the encoder's results", 3)[0]) != size:
        raise Wrong(f"expected d = {size}, one for each pair, got {show(d)}", ["d", d])
    layout = read(result, len(pairs), size)
    features.require_active([layout], 1, lambda i: f"x{pairs[i]}")
    for i, j in features.sharing([layout]):
        raise Wrong(f"x{pairs[i]} and x{pairs[j]} are equal, so they share one value", "shared")


STORY = "x of the pairs, twice over, with {shape[0]} states and {shape[1]} actions"
check = partial(one_hot.check, judge=judge, story=STORY, count=4, hidden=2)
SIDE, STATES, ACTIONS = Size(1, 9), Size(1, 70), Size(1, 20)


@check("square", "Each pair has one feature of its own", shape=draw.tuples(SIDE, SIDE))
@example(shape=(3, 3))
@check("oblong", "The numbers of states and actions may differ", shape=draw.tuples(STATES, ACTIONS))
@example(shape=(5, 2))
@example(shape=(3, 4))
@example(shape=LARGE)
def every_pair(lab: Any, shape: tuple[int, int]) -> Any:
    if shape == LARGE and not is_lean(lab):
        return None
    encoder = lab.OneHotEncoder(Spaces(spaces.Discrete(shape[0]), shape[1]))
    lab.OneHotEncoder(Spaces(spaces.Discrete(7), 7)).x(1, 1)  # which must not disturb the first
    x = ask(encoder, pairs_of(shape))
    ask_again(encoder, [tuple(pair) for pair in np.array(pairs_of(shape))], x)  # NumPy's integers
    return [encoder.d, features.sparse(encoder.w, "w"), x]
