"""The two encoders. A probe is [action, *position], where a position runs from 0 to 1."""

from itertools import product
from typing import Any

import numpy as np

from rlgrade.checks.model import Case, Check, Question, case
from rlgrade.checks.reading import show

from ..drivers import encoders as drivers
from . import layouts

UNIT = [[0.0, 1.0], [0.0, 1.0]]
CAR = [[-1.2, 0.6], [-0.07, 0.07]]
FIELD = [[100.0, 500.0], [-30.0, -10.0]]
SPECK = [[0.0, 0.01], [-0.002, 0.002]]
LINE = [[-5.0, 15.0]]
CUBE = [[-1.0, 1.0], [0.0, 20.0], [3.0, 3.5]]

# Tables with room to spare. Two tiles that are hashed to one place in the first share a place in
# all five about once in 10^16 times.
ROOMY = [10007, 10501, 11003, 11503, 12007]

ONE_HOT = Question(
    "one_hot",
    "A table as features",
    6,
    [
        Check(
            id,
            title,
            drivers.one_hot,
            layouts.judge_one_hot,
            "x of every pair, with {n_states} states and {n_actions} actions",
            [case(n_states=states, n_actions=actions) for states, actions in shapes],
        )
        for id, title, shapes in [
            ("square", "Each pair has one feature of its own", [(3, 3), (4, 4)]),
            ("oblong", "The numbers of states and actions may differ", [(5, 2), (3, 4)]),
        ]
    ],
)


def _tell_box(box: list[list[Any]], **_: Any) -> str:
    return "the box " + " × ".join(f"[{float(low):g}, {float(high):g}]" for low, high in box)


def _tell_probes(box: Any, n_actions: int, tilings: int, sizes: list[int], **rest: Any) -> str:
    size = sizes[0] if len(sizes) == 1 else f"{sizes[0]} and {len(sizes) - 1} other sizes"
    return (
        f"LinearQEncoder on {_tell_box(box)} with {n_actions} actions, tilings={tilings} and "
        f"max_size={size}\nx of {len(rest['probes'])} pairs"
        + ", twice over" * ("twice" in rest)
        + (f", with {rest['dtype']} states" if "dtype" in rest else "")
    )


def _tell_walks(box: Any, through: list[float], options: dict[str, int]) -> str:
    arguments = "".join(f", {name}={value}" for name, value in options.items())
    return (
        f"LinearQEncoder(env{arguments}) on {_tell_box(box)} with 3 actions\n"
        f"x in small steps along each axis, through {show(drivers.state_at(box, through), 4)}"
    )


def probing(box: Any, n_actions: int, tilings: int, positions: Any, **more: Any) -> Case:
    """Every action at each of these positions, in tables with room to spare."""
    probes = [[action, *position] for position in positions for action in range(n_actions)]
    return case(box=box, n_actions=n_actions, tilings=tilings, sizes=ROOMY, probes=probes, **more)


def around_the_edge(box: Any, n_actions: int) -> Case:
    """The centre, and then the whole rim in steps that are smaller than a tile."""
    marks = np.linspace(0, 1, 13).round(4).tolist()
    rim = [spot for spot in product(marks, repeat=len(box)) if {0, 1} & set(spot)]
    return probing(box, n_actions, 8, [[0.5] * len(box), *rim], index_error="upper edge")


def overfilling(box: Any, max_size: int, count: int) -> Case:
    """Pairs that are scattered evenly over the box, by multiples of irrational numbers.

    Last come one pair and its rivals, which differ from it in the action or in one dimension.
    """
    positions = np.outer(np.arange(1, count + 1), np.sqrt([2, 3, 5, 7, 11][: len(box)])) % 1
    probes = [[i % 2, *spot] for i, spot in enumerate((0.85 * positions).round(3).tolist())]
    rivals = np.where(np.eye(len(box)), 0.8, 0.02).tolist()
    probes += [[0, *spot] for spot in rivals] + [[action, *[0.02] * len(box)] for action in (1, 0)]
    return case(
        box=box,
        n_actions=2,
        tilings=8,
        sizes=[max_size],
        probes=probes,
        twice=True,
        index_error="overflow",
    )


def inside(dimensions: int) -> list[tuple[float, ...]]:
    return list(product([0.13, 0.68], repeat=dimensions))


TILE_CODING = Question(
    "tile_coding",
    "Tile coding",
    20,
    [
        Check(
            "active",
            "Each tiling has one active tile, and it is the same each time",
            drivers.tiles,
            layouts.judge_active,
            _tell_probes,
            [
                probing(LINE, 2, 4, inside(1), twice=True),
                probing(CAR, 3, 8, inside(2), twice=True),
                probing(CUBE, 2, 2, inside(3), twice=True),
                probing(FIELD, 2, 1, inside(2), twice=True),
                probing(LINE, 2, 8, inside(1), twice=True, dtype="float64"),
            ],
            weight=4,
        ),
        Check(
            "apart",
            "Different actions, and distant states, share no feature",
            drivers.tiles,
            layouts.judge_apart,
            _tell_probes,
            [
                probing(UNIT, 2, 8, inside(2)),
                probing(UNIT, 4, 8, list(product([0.05, 0.2, 0.3, 0.55, 0.7, 0.8], repeat=2))),
                probing([[0, 1]] * 3, 1, 8, inside(3)),
                probing([[0, 1]], 2, 16, [[0.05 * i] for i in range(1, 17)]),
            ],
            weight=3,
        ),
        Check(
            "width",
            "About eight tiles span the box, in every dimension",
            drivers.walks,
            layouts.judge_width,
            _tell_walks,
            [case(box=box, through=[0.4, 0.6], options={}) for box in (UNIT, CAR, FIELD)],
            weight=3,
        ),
        Check(
            "offsets",
            "The tilings are shifted from each other, in every dimension",
            drivers.walks,
            layouts.judge_offsets,
            _tell_walks,
            [
                case(box=UNIT, through=[0.4, 0.6], options={}),
                case(box=SPECK, through=[0.3, 0.7], options={}),
            ],
            weight=4,
            tries=3,  # for shifts that are drawn at random
        ),
        Check(
            "edges",
            "States on the edges of the box have tiles of their own",
            drivers.tiles,
            layouts.judge_edges,
            _tell_probes,
            [around_the_edge(CAR, 2), around_the_edge(FIELD, 2)],
            weight=2,
        ),
        Check(
            "full_table",
            "When the tiles outnumber the places, they share them",
            drivers.tiles,
            layouts.judge_full_table,
            _tell_probes,
            [
                overfilling(UNIT, 251, 120),
                overfilling([*CUBE, [-8, 8]], 509, 160),
                overfilling([*CUBE, *UNIT], 4001, 20),
            ],
            weight=2,
        ),
        Check(
            "unbounded",
            "A box with an infinite bound is refused with a ValueError",
            drivers.refusal,
            layouts.judge_refusal,
            lambda box: f"LinearQEncoder(env) on {_tell_box(box)}",
            [
                case(box=CAR),
                case(box=[["-inf", "inf"]]),
                case(box=[[-4.8, 4.8], ["-inf", "inf"]]),
                case(box=[[0, 1], [0, "inf"]]),
                case(box=[["-inf", 0], [0, 1]]),
            ],
            weight=2,
        ),
    ],
)
