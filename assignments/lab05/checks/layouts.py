"""Asks an encoder for features, and judges their properties. Any layout of indices is right.

A probe of a box is [action, *position], where the position runs from 0 to 1 in each dimension.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from rlgrade.checks import Wrong, features
from rlgrade.checks.features import Layout, sparse
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_fields, as_list, show

FAR = 0.45  # of the box: more than two of the widest tiles, which rounding toward zero may join
SMALLEST_FIXED = 1000  # places, in a table of one fixed size whose collisions are forgiven


def state_at(box: Any, position: Any) -> np.ndarray:
    """The state as Gymnasium would give it: in single precision, and exact at the edges."""
    sides = zip(box, position, strict=True)
    return np.array([low * (1 - part) + high * part for (low, high), part in sides], np.float32)


def ask(encoder: Any, pairs: Any, again: Sequence[Any] = (), index_error: str = "") -> Any:
    """`index_error` is the symptom if an index is out of range after calls that worked."""
    x: list[Any] = []
    for state, action in [*pairs, *again[::-1]]:  # a table that forgets cannot hide from this order
        before = np.array(state).tolist()
        try:
            x.append(sparse(encoder.x(state, action), "x"))
        except IndexError as error:
            if not (x and index_error and "out of" in str(error)):
                raise
            call = f"after {len(x)} calls that worked, x({show(before)}, {action})"
            raise Wrong(f"{call} raised IndexError: {str(error)[:200]}", index_error) from error
        if np.array(state).tolist() != before:
            raise Wrong(f"x changed its state from {show(before)} to {show(state)}", "edits state")
    x[len(pairs) :] = x[len(pairs) :][::-1]
    if again:
        held = np.asarray(encoder.x(*pairs[0]))
        active = held.nonzero()
        encoder.x(*pairs[-1])
        if not held[active].all():
            raise Wrong("an array that x returned was changed by the next call", "overwritten")
    return {"d": encoder.d, "w": sparse(encoder.w, "w"), "x": x}


def read(result: Any, names: list[str], max_size: int) -> Layout:
    d, w, vectors = as_fields(result, "d", "w", "x")
    if type(d) is not int or d < 1:
        raise Wrong(f"d should be a positive integer, but is {show(d)}")
    if d > max_size:
        raise Wrong(f"d should be at most {max_size}, but is {d}", "too large")
    if features.as_vector(w, d, "w"):
        raise Wrong("w should start as zeros", "w")
    named = zip(as_list(vectors, "the features", len(names)), names, strict=True)
    return [features.as_vector(vector, d, name) for vector, name in named]


def _layouts(result: Any, case: Case, alive: bool = True) -> tuple[list[Layout], list[str], bool]:
    """One for each table size, the probes' names, and whether the table ignores that size."""
    box, probes, sizes = (case.inputs[name] for name in ("box", "probes", "sizes"))
    names = [f"x({show(state_at(box, at), 4)}, {action})" for action, *at in probes]
    names *= 2 if case.inputs.get("twice") else 1
    found, small = as_fields(result, "layouts", "d of a small task")
    found = as_list(found, "the layouts", len(sizes))
    layouts = [read(one, names, size) for one, size in zip(found, sizes, strict=True)]
    for layout in layouts:  # no property is worth points in features that are blank, or constant
        if alive and {} in layout:
            raise Wrong(f"{names[layout.index({})]} has no active feature", "none")
        if all(vector == layout[0] for vector in layout):
            raise Wrong("x gave the same features for every state and action")
    return layouts, names, all(small == one["d"] >= SMALLEST_FIXED for one in found)


def _require_repeatable(layouts: list[Layout], names: list[str]) -> None:
    for layout in layouts:
        half = len(layout) // 2
        features.require_repeatable(layout[:half], layout[half:], names.__getitem__)


def judge_active(result: Any, case: Case) -> None:
    layouts, names, fixed = _layouts(result, case)
    # A fixed table's collisions do not move with the size, so other probes take the sizes' part.
    witnesses = [[vector] for vector in layouts[0]] if fixed else layouts
    features.require_active(witnesses, case.inputs["tilings"], names.__getitem__)
    _require_repeatable(layouts, names)


def judge_apart(result: Any, case: Case) -> None:
    layouts, names, fixed = _layouts(result, case)
    sizes = [max(map(len, vectors)) for vectors in zip(*layouts, strict=True)]
    probes = np.array(case.inputs["probes"])
    actions, positions = probes[:, 0], probes[:, 1:]
    forgiven = case.inputs["tilings"] // 2 if fixed else 0
    faults = [
        (i, j)
        for i, j in features.sharing(layouts)
        if actions[i] != actions[j] or np.abs(positions[i] - positions[j]).max() > FAR
        if features.shared(layouts, i, j) > forgiven
    ]
    if fixed:  # Python's hash collides in runs, but a fault shows under every action
        spots, n = [str(at) for at in positions.tolist()], case.inputs["n_actions"]
        times = Counter((spots[i], spots[j]) for i, j in faults)
        needed = {True: n * (n - 1) // 2, False: max(n, 2)}
        faults = [
            (i, j) for i, j in faults if times[spots[i], spots[j]] >= needed[spots[i] == spots[j]]
        ]
    # The plainest fault to show is that of one state under two actions.
    same_state = [(i, j) for i, j in faults if (positions[i] == positions[j]).all()]
    for i, j in same_state or faults:
        count = features.shared(layouts, i, j)
        at_edge = all(positions[list(pair)].max() > 0.87 for pair in faults)
        why = "the actions differ" if actions[i] != actions[j] else "the states are far apart"
        raise Wrong(
            f"{names[i]} shares {count} of its {sizes[i]} features with {names[j]}, but {why}",
            ["actions", count, sizes[i]] if same_state else "upper edge" if at_edge else None,
        )
    for name, size, at in zip(names, sizes, positions, strict=True):
        if {0, 1} & set(at) and abs(size - sizes[0]) > forgiven:
            raise Wrong(f"{name} has {size} active features, though the centre has {sizes[0]}")


def judge_full_table(result: Any, case: Case) -> None:
    (layout,), names, _ = _layouts(result, case, alive=False)
    tilings, last = case.inputs["tilings"], len(layout) // 2 - 1
    late = layout[last // 2 : last + 1]
    before, after = (len(set().union(*part)) for part in (layout[: last // 2], late))
    active = np.mean([len(vector) for vector in late])
    if active < tilings / 2 <= len(layout[0]) or after < before / 3:
        message = f"once the table was full, {len(late)} pairs used {after} places in all, "
        message += f"with {active:.1f} active features on average"
        raise Wrong(f"{message}. New tiles should share places all over the table", "crowded")
    for name, vector in zip(names, layout, strict=True):
        values = list(vector.values())  # two tilings that meet in one place may leave a 1 or a 2
        if set(values) - set(range(1, tilings + 1)) or not 0 < sum(values) <= tilings:
            raise Wrong(f"{name} should hold a 1 for each tiling, but holds {show(values)}")
    _require_repeatable([layout], names)
    for rival in range(last - len(case.inputs["box"]) - 1, last):
        if layout[rival] == layout[last]:
            message = "A tile's place should depend on its action and on every dimension"
            raise Wrong(f"{names[rival]} and {names[last]} are equal. {message}")
