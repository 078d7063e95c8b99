"""Drivers that ask an encoder for its features.

A probe of a box is [action, *position], where the position runs from 0 to 1 in each dimension.
"""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks.features import sparse
from rlgrade.checks.model import Wrong
from rlgrade.checks.reading import show

from .stand_ins import Spaces

# A walk crosses this part of the box in this many steps, and stays clear of the edges.
WALK_FROM, WALK_TO, WALK_STEPS = 0.05, 0.85, 200


def one_hot(lab: ModuleType, n_states: int, n_actions: int) -> dict[str, Any]:
    encoder = lab.OneHotEncoder(Spaces(gym.spaces.Discrete(n_states), n_actions))
    pairs = [(s, a) for s in range(n_states) for a in range(n_actions)]
    first = [sparse(encoder.x(s, a), "x") for s, a in pairs]
    # Some environments give their states as NumPy integers.
    again = [sparse(encoder.x(np.int64(s), a), "x") for s, a in reversed(pairs)]
    _require_kept(encoder, pairs[0], pairs[-1])
    return _layout(encoder, first + again[::-1])


def tiles(
    lab: ModuleType,
    box: list[list[float]],
    n_actions: int,
    tilings: int,
    sizes: list[int],
    probes: list[list[float]],
    twice: bool = False,
    index_error: str | None = None,
    dtype: str = "float32",
) -> list[dict[str, Any]]:
    """The features of each probe, from one new encoder for each table size.

    `index_error` is the symptom to report if an index is out of range after calls that worked.
    """
    layouts = []
    for size in sizes:
        encoder = lab.LinearQEncoder(_env(box, n_actions, dtype), tilings=tilings, max_size=size)
        vectors = _ask(encoder, box, probes, index_error, dtype)
        if twice:  # in another order, which a table that forgets cannot hide from
            vectors += _ask(encoder, box, probes[::-1], dtype=dtype)[::-1]
            ends = [(state_at(box, at).astype(dtype), int(a)) for a, *at in (probes[0], probes[-1])]
            _require_kept(encoder, *ends)
        layouts.append(_layout(encoder, vectors))
    return layouts


def walks(
    lab: ModuleType, box: list[list[float]], through: list[float], options: dict[str, int]
) -> list[dict[str, Any]]:
    """The features along a line parallel to each axis, for one action."""
    encoder = lab.LinearQEncoder(_env(box, 3), **options)
    layouts = []
    for axis in range(len(box)):
        line = np.tile([1.0, *through], (WALK_STEPS + 1, 1))
        line[:, 1 + axis] = np.linspace(WALK_FROM, WALK_TO, WALK_STEPS + 1)
        layouts.append(_layout(encoder, _ask(encoder, box, line.tolist())))
    return layouts


def refusal(lab: ModuleType, box: list[list[Any]]) -> list[Any]:
    """[the message of the constructor's ValueError or None, the features in use]."""
    try:
        encoder = lab.LinearQEncoder(_env([[float(end) for end in side] for side in box], 2))
    except ValueError as error:
        return [str(error)[:200].encode(errors="replace").decode(), 0]
    if not np.isfinite(np.array(box, dtype=float)).all():
        return [None, 0]
    ((_, active, _),) = _ask(encoder, box, [[0, *[0.4] * len(box)]])
    return [None, len(active)]


def state_at(box: list[list[float]], position: Sequence[float]) -> np.ndarray:
    """The state as Gymnasium would give it: in single precision, and exact at the edges."""
    sides = zip(box, position, strict=True)
    return np.array([low * (1 - part) + high * part for (low, high), part in sides], np.float32)


def _env(box: list[list[float]], n_actions: int, dtype: Any = "float32") -> Spaces:
    low, high = np.array(box, dtype=np.float32).T.astype(dtype, order="C")
    return Spaces(gym.spaces.Box(low, high, dtype=dtype), n_actions)


def _ask(
    encoder: Any,
    box: list[list[float]],
    probes: list[list[float]],
    index_error: str | None = None,
    dtype: str = "float32",
) -> list[Any]:
    vectors: list[Any] = []
    for action, *position in probes:
        state = state_at(box, position).astype(dtype)
        before = state.tolist()
        try:
            vectors.append(sparse(encoder.x(state, int(action)), "x"))
        except IndexError as error:
            if not (vectors and index_error and "out of" in str(error)):
                raise
            raise Wrong(
                f"after {len(vectors)} calls that worked, x({show(before)}, {int(action)}) raised "
                f"IndexError: {str(error)[:200]}",
                symptom=index_error,
            ) from error
        if state.tolist() != before:
            raise Wrong(f"x changed its state from {show(before)} to {show(state)}", "edits state")
    return vectors


def _require_kept(encoder: Any, pair: tuple[Any, int], other: tuple[Any, int]) -> None:
    """An update may hold one pair's features while it asks for another's."""
    held = encoder.x(*pair)
    _, active, _ = sparse(held, "x")
    encoder.x(*other)
    if not np.asarray(held)[active].all():
        first, second = (f"x({show(state)}, {action})" for state, action in (pair, other))
        raise Wrong(f"the array that {first} returned was changed by {second}", "overwritten")


def _layout(encoder: Any, vectors: list[Any]) -> dict[str, Any]:
    return {"d": encoder.d, "w": sparse(encoder.w, "w"), "x": vectors}
