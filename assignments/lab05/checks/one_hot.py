"""One-hot features, in any order."""

import tracemalloc
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces

from rlgrade.checks import Question, Size, Wrong, draw, example, features
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_fields, show

from . import layouts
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
    names = [f"x{pair}" for pair in pairs] * 2
    if (d := as_fields(result, "d")[0]) != size:
        raise Wrong(f"expected d = {size}, one for each pair, got {show(d)}", ["d", d])
    both = layouts.read(result, names, size)
    first, second = both[: len(pairs)], both[len(pairs) :]
    features.require_active([first], 1, names.__getitem__)
    for i, j in features.sharing([first]):
        raise Wrong(f"{names[i]} and {names[j]} are equal, so they share one value", "shared")
    features.require_repeatable(first, second, names.__getitem__)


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
    pairs = pairs_of(shape)
    # Some environments give NumPy's integers.
    return layouts.ask(encoder, pairs, again=[(np.int64(s), np.int64(a)) for s, a in pairs])
