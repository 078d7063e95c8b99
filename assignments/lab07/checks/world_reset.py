from math import pi
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Wrong, draw, example, summed_up
from rlgrade.checks import environment as probes
from rlgrade.checks.comparison import agree
from rlgrade.checks.data import plain
from rlgrade.checks.environment_judges import repeatable
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, show

from .shared import POINT, question, require_shares

world_reset, check = question("world_reset", "Start an episode", 8, scale=1)
AREA = 4 - 0.81 * pi  # the square less the disc. A region's chance is its share of this
EARLIER = draw.any_of(POINT)  # an earlier episode's chosen start, which must be forgotten


@check(count=2)
def spaces(lab: Any, world: str = draw.one_of("Chakra", "VishamC")) -> Observed:
    """Both spaces are boxes with the right bounds"""
    env = getattr(lab, world)()
    yield from zip(["observation_space", "action_space"], probes.spaces(env), strict=True)


@check(count=3, options=draw.one_of(None, {"start": [0.3, -0.4]}, {}))
def dtype(lab: Any, seed: int, options: Any) -> Observed:
    """The observation is an array that fits its space's dtype"""
    env = lab.Chakra()
    seen = probes.reset(env, seed, options)
    if not isinstance(seen, np.ndarray):
        raise Wrong(f"expected a NumPy array, got a {type(seen).__name__}", "no array")
    yield "the observation's shape", seen.shape
    if not np.can_cast(seen.dtype, kind := env.observation_space.dtype):
        raise Wrong(f"the observation is {seen.dtype}, but its space holds {kind}", "dtype")


def judge_starts(result: Any, case: Case) -> None:
    points = as_array(result, (case.inputs["draws"], 2), "the starts")
    (x, y), radius, edge = points.T, np.hypot(*points.T), np.abs(points).max(axis=1)
    if (points == points[1]).all(axis=1).mean() > 0.5:
        raise Wrong(f"nearly every episode starts at {show(points[1])}", "one start")
    if (x == y).all():
        raise Wrong("every start has x equal to y", "diagonal")
    if edge.max() > 1:
        raise Wrong(f"the start {show(points[edge.argmax()])} is outside the square", "outside")
    if radius.min() < 0.9 - 1e-6:
        raise Wrong(f"the start {show(points[radius.argmin()])} is within 0.9 of 0", "too near")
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
    require_shares("the starts", regions)


# It has more time, since Box.sample is a slow way to draw so many starts, but a sound one.
@check(judge=judge_starts, weight=2, seconds=10, count=0, hidden=1, draws=500)
@example(draws=12000, before=None)
@example(draws=300, before=[0.3, -0.4], options={})
def starts(lab: Any, seed: int, draws: int, before: Any = EARLIER, options: Any = None) -> Any:
    """Starts are uniform on the square, beyond 0.9 from the origin"""
    env = lab.Chakra()
    if before is not None:
        probes.reset(env, options={"start": before})
    with summed_up(f"reset(options={options}), {draws:,} times"):
        return [plain(probes.reset(env, None if k else seed, options)) for k in range(draws)]


@check(weight=2, count=5, start=draw.one_of(POINT, POINT, np.zeros(2), [-1, 1], [0.0, 0.95]))
@example(start=[0.3, -0.4], expected=[0.3, -0.4])
def chosen(lab: Any, seed: int, start: Any, used: bool = draw.sometimes()) -> Observed:
    """The option `start` places the point"""
    env = lab.Chakra()
    seen = probes.reset(env, seed, {"start": start}, used)
    if not agree(plain(seen), plain(start), 0.01):  # a drawn start would be a new symptom each time
        raise Wrong(f"expected to start at {show(start)}, got {show(seen)}", "elsewhere")
    yield "the observation", seen


@check(judge=repeatable, weight=2, count=2, episodes=5, start=draw.sometimes(POINT, None))
@example(first_seed=7)
@example(first_seed=0)
def seeding(lab: Any, episodes: int, start: Any, first_seed: int = draw.seeds()) -> Any:
    """A seed fixes this start and the later ones"""
    return probes.replays(lab.Chakra, [], first_seed, episodes, start=start)
