"""Asks an encoder for features, and reads them back for a judge. Any layout of indices is right.

A probe of a box is [action, *position], where the position runs from 0 to 1 in each dimension.
"""

from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np
from gymnasium import spaces

from rlgrade.checks import Wrong, features
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_fields, as_list, show

from .stand_ins import Spaces

# The positions that each pattern of probes takes, along one dimension.
MARKS = {
    "grid": [0.13, 0.68],
    "fine grid": [0.05, 0.2, 0.3, 0.55, 0.7, 0.8],
    "rim": np.linspace(0, 1, 13).tolist(),
    "walk": np.linspace(0.05, 0.85, 201).tolist(),
    "walk to the edge": np.linspace(0.048, 1, 239).tolist(),
}
STEPS = 250  # for a walk right across the box
OUT_OF_RANGE = "out of range"  # the symptom of an index that runs past its row or its table


def ask(encoder: Any, pairs: Any) -> list[Any]:
    found: list[Any] = []
    before = np.array([state for state, _ in pairs])
    for state, action in pairs:
        try:
            found.append(features.sparse(encoder.x(state, action), "x"))
        except IndexError as error:
            if not found or "out of" not in str(error):
                raise
            call = f"after {len(found)} calls that worked, x({show(state)}, {action})"
            raise Wrong(f"{call} raised IndexError: {error}", OUT_OF_RANGE) from error
    if not np.array_equal([state for state, _ in pairs], before):
        raise Wrong("x changed the state that it was given, which it should only read", "edited")
    return found


def ask_again(encoder: Any, pairs: Any, first: list[Any]) -> None:
    """The features must be as at `first`. A table that forgets cannot hide from reverse order."""
    for pair, old, new in zip(pairs, first, ask(encoder, pairs[::-1])[::-1], strict=True):
        if old != new:
            places = f"it was active at {show(old[1])}, and later at {show(new[1])}"
            symptom = "piled up" if set(old[1]) < set(new[1]) else "changed"
            raise Wrong(f"x{show(pair)} changed between two calls: {places}", symptom)
    held = encoder.x(*pairs[0])
    encoder.x(*pairs[-1])
    if features.sparse(held, "x") != first[0]:
        raise Wrong("an array that x returned was changed by the next call", "overwritten")


def read(result: Any, count: int, max_size: int) -> features.Layout:
    """`result` is one encoder's [d, w, what `ask` found]."""
    d, w, vectors = as_list(result, "the encoder's results", 3)
    if type(d) is not int or d < 1:
        raise Wrong(f"d should be a positive integer, but is {show(d)}")
    if d > max_size:
        raise Wrong(f"d should be at most {max_size}, but is {d}", "too large")
    if features.as_vector(w, d, "w"):
        raise Wrong("w should start as zeros", "w")
    return [features.as_vector(one, d, "x") for one in as_list(vectors, "the features", count)]


def env_of(box: Any, n_actions: int, dtype: Any = "float32") -> Spaces:
    low, high = np.array(box, np.float32).T.astype(dtype, order="C")
    return Spaces(spaces.Box(low, high, dtype=dtype), n_actions)


def probes_for(box: Any, n_actions: int, pattern: str, spots: Any, **_: Any) -> np.ndarray:
    """A walk goes through the first of the drawn `spots`, once along each axis."""
    k = len(box)
    spots = [spot[:k] for spot in spots]
    if pattern.startswith("walk"):
        steps = product(range(k), MARKS[pattern])
        return np.array([[1, *spots[0][:i], mark, *spots[0][i + 1 :]] for i, mark in steps])
    if pattern == "crowd":  # the last probe differs from the k + 1 before it in just one number
        scattered = np.outer(range(1, 141), np.sqrt([2, 3, 5, 7, 11, 13][:k])) % 1
        crowd = [[i % 2, *spot] for i, spot in enumerate(0.85 * scattered)]
        last = np.array([0] + [0.02] * k)
        return np.vstack([crowd, last + np.diag([1] + [0.78] * k), last])
    grid = list(product(MARKS[pattern], repeat=k))
    if pattern == "rim":
        spots, grid = [[0.5] * k], [spot for spot in grid if {0, 1} & set(spot)]
    return np.array([[action, *spot] for spot in spots + grid for action in range(n_actions)])


def pairs_at(box: Any, probes: np.ndarray, dtype: Any = "float32") -> list[tuple[np.ndarray, int]]:
    """The states are as Gymnasium would give them: in single precision, and exact at the edges."""
    (low, high), positions = np.transpose(box), probes[:, 1:]
    states = (low * (1 - positions) + high * positions).astype(np.float32)
    return [(states[i].astype(dtype), int(action)) for i, action in enumerate(probes[:, 0])]


def tiles(lab: Any, tilings: int, sizes: list[int], dtype: str, twice: bool, **task: Any) -> Any:
    """The probes' features, from one new encoder for each table size."""
    found, other_d = [], None
    pairs = pairs_at(task["box"], probes_for(**task), dtype)
    for size in sizes:
        options = {} if (tilings, size) == (8, 2048) else {"tilings": tilings, "max_size": size}
        encoder = lab.LinearQEncoder(env_of(task["box"], task["n_actions"], dtype), **options)
        if not task["pattern"].startswith("walk"):
            with suppress(Exception):  # a second encoder must not disturb the first
                other_d = lab.LinearQEncoder(env_of([[5, 7]], 1), **options).d
        x = ask(encoder, pairs)
        found.append([encoder.d, features.sparse(encoder.w, "w"), x])
    if twice:
        ask_again(encoder, pairs, x)
        pairs[0][0][:] = pairs[-1][0]
        if ask(encoder, [(pairs[0][0], pairs[-1][1])]) != x[-1:]:
            raise Wrong("x gave old features for an array that now holds another state", "identity")
    return {"encoders": found, "other d": other_d}


class Probed:
    """What `tiles` returned: a layout for each table size, with a vector for each probe."""

    def __init__(self, result: Any, case: Case) -> None:
        self.box, self.tilings = case.inputs["box"], case.inputs["tilings"]
        self.probes, sizes = probes_for(**case.inputs), case.inputs["sizes"]
        found, other_d = as_fields(result, "encoders", "other d")
        sized = zip(as_list(found, "the encoders", len(sizes)), sizes, strict=True)
        self.layouts = [read(one, len(self.probes), size) for one, size in sized]
        # A large table of one fixed size has chance collisions that do not move with `max_size`.
        self.fixed = all(other_d == d >= 1000 for d, _, _ in found)
        self.forgiven = self.tilings // 2 if self.fixed else 0  # features, of each probe
        for layout in self.layouts:  # blank or constant features earn nothing
            if {} in layout and case.inputs["pattern"] != "crowd":  # that judge tells why
                raise Wrong(f"{self.name(layout.index({}))} has no active feature", "none")
            if all(vector == layout[0] for vector in layout):
                raise Wrong("x gave the same features for every state and action")

    def name(self, probe: int) -> str:
        state, action = pairs_at(self.box, self.probes)[probe]
        return f"x({show(state, 4)}, {action})"

    def active(self, probe: int) -> int:
        return max(len(layout[probe]) for layout in self.layouts)

    def walks(self) -> list[tuple[features.Layout, float]]:
        """For each dimension: the features along it, and a tile's width in steps."""
        layout, inside = self.layouts[0], len(MARKS["walk"])
        length = len(layout) // len(self.box)
        walks = [layout[start : start + length] for start in range(0, len(layout), length)]
        return [(walk, features.field_width(walk[:inside], self.tilings)) for walk in walks]
