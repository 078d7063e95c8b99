"""The spaces, and where an episode starts.

+-------------+
|###  ...  ###|     Starts are uniform on the # part: the square, less the disc of radius 0.9.
|#           #|     Its area is 4 - 0.81 pi = 1.4553. The ring from 0.9 to 1 takes 0.19 pi of
|.     o     .|     that, or 41.0%, and the four corners beyond it take the other 59.0%.
|#           #|
|###  ...  ###|
+-------------+
"""

from math import pi
from typing import Any

import numpy as np

from rlgrade.checks.environment_judges import repeatable, same_spaces
from rlgrade.checks.judges import implausible, near
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, show

from ..drivers import world as drivers

AREA = 4 - 0.81 * pi
SPACES = [["Box", [-1, -1], [1, 1]], ["Box", [-0.025, -0.025], [0.025, 0.025]]]


def judge_fit(result: Any, case: Case) -> None:
    kind, seen, dtypes, fits = as_fields(result, "kind", "observation", "dtypes", "fits")
    if kind != "ndarray":
        raise Wrong(f"the observation should be a NumPy array, but is a {kind!s:.50}", "no array")
    as_array(seen, (2,), "the observation")
    if fits is not True:
        raise Wrong(f"the dtypes of the observation and of its space are {show(dtypes)}", "dtype")


def judge_starts(result: Any, case: Case) -> None:
    draws = case.inputs["draws"]
    points = as_array(result, (draws, 2), "the starts")
    (x, y), radius, edge = points.T, np.hypot(*points.T), np.abs(points).max(axis=1)
    if (points == points[1]).all(axis=1).sum() > draws / 2:
        raise Wrong(f"nearly every episode starts at {show(points[1])}", "one start")
    if (x == y).all():
        raise Wrong("every start has x equal to y", "diagonal")
    if edge.max() > 1:
        raise Wrong(f"the start {show(points[edge.argmax()])} is outside the square", "outside")
    if radius.min() < 0.9 - 1e-6:
        raise Wrong(
            f"the start {show(points[radius.argmin()])} is within 0.9 of the origin", "too near"
        )
    regions = {
        "to the right of the origin": (x > 0, 0.5),
        "above the origin": (y > 0, 0.5),
        "with x and y of one sign": (x * y > 0, 0.5),
        "with |x| > |y|": (abs(x) > abs(y), 0.5),
        "with both |x| and |y| below 0.9": (edge < 0.9, (3.24 - 0.81 * pi) / AREA),
        "from 0.9 to 0.94 from the origin": (radius < 0.94, (0.94**2 - 0.81) * pi / AREA),
        "farther than 1 from the origin": (radius > 1 + 1e-6, (4 - pi) / AREA),
        "with both |x| and |y| above 0.8": (np.abs(points).min(axis=1) > 0.8, 0.16 / AREA),
    }
    shares = np.array([inside.mean() for inside, _ in regions.values()])
    chances = np.array([chance for _, chance in regions.values()])
    for k in np.flatnonzero(implausible(shares * draws, draws, chances)):
        raise Wrong(
            f"expected {chances[k]:.1%} of the starts {list(regions)[k]}, got {shares[k]:.1%}",
            symptom=shares,
            slack=3 / draws**0.5,
        )


def judge_chosen(result: Any, case: Case) -> None:
    got = as_array(result, (2,), "the observation")
    if not near(got, case.inputs["start"]).all():
        raise Wrong(f"expected to start at {case.inputs['start']}, got {show(got)}", "elsewhere")


def tell_starts(draws: int, options: Any = None, before: Any = None) -> str:
    first = f"one reset to the start {before}, and then " if before else ""
    return f"Chakra(): {first}{draws:,} calls of reset(options={options})"


def tell_seeding(first_seed: int, episodes: int, start: Any = None) -> str:
    given = f"seed={first_seed}" + (f", options={{'start': {start}}}" if start else "")
    return f"Chakra(): reset({given}) and then resets without a seed, {episodes} in all"


WORLD_RESET = Question(
    "world_reset",
    "Start an episode",
    8,
    [
        Check(
            "spaces",
            "Both spaces are boxes with the right bounds",
            drivers.spaces,
            same_spaces,
            "{world}()",
            [case(world=world, expected=SPACES) for world in ("Chakra", "VishamC")],
        ),
        Check(
            "dtype",
            "The observation is an array that fits its space's dtype",
            drivers.fit,
            judge_fit,
            "Chakra().reset(options={options})",
            [case(options=None), case(options={"start": [0.3, -0.4]})],
        ),
        Check(
            "starts",
            "Starts are uniform on the square, beyond 0.9 from the origin",
            drivers.starts,
            judge_starts,
            tell_starts,
            [case(draws=12000), case(draws=300, options={}, before=[0.3, -0.4])],
            weight=3,
            seconds=10,  # Box.sample is a slow way to draw so many starts, but a sound one
        ),
        Check(
            "chosen",
            "The option `start` places the point",
            drivers.chosen_start,
            judge_chosen,
            "Chakra().reset(options={{'start': {start}}})",
            [
                case(start=[0.3, -0.4], array=False),
                case(start=[0.0, 0.0], array=True),
                case(start=[-1.0, 0.95], array=True),
            ],
            weight=2,
        ),
        Check(
            "seeding",
            "A seed fixes this start and the later ones",
            drivers.seeded,
            repeatable,
            tell_seeding,
            [
                case(first_seed=7, episodes=4),
                case(first_seed=0, episodes=4),
                case(first_seed=7, episodes=4, start=[0.3, -0.4]),
            ],
            weight=2,
        ),
    ],
)
