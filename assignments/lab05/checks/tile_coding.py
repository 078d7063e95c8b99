"""Tile coding. layouts.py and walks.py hold the judges."""

from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from gymnasium import spaces

from rlgrade.checks import Question, Wrong, draw, example
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_list, show

from . import layouts, walks
from .layouts import ask, state_at
from .stand_ins import Spaces

tile_coding = Question("tile_coding", "Tile coding", 20)
UNIT, CAR = [[0, 1], [0, 1]], [[-1.2, 0.6], [-0.07, 0.07]]
# Tables with room to spare. Two tiles that are hashed to one place in the first share a place in
# all five about once in 10^16 times.
ROOMY = [10007, 10501, 11003, 11503, 12007]


def env_of(box: Any, n_actions: int, dtype: Any = "float32") -> Spaces:
    low, high = np.array(box, np.float32).T.astype(dtype, order="C")
    return Spaces(spaces.Box(low, high, dtype=dtype), n_actions)


@draw.generator
def boxes(drawing: draw.Draw, *dimensions: int) -> list[list[float]]:
    """Sides of very different lengths: from 0, around 0, and far from it."""
    spans = drawing.rng.sample([1e-4, 0.14, 3, 20, 400, 5e4], drawing(draw.one_of(*dimensions)))
    starts = [drawing.rng.choice([0, -0.5, -0.6, 2.5, -3, 40, -1000]) for _ in spans]
    return [[round(s * at, 6), round(s * (at + 1), 6)] for s, at in zip(spans, starts, strict=True)]


@draw.generator
def probes_at(drawing: draw.Draw, *marks: float) -> list[list[float]]:
    """Every action on a grid of these positions, and at four others."""
    k = len(drawing.inputs["box"])
    others = [[drawing(draw.between(0.05, 0.8)) for _ in range(k)] for _ in range(4)]
    spots = [*product(marks, repeat=k), *others]
    return [[action, *spot] for spot in spots for action in range(drawing.inputs["n_actions"])]


def rim(box: Any, n_actions: int, **_: Any) -> list[list[float]]:
    """The centre, and then the whole rim in steps that are smaller than a tile."""
    marks = np.linspace(0, 1, 13).round(4).tolist()
    spots = [spot for spot in product(marks, repeat=len(box)) if {0, 1} & set(spot)]
    return [[action, *spot] for spot in [[0.5] * len(box), *spots] for action in range(n_actions)]


def crowd(box: Any, **_: Any) -> list[list[float]]:
    """Evenly scattered pairs. Last come rivals that differ in the action or in one dimension."""
    spots = np.outer(np.arange(1, 141), np.sqrt([2, 3, 5, 7, 11, 13][: len(box)])) % 1
    probes = [[i % 2, *spot] for i, spot in enumerate((0.85 * spots).round(3).tolist())]
    rivals = [[0, *spot] for spot in np.where(np.eye(len(box)), 0.8, 0.02).tolist()]
    return probes + rivals + [[action, *[0.02] * len(box)] for action in (1, 0)]


def tiles(
    lab: Any,
    box: Any,
    n_actions: int,
    probes: Any,
    tilings: int,
    sizes: list[int],
    twice: bool = False,
    index_error: str = "",
    dtype: str = "float32",
) -> Any:
    """The features of each probe, from one new encoder for each table size."""
    found, small = [], None
    pairs = [(state_at(box, at).astype(dtype), action) for action, *at in probes]
    for size in sizes:
        encoder = lab.LinearQEncoder(env_of(box, n_actions, dtype), tilings=tilings, max_size=size)
        with suppress(Exception):  # it must not disturb the first, and shows a table of fixed size
            small = lab.LinearQEncoder(env_of([[5, 7]], 1), tilings=tilings, max_size=size).d
        found.append(ask(encoder, pairs, pairs if twice else (), index_error))
    if twice and found[-1]["x"][: len(pairs)] == found[-1]["x"][len(pairs) :]:
        (state, action), (other, _) = pairs[0], pairs[-1]
        wanted = np.array(encoder.x(other, action))
        encoder.x(state, action)
        state[:] = other
        if not np.array_equal(encoder.x(state, action), wanted):
            raise Wrong("x gave old features for an array that now holds another state", "identity")
    return {"layouts": found, "d of a small task": small}


def walk(lab: Any, box: Any, through: Any, options: Any, to_edge: bool = False) -> Any:
    """The features along a line parallel to each axis, for one action."""
    encoder, found = lab.LinearQEncoder(env_of(box, 3), **options), []
    for axis in range(len(box)):
        marks = walks.TO_THE_EDGE if to_edge else walks.INSIDE
        line = [[*through[:axis], mark, *through[axis + 1 : len(box)]] for mark in marks.tolist()]
        pairs = [(state_at(box, at), 1) for at in line]
        found.append(ask(encoder, pairs, index_error="upper edge" if to_edge else ""))
    return found


STORY = "LinearQEncoder(env, tilings={tilings}, max_size={sizes[0]}) with {n_actions} actions"
STORY += "\non a box whose sides are {box}"
probing = partial(tile_coding.check, story=STORY, tilings=8, sizes=ROOMY, hidden=1)
WALKED = "LinearQEncoder with 3 actions and the options {options}, on a box whose sides are {box}"
WALKED += "\nx in small steps along each axis"
THROUGH = draw.lists(draw.between(0.2, 0.8), 3)
walking = partial(tile_coding.check, story=WALKED, through=THROUGH, options={}, count=2, hidden=1)
ON_THE_UNIT_BOX = example(box=UNIT, through=[0.4, 0.6], options={})

probing(
    "active",
    "Each tiling has one active tile, and it is the same each time",
    judge=layouts.judge_active,
    box=boxes(1, 2, 3, 2, 1, 2),
    n_actions=draw.one_of(2, 3, 2, 2, 2, 5),
    tilings=draw.one_of(4, 8, 3, 1, 24, 5),
    probes=probes_at(0.13, 0.68),
    dtype=draw.sometimes("float64", "float32"),
    twice=True,
    count=6,
    weight=2,
)(tiles)
probing(
    "apart",
    "Different actions, and distant states, share no feature",
    judge=layouts.judge_apart,
    box=draw.one_of(UNIT, [[0, 1]] * 3, [[0, 1]], [[0, 1]]),
    n_actions=draw.one_of(4, 1, 2, 12),
    tilings=draw.one_of(8, 8, 16, 8),
    probes=draw.one_of(probes_at(0.05, 0.2, 0.3, 0.55, 0.7, 0.8), probes_at(0.13, 0.68)),
    count=4,
    weight=3,
)(tiles)
walking(
    "width",
    "About eight tiles span the box, in every dimension",
    ON_THE_UNIT_BOX,
    example(box=CAR, through=[0.4, 0.6]),
    example(box=[[-5e-5, 5e-5], [-3003, -3000]], through=[0.4, 0.6]),  # narrow, and far from 0
    judge=walks.judge_width,
    box=boxes(1),
    weight=2,
)(walk)
walking(
    "offsets",
    "The tilings are shifted from each other, in every dimension",
    ON_THE_UNIT_BOX,
    judge=walks.judge_offsets,
    box=boxes(2, 1, 3),
    options=draw.one_of({}, {"tilings": 12}, {"max_size": 20011}),
    count=3,
    weight=6,
    tries=3,  # for shifts that are drawn at random
)(walk)
walking(
    "two_tilings",
    "The shifts suit the number of tilings",
    example(box=[[0, 1]], through=[0.5], options={"tilings": 2}),
    # Few dimensions, so that shifts of 1, 3, 5, ... pass: none is a multiple of the tilings.
    example(box=[[0, 1]], through=[0.5], options={"tilings": 3}),
    example(box=UNIT, through=[0.4, 0.6], options={"tilings": 5}),
    judge=walks.judge_offsets,
    count=0,
    hidden=0,
    weight=2,
    tries=20,  # two shifts that are drawn at random lie too close in half of the tries
)(walk)
probing(
    "edges",
    "States on the edges of the box have tiles of their own",
    judge=layouts.judge_apart,
    box=boxes(2, 1),
    n_actions=draw.one_of(2, 4),
    probes=draw.derived(rim),
    index_error="upper edge",
    count=2,
)(tiles)
walking(
    "last_tile",
    "Tiles at the upper edge are no wider than the others",
    judge=walks.judge_last_tile,
    box=boxes(1, 2),
    options={"max_size": ROOMY[0]},
    to_edge=True,
)(walk)
probing(
    "full_table",
    "When the tiles outnumber the places, they share them",
    judge=layouts.judge_full_table,
    box=draw.one_of(UNIT, boxes(4), boxes(6)),
    n_actions=2,
    sizes=draw.one_of([251], [509], [4001]),
    probes=draw.derived(crowd),
    twice=True,
    index_error="overflow",
    count=3,
    weight=2,
)(tiles)


def judge_refusal(result: Any, case: Case) -> None:
    bounded, *unbounded = as_list(result, "the errors", 1 + len(case.inputs["ends"]))
    if bounded is not None:
        raise Wrong(f"this box is bounded, but you raised ValueError({show(bounded)})")
    for (axis, end), message in zip(case.inputs["ends"], unbounded, strict=True):
        if not isinstance(message, str):
            bound = f"{('low', 'high')[end]}[{axis}]"
            raise Wrong(f"expected a ValueError once {bound} is infinite", "accepted")
        if not message.strip():
            raise Wrong("your ValueError should say what is wrong")


@tile_coding.check(
    judge=judge_refusal,
    story="LinearQEncoder(env), on a box whose sides are {box}",
    ends=draw.derived(lambda box, **_: list(product(range(len(box)), (0, 1)))),
    count=3,
    hidden=1,
)
@example(box=[[-1e6, 1e6], [0, 1]])
def unbounded(lab: Any, box: Any = boxes(1, 2, 3), ends: Any = ()) -> Any:
    """A box with an infinite bound is refused with a ValueError"""
    errors: list[str | None] = []
    for end in [None, *ends]:
        sides = np.array(box, float)
        if end:
            sides[end] = np.inf if end[1] else -np.inf
        try:
            lab.LinearQEncoder(env_of(sides, 2))
            errors.append(None)
        except ValueError as error:
            errors.append(str(error)[:200].encode(errors="replace").decode())
    return errors
