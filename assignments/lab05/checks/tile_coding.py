"""Tile coding, judged by which probes share features."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from math import comb
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Wrong, draw, example, features
from rlgrade.checks.model import Case
from rlgrade.checks.reading import show

from .probes import OUT_OF_RANGE, STEPS, Probed, env_of, tiles

tile_coding = Question("tile_coding", "Tile coding", 20)
FAR = 0.45  # of the box: more than two of the widest tiles, which rounding toward zero may join
FEWEST_TILES, MOST_TILES = 4.9, 12.1  # across the box, as measured: 6 to 11 always pass
BLIND_SPOT = 0.75  # of a tile. Without any shifts it is a whole tile; with even ones, 1 / tilings
WIDEST = 1.45  # tiles. A clamped last tile is wider than this in four tilings of eight
# Two tiles that are hashed to one place do so in all five of these tables once in 10^16 times.
ROOMY = [10007, 10501, 11003, 11503, 12007]
LINE, SQUARE, CUBE = ([[0, 1]] * dimensions for dimensions in (1, 2, 3))
SPOTS = replace(draw.lists(draw.lists(draw.between(0.05, 0.8), 3), 4), usual=[[0.4, 0.6]])
STORY = """LinearQEncoder(env, tilings={tilings}, max_size={sizes[0]}) with {n_actions} actions
x of many states, in the pattern "{pattern}", in a box whose sides are {box}"""
USUAL = {"n_actions": 3, "tilings": 8, "sizes": [2048], "dtype": "float32", "twice": False}


@draw.generator
def boxes(drawing: draw.Draw, *dimensions: int) -> list[list[float]]:
    """Sides of very different lengths: from 0, around 0, and far from it."""
    spans = drawing.rng.sample([1e-4, 0.14, 3, 20, 400, 5e4], drawing(draw.one_of(*dimensions)))
    starts = [drawing.rng.choice([0, -0.5, -0.6, 2.5, -3, 40, -1000]) for _ in spans]
    return [[round(s * at, 6), round(s * (at + 1), 6)] for s, at in zip(spans, starts, strict=True)]


def check(pattern: Any, *examples: Case, **options: Any) -> Callable[[Any], Any]:
    """Runs `tiles`. The decorated function is the judge, and gives the check's id and title."""

    def add(judge: Any) -> Any:
        options["judge"] = lambda result, case: judge(Probed(result, case))
        given = USUAL | {"pattern": pattern, "spots": SPOTS, "story": STORY, "hidden": 1} | options
        tile_coding.check(judge.__name__, judge.__doc__, *examples, **given)(tiles)
        return judge

    return add


@check(
    "grid",
    box=boxes(1, 2, 3, 2, 1, 2),
    n_actions=draw.one_of(2, 3, 2, 2, 2, 5),
    tilings=draw.one_of(4, 8, 3, 1, 24, 5),
    sizes=ROOMY,
    dtype=draw.sometimes("float64", "float32"),
    twice=True,
    count=6,
    weight=2,
)
def active(seen: Probed) -> None:
    """Each tiling has one active tile, and it is the same each time"""
    # In a fixed table, it is enough that some probe is free of collisions.
    layouts = [[vector] for vector in seen.layouts[0]] if seen.fixed else seen.layouts
    features.require_active(layouts, seen.tilings, seen.name)


@check(
    draw.one_of("fine grid", "grid"),
    box=draw.one_of(SQUARE, CUBE, LINE, LINE),
    n_actions=draw.one_of(4, 1, 2, 12),
    tilings=draw.one_of(8, 8, 16, 8),
    sizes=ROOMY,
    count=4,
    weight=3,
)
def apart(seen: Probed) -> None:
    """Different actions, and distant states, share no feature"""
    actions, positions = seen.probes[:, 0], seen.probes[:, 1:]
    spots = [tuple(position) for position in positions]
    faults = [
        (i, j)
        for i, j in features.sharing(seen.layouts)
        if actions[i] != actions[j] or np.abs(positions[i] - positions[j]).max() > FAR
        if features.shared(seen.layouts, i, j) > seen.forgiven
    ]
    if seen.fixed:  # Python's hash collides in runs, but a fault shows under every action
        times, n = Counter((spots[i], spots[j]) for i, j in faults), len(set(actions))
        sure = {(a, b) for a, b in times if times[a, b] >= (comb(n, 2) if a == b else max(n, 2))}
        faults = [(i, j) for i, j in faults if (spots[i], spots[j]) in sure]
    # The plainest fault to show is that of one state under two actions.
    same_state = [(i, j) for i, j in faults if spots[i] == spots[j]]
    for i, j in same_state or faults:
        count, size = features.shared(seen.layouts, i, j), seen.active(i)
        at_edge = all(positions[list(pair)].max() > 0.87 for pair in faults)
        why = "the actions differ" if actions[i] != actions[j] else "the states are far apart"
        raise Wrong(
            f"{seen.name(i)} shares {count} of its {size} features with {seen.name(j)}, but {why}",
            ["actions", count, size] if same_state else OUT_OF_RANGE if at_edge else None,
        )


CAR, NARROW_AND_FAR = [[-1.2, 0.6], [-0.07, 0.07]], [[-5e-5, 5e-5], [-3003, -3000]]
EXAMPLES = [example(box=box, tilings=8, sizes=[2048]) for box in (SQUARE, CAR, NARROW_AND_FAR)]


@check("walk", *EXAMPLES, box=boxes(1), count=2, weight=2)
def width(seen: Probed) -> None:
    """About eight tiles span the box, in every dimension"""
    across = [STEPS / steps for _, steps in seen.walks()]
    faults = ["wide" if n < FEWEST_TILES else "narrow" if n > MOST_TILES else None for n in across]
    for axis, fault in enumerate(faults):
        if fault and (count := np.mean(list(map(len, seen.layouts[0])))) < 7:
            message = f"x has {count:.1f} active features on average, for 8 tilings"
            raise Wrong(f"{message}, so the tiles' width cannot be measured", "too few")
        if fault:
            message = f"the tiles are too {fault} in dimension {axis}: about 8 should span the box"
            raise Wrong(f"{message}, but the features change as if {across[axis]:.1f} do", faults)


@check(
    "walk",
    EXAMPLES[0],
    box=boxes(2, 1, 3),
    tilings=draw.one_of(8, 12, 8),
    sizes=draw.one_of([2048], [2048], [20011]),
    count=3,
    weight=6,
    tries=3,  # for shifts that are drawn at random
)
def offsets(seen: Probed) -> None:
    """The tilings are shifted from each other, in every dimension"""
    walks = seen.walks()
    changes = [np.count_nonzero(features.turnover(walk)) for walk, _ in walks]
    if seen.tilings == 2 and 0 < changes[0] <= 4:
        return  # two tiles across are allowed here, and have too few borders to judge
    if min(changes) < 3:
        raise Wrong(f"the features hardly ever change along dimension {np.argmin(changes)}")
    gaps = [features.blind_spot(walk) / steps for walk, steps in walks]
    if max(gaps) > BLIND_SPOT:
        usual = all(FEWEST_TILES <= STEPS / steps <= MOST_TILES for _, steps in walks)
        raise Wrong(
            f"along dimension {np.argmax(gaps)}, no feature changed for {max(gaps):.1f} of a tile. "
            "The tilings' borders should be spread evenly, so that they change one by one",
            [bool(gap > BLIND_SPOT) for gap in gaps] if usual else None,
        )


# In few dimensions, so that shifts of 1, 3, 5, ... pass: none is a multiple of the tilings.
FEW_TILINGS = [example(box=box, tilings=n) for box, n in [(LINE, 2), (LINE, 3), (SQUARE, 5)]]


@check("walk", *FEW_TILINGS, count=0, hidden=0, weight=2, tries=20)  # 2 random shifts often meet
def two_tilings(seen: Probed) -> None:
    """The shifts suit the number of tilings"""
    offsets(seen)


@check("rim", box=boxes(2, 1), n_actions=draw.one_of(2, 4), sizes=ROOMY, count=2)
def edges(seen: Probed) -> None:
    """States on the edges of the box have tiles of their own"""
    apart(seen)
    for i in range(len(seen.probes)):
        if abs(seen.active(i) - seen.active(0)) > seen.forgiven:
            message = f"{seen.name(i)} has {seen.active(i)} active features"
            raise Wrong(f"{message}, though the centre has {seen.active(0)}")


@check("walk to the edge", box=boxes(1, 2), sizes=ROOMY[:1], count=2)
def last_tile(seen: Probed) -> None:
    """Tiles at the upper edge are no wider than the others"""
    width(seen)
    for axis, (walk, steps) in enumerate(seen.walks()):
        if (count := features.shared([walk], -1, -1 - round(WIDEST * steps))) > 2:
            raise Wrong(
                f"a state on the upper edge of dimension {axis} shares {count} features with one "
                f"that is {WIDEST} tiles away. States over a tile apart should share none",
                "wide last tile",
            )


BOXES, SMALL = draw.one_of(SQUARE, boxes(4), boxes(6)), draw.one_of([251], [509], [4001])


@check("crowd", box=BOXES, n_actions=2, sizes=SMALL, twice=True, count=3, weight=2)
def full_table(seen: Probed) -> None:
    """When the tiles outnumber the places, they share them"""
    layout, last = seen.layouts[0], len(seen.probes) - 1
    early, late = layout[: last // 2], layout[last // 2 :]
    before, after = len(set().union(*early)), len(set().union(*late))
    count = np.mean(list(map(len, late)))
    if count < seen.tilings / 2 <= len(layout[0]) or after < before / 3:
        message = f"once the table was full, {len(late)} pairs used {after} places in all, "
        message += f"with {count:.1f} active features on average"
        raise Wrong(f"{message}. New tiles should share places all over the table", "crowded")
    for i, vector in enumerate(layout):
        values = list(vector.values())  # two tilings that meet in one place may leave a 1 or a 2
        if set(values) - set(range(1, seen.tilings + 1)) or not 0 < sum(values) <= seen.tilings:
            raise Wrong(f"{seen.name(i)} should hold a 1 for each tiling, but holds {show(values)}")
        if last - len(seen.box) - 1 <= i < last and vector == layout[last]:
            message = "A tile's place should depend on its action and on every dimension"
            raise Wrong(f"{seen.name(i)} and {seen.name(last)} are equal. {message}")


@tile_coding.check(story="LinearQEncoder(env), on a box whose sides are {box}", count=3, hidden=1)
@example(box=[[-1e6, 1e6], [0, 1]])
def unbounded(lab: Any, box: Any = boxes(1, 2, 3)) -> Observed:
    """A box with an infinite bound is refused with a ValueError"""
    lab.LinearQEncoder(env_of(box, 2))
    for axis, (end, name) in product(range(len(box)), enumerate(["low", "high"])):
        sides = np.array(box, float)
        sides[axis, end] = np.inf if end else -np.inf
        try:
            lab.LinearQEncoder(env_of(sides, 2))
        except ValueError as error:
            yield "the ValueError", "explained" if str(error).strip() else "without a message"
        else:
            raise Wrong(f"expected a ValueError once {name}[{axis}] is infinite", "accepted")
