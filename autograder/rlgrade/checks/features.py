"""Judges sparse binary features by their properties, since many layouts are right.

A driver asks an encoder about some *probes* and returns each vector through `sparse`. Nothing here
looks at which index is active: only at how many are, and at which probes share one.

A hashed layout lets unrelated probes collide by chance. So a driver may build the encoder with
several table sizes, and a fault counts only if it shows in every one of these *layouts*. Chance
collisions move when the size does; a fault in the design stays where it is.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from rlgrade.checks.model import Wrong
from rlgrade.checks.reading import as_array, as_indices, as_list, show

MOST_ACTIVE = 100  # entries that are sent of one vector

Vector = dict[int, float]  # the entries that are not zero, by index
Layout = Sequence[Vector]  # one encoder's vector for each probe
Namer = Callable[[int], str]  # a probe's number -> the call that it stands for


def sparse(vector: Any, what: str) -> list[Any]:
    """For drivers: a copy of a long vector as [length, indices, values], without its zeros."""
    array = np.asarray(vector)
    if array.ndim != 1 or array.dtype.kind not in "biuf":
        got = f"an array with shape {array.shape}" if array.ndim > 1 else show(vector)
        raise Wrong(f"{what} should be a flat array of numbers, but is {got}")
    indices = (array != 0).nonzero()[0][:MOST_ACTIVE]
    return [len(array), indices.tolist(), array[indices].tolist()]


def as_vector(value: Any, length: int, what: str) -> Vector:
    """Read what `sparse` made of a vector that should have this length."""
    found, indices, values = as_list(value, what, 3)
    if found != length:
        raise Wrong(f"{what} should have {length} entries, but has {show(found)}")
    places = as_indices(indices, (None,), length, f"an index of {what}")
    return dict(zip(places.tolist(), as_array(values, places.shape, what).tolist(), strict=True))


def require_active(layouts: Sequence[Layout], count: int, name: Namer) -> None:
    """Each probe has exactly `count` ones, and zeros elsewhere."""
    for probe, vectors in enumerate(zip(*layouts, strict=True)):
        if any(list(vector.values()) == [1] * count for vector in vectors):
            continue
        values = list(max(vectors, key=len).values())
        if odd := [value for value in values if value != 1]:
            raise Wrong(
                f"{name(probe)} should hold only zeros and ones, but holds {show(odd[0])}",
                symptom=["value", odd[0]],
            )
        found = f"{len(values)} or more" if len(values) >= MOST_ACTIVE else len(values)
        raise Wrong(
            f"expected {name(probe)} to have {count} of its features active, but it has {found}",
            symptom=["too many", probe == 0] if len(values) > count else ["too few", not values],
        )


def require_repeatable(first: Layout, second: Layout, name: Namer) -> None:
    """One encoder, asked twice about the same probes, gave the same vectors."""
    for probe, (before, after) in enumerate(zip(first, second, strict=True)):
        if before != after:
            raise Wrong(
                f"{name(probe)} changed between two calls: it was active at {show(list(before))}, "
                f"and later at {show(list(after))}",
                symptom="changed",
            )


def sharing(layouts: Sequence[Layout]) -> list[tuple[int, int]]:
    """The pairs of probes that have an active feature in common, in every layout."""
    users = defaultdict(list)
    for probe, vector in enumerate(layouts[0]):
        for index in vector:
            users[index].append(probe)
    pairs = {pair for probes in users.values() for pair in combinations(probes, 2)}
    return sorted(
        (i, j) for i, j in pairs if all(layout[i].keys() & layout[j].keys() for layout in layouts)
    )


def shared(layouts: Sequence[Layout], i: int, j: int) -> int:
    """How many active features two probes have in common, chance collisions aside."""
    return min(len(layout[i].keys() & layout[j].keys()) for layout in layouts)


def turnover(walk: Layout) -> np.ndarray:
    """For probes in a row along a line: how many features stop being active at each step."""
    return np.array([len(here.keys() - there.keys()) for here, there in pairwise(walk)])


def field_width(walk: Layout, count: int) -> float:
    """For how many steps a feature stays active, if `count` are at a time. It may be infinite."""
    changes = turnover(walk)
    return count * len(changes) / changes.sum() if changes.any() else np.inf


def blind_spot(walk: Layout) -> float:
    """The most steps from one change of features to the next: the coarsest resolution.

    One stretch is forgiven. Rounding toward zero joins two cells, and so does Python's hash, in
    which -1 and -2 are alike. Neither does real harm.
    """
    stretches = np.sort(np.diff(np.flatnonzero(turnover(walk))))
    return float(stretches[-2]) if len(stretches) > 1 else np.inf
