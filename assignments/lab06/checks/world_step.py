"""`step`, against the true model."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Sample, Wrong, draw, example
from rlgrade.checks import environment as probes
from rlgrade.checks.environment_judges import repeatable, require_states, unaliased
from rlgrade.checks.model import Case

from .. import model
from . import walks, worlds
from .worlds import ACTIONS, DOWN, EACH_GOAL, INNER, LEFT, RIGHT, UP, cell, name, placed

world_step = Question("world_step", "Take a step", 32)
check = partial(world_step.check, needs=["world_reset"], seconds=4, hidden=1, goal=EACH_GOAL)
EITHER, MIDDLE, ANY_WAY = draw.one_of(True, False), cell(INNER, INNER), draw.one_of(*ACTIONS)
TOP, EAST, BOTTOM, WEST = cell([0], INNER), cell(INNER, [11]), cell([11], INNER), cell(INNER, [0])
EDGE = draw.one_of(TOP, EAST, BOTTOM, WEST, 11, 143, 132, 0)


def judge_landings(result: Any, case: Case) -> None:
    want = model.chances(case.inputs["start"], case.inputs["action"], case.inputs["wind"])
    require_states(result, want, case.inputs["draws"], "the next state", name)


def tell(goal: str, wind: bool, start: int, action: int, **_: Any) -> str:
    return f"PuddleWorld({goal=}, {wind=}): step({worlds.ACTION_NAMES[action]}) from {name(start)}"


landing = partial(check, judge=judge_landings, story=tell, wind=False, start=MIDDLE, action=ANY_WAY)


@landing("moves", "A move slips each other way with chance 0.1 / 3", weight=4, count=4, draws=700)
@landing("walls", "A wall stops a move", weight=4, count=8, goal="B", start=EDGE, draws=350)
@example(start=143, action=UP)  # a slip can meet a wall too
@landing(
    "wind",
    "After the move, the wind pushes one cell east half of the time",
    weight=5,
    count=5,
    wind=True,
    # At a wall the order of move and wind shows. From column 10, the wind meets the wall.
    start=draw.one_of(MIDDLE, TOP, EAST, WEST, cell(INNER, [10])),
    action=draw.one_of(DOWN, UP, LEFT, LEFT, RIGHT),
    draws=1100,
)
@example(goal="B", start=45, action=UP)  # it blows the agent off the goal
@example(goal="C", start=41, action=UP)  # tells a fault with this goal from one at a wall
def landings(lab: Any, seed: int, goal: str, wind: bool, start: int, **sampling: Any) -> Any:
    env = placed(lab, goal, wind)
    try:
        return probes.count_steps(env, seed=seed, options={"start": start}, **sampling)
    except IndexError as error:
        if not worlds.is_near_a_wall(start):
            raise
        raise Wrong(f"`step` raised IndexError: {error}", "no such state") from None


def walking(*description: Any, **options: Any) -> None:
    check(*description, story=walks.STORY, wind=EITHER, route=walks.LETTERS, **options)(walks.walk)


TOURS = [example(goal=goal, wind=goal == "B", route=walks.EVERYWHERE) for goal in "ABC"]
LONG = example(goal="A", wind=False, route=walks.LONG)
walking("walk", "The same rules hold all over", *TOURS[:2], judge=walks.possible, weight=2, count=0)
walking("rewards", "The final cell alone pays", *TOURS, judge=walks.rewards, weight=7, count=3)
walking("endings", "The goal alone ends it", TOURS[1], LONG, judge=walks.endings, weight=4, count=6)


@check(count=2, goal="A", wind=EITHER, start=cell(range(4, 12), range(5)))
def anew(lab: Any, seed: int, goal: str, wind: bool, start: int) -> Observed:
    """Slips and gusts are drawn anew at every step"""
    env = placed(lab, goal, wind)
    probes.reset(env, seed, {"start": start})

    def straight_steps() -> int:
        env.reset(options={"start": start})
        first, second = (int(probes.step(env, UP)[0]) for _ in range(2))
        return [start - first, first - second].count(12)

    yield "the number of these two steps that went straight up", Sample(straight_steps, 400)


def judge_seed(result: Any, case: Case) -> None:
    try:
        repeatable(result, case)
    except Wrong as wrong:
        if wrong.symptom != "does not repeat":
            wrong.symptom = None  # many faults of the moves make all walks the same
        raise


@check("seed", weight=2, judge=judge_seed, count=2, goal="A", wind=EITHER, episodes=30)
def reruns(lab: Any, seed: int, goal: str, wind: bool, episodes: int) -> Any:
    """A seed fixes the slips and the wind"""
    make = partial(placed, lab, goal, wind)
    return probes.replays(make, [*ACTIONS, *ACTIONS], seed, episodes, {"start": 86})


@check(judge=unaliased, count=1, goal="A", start=cell(range(5, 10), INNER))
def observations(lab: Any, seed: int, goal: str, start: int) -> Any:
    """Each step returns an observation and an `info` of its own"""
    env = placed(lab, goal, False)
    kept = probes.aliasing(env, ACTIONS, seed, {"start": start})
    env.reset(options={"start": start})
    if env.step(LEFT)[4] is env.step(LEFT)[4]:
        raise Wrong("`step` should return a new dict as `info` each time", "one info")
    return kept


def true_chances(start: int, action: int, wind: bool, **_: Any) -> list[tuple[int, float]]:
    return [(state, p) for state, p in enumerate(model.chances(start, action, wind).tolist()) if p]


# These draw until they can tell 0.9 from 10 / 11, and 1 / 2 from 6 / 11. That takes at most 102,000
# draws, so `seconds` allows a world 1.6 ms for each. A usual world needs under a second in all.
landing(
    "close_look",
    "The chances are exact, and not just close",
    example(goal="C", wind=False, start=114, action=np.int64(LEFT), draws=2000, resolution=0.03),
    example(goal="A", wind=True, start=112, action=UP, draws=1400, resolution=0.08),
    weight=2,
    count=0,
    hidden=0,
    seconds=160,
    chances=draw.derived(true_chances),
)(landings)
