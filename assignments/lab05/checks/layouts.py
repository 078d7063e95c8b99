"""Judges for the encoders. They look at properties, never at indices: any layout is right."""

from typing import Any

import numpy as np

from rlgrade.checks import features
from rlgrade.checks.features import Layout, Namer
from rlgrade.checks.model import Case, Wrong
from rlgrade.checks.reading import as_fields, as_list, as_number, show

from ..drivers import encoders as drivers

FEWEST_TILES, MOST_TILES = 4.9, 12.1  # across the box, as measured: 6 to 11 always pass
BOX_STEPS = drivers.WALK_STEPS / (drivers.WALK_TO - drivers.WALK_FROM)  # to walk right across
BLIND_SPOT = 0.75  # of a tile. Without any shifts it is a whole tile; with even ones, 1 / tilings
FAR = 0.45  # of the box: more than two of the widest tiles, which clipping at an edge may join


def _read(result: Any, probes: int, name: Namer, max_size: int) -> Layout:
    d, w, vectors = as_fields(result, "d", "w", "x")
    if type(d) is not int or d < 1:
        raise Wrong(f"d should be a positive integer, but is {show(d)}")
    if d > max_size:
        raise Wrong(f"d should be at most {max_size}, but is {d}", "too large")
    if features.as_vector(w, d, "w"):
        raise Wrong("w should start as zeros", "w")
    vectors = as_list(vectors, "the features", probes)
    return [features.as_vector(vector, d, name(i)) for i, vector in enumerate(vectors)]


def judge_one_hot(result: Any, case: Case) -> None:
    pairs = list(np.ndindex(case.inputs["n_states"], case.inputs["n_actions"]))

    def name(probe: int) -> str:
        return f"x{pairs[probe % len(pairs)]}"

    (d,) = as_fields(result, "d")
    if as_number(d, "d") != len(pairs):
        raise Wrong(f"expected d = {len(pairs)}, one for each pair, got {show(d)}", ["d", d])
    both = _read(result, 2 * len(pairs), name, len(pairs))
    first, second = both[: len(pairs)], both[len(pairs) :]
    features.require_active([first], 1, name)
    for i, j in features.sharing([first]):
        raise Wrong(f"{name(i)} and {name(j)} are equal, so they would share one value", "shared")
    features.require_repeatable(first, second, name)


def _namer(case: Case) -> Namer:
    def name(probe: int) -> str:
        action, *position = case.inputs["probes"][probe % len(case.inputs["probes"])]
        return f"x({show(drivers.state_at(case.inputs['box'], position), 4)}, {action})"

    return name


def _layouts(result: Any, case: Case) -> list[Layout]:
    sizes, name = case.inputs["sizes"], _namer(case)
    count = len(case.inputs["probes"]) * (2 if case.inputs.get("twice") else 1)
    found = as_list(result, "the layouts", len(sizes))
    return [_read(one, count, name, size) for one, size in zip(found, sizes, strict=True)]


def _require_alive(layouts: list[Layout], name: Namer) -> None:
    """No property is worth points in an encoder that gives nothing, or always the same."""
    for layout in layouts:
        if {} in layout:
            raise Wrong(f"{name(layout.index({}))} has no active feature", "none")
        if all(vector == layout[0] for vector in layout):
            raise Wrong("x gave the same features for every state and action")


def _require_repeatable(layouts: list[Layout], name: Namer) -> None:
    for layout in layouts:
        half = len(layout) // 2
        features.require_repeatable(layout[:half], layout[half:], name)


def judge_active(result: Any, case: Case) -> None:
    layouts, name = _layouts(result, case), _namer(case)
    _require_alive(layouts, name)
    features.require_active(layouts, case.inputs["tilings"], name)
    _require_repeatable(layouts, name)


def judge_apart(result: Any, case: Case) -> None:
    layouts, name = _layouts(result, case), _namer(case)
    _require_alive(layouts, name)
    probes = np.array(case.inputs["probes"])
    actions, positions = probes[:, 0], probes[:, 1:]
    faults = [
        (i, j)
        for i, j in features.sharing(layouts)
        if actions[i] != actions[j] or np.abs(positions[i] - positions[j]).max() > FAR
    ]
    if not faults:
        return
    # The plainest fault to show is that of one state under two actions.
    same_state = [(i, j) for i, j in faults if (positions[i] == positions[j]).all()]
    i, j = (same_state or faults)[0]
    count, active = features.shared(layouts, i, j), max(len(layout[i]) for layout in layouts)
    symptom: Any = None
    if same_state:
        symptom = ["actions", count, active]
    elif all(positions[list(pair)].max() > 0.87 for pair in faults):
        symptom = "upper edge"
    why = "the actions differ" if actions[i] != actions[j] else "the states are far apart"
    raise Wrong(
        f"{name(i)} shares {count} of its {active} features with {name(j)}, but {why}", symptom
    )


def judge_edges(result: Any, case: Case) -> None:
    layouts, name = _layouts(result, case), _namer(case)
    sizes = [max(map(len, vectors)) for vectors in zip(*layouts, strict=True)]
    for probe, size in enumerate(sizes):
        if size != sizes[0]:
            raise Wrong(
                f"{name(probe)} has {size} active features, though the centre has {sizes[0]}"
            )
    judge_apart(result, case)


def judge_full_table(result: Any, case: Case) -> None:
    layouts, name, tilings = _layouts(result, case), _namer(case), case.inputs["tilings"]
    (layout,) = layouts
    late = layout[len(layout) // 4 : len(layout) // 2]
    active = np.mean([len(vector) for vector in late])
    if active < tilings / 2 <= len(layout[0]):
        raise Wrong(
            f"once the table was full, x had {active:.1f} active features on average, for "
            f"{tilings} tilings. New tiles should share places all over the table",
            symptom="crowded",
        )
    _require_alive([late], lambda probe: name(probe + len(layout) // 4))
    for probe, vector in enumerate(layout):
        # Two tilings that meet in one place may leave a 1 or a 2 there.
        if set(vector.values()) - set(range(1, tilings + 1)) or sum(vector.values()) > tilings:
            values = show(list(vector.values()))
            raise Wrong(f"{name(probe)} should hold a 1 for each tiling, but holds {values}")
    _require_repeatable(layouts, name)
    last = len(case.inputs["probes"]) - 1
    for rival in range(last - len(case.inputs["box"]) - 1, last):
        if layout[rival] == layout[last]:
            raise Wrong(
                f"{name(rival)} and {name(last)} are equal. Tiles may share places, but a tile's "
                "place should still depend on its action and on every dimension"
            )


def _walks(result: Any, case: Case) -> list[tuple[Layout, float]]:
    """For each dimension: the features along it, and a tile's width in steps."""
    options = {"tilings": 8, "max_size": 2048, **case.inputs["options"]}
    walks = [
        _read(walk, drivers.WALK_STEPS + 1, lambda _: "x", options["max_size"])
        for walk in as_list(result, "the walks", len(case.inputs["box"]))
    ]
    return [(walk, features.field_width(walk, options["tilings"])) for walk in walks]


def judge_width(result: Any, case: Case) -> None:
    across = [BOX_STEPS / width for _, width in _walks(result, case)]
    faults = ["wide" if n < FEWEST_TILES else "narrow" if n > MOST_TILES else None for n in across]
    for axis, fault in enumerate(faults):
        if fault:
            raise Wrong(
                f"the tiles are too {fault} in dimension {axis}: about 8 should span the box, but "
                f"going by how often the features change, {across[axis]:.1f} do",
                symptom=faults if any(across) else None,
            )


def judge_offsets(result: Any, case: Case) -> None:
    walks = _walks(result, case)
    for axis, (walk, _) in enumerate(walks):
        if np.count_nonzero(features.turnover(walk)) < 3:
            raise Wrong(f"the features hardly ever change along dimension {axis}")
    gaps = [features.blind_spot(walk) / width for walk, width in walks]
    usual = all(FEWEST_TILES <= BOX_STEPS / width <= MOST_TILES for _, width in walks)
    for axis, gap in enumerate(gaps):
        if gap > BLIND_SPOT:
            raise Wrong(
                f"along dimension {axis}, no feature changed for {gap:.1f} of a tile's width. "
                "The tilings' borders should be spread evenly, so that they change one by one",
                symptom=[bool(each > BLIND_SPOT) for each in gaps] if usual else None,
            )


def judge_refusal(result: Any, case: Case) -> None:
    message, active = as_list(result, "the result", 2)
    if np.isfinite(np.array(case.inputs["box"], dtype=float)).all():
        if message is not None:
            raise Wrong(f"this box is bounded, but you raised ValueError({show(message)})")
        if not as_number(active, "the count of features"):
            raise Wrong("this box is bounded, but x has no active feature in it")
    elif not isinstance(message, str):
        raise Wrong("expected a ValueError, since no grid covers this box", "accepted")
    elif not message.strip():
        raise Wrong("your ValueError should say what is wrong")
