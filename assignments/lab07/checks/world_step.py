"""One step of the world. Here `reward` is a stand-in that pays x + 10 y."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Size, Wrong, draw, example, summed_up
from rlgrade.checks import environment as probes
from rlgrade.checks.comparison import agree
from rlgrade.checks.data import plain
from rlgrade.checks.environment_judges import unaliased
from rlgrade.checks.judges import near, require_close
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, as_list, as_number, show

from ..model import starts
from .shared import POINT, numbers, question

world_step, check = question("world_step", "Take a step", 12, needs=["world_reset"], scale=1)
check = partial(check, count=4)
LENGTH = Size(2, 30)  # below 40, since a world may keep the time limit itself
INNER = numbers(2, limit=0.24)
WHOLE = draw.generator(lambda drawing: np.array(drawing.rng.sample(range(-3, 4), 2)))
LONG = draw.one_of(numbers(2, limit=0.05), numbers(2, limit=3), WHOLE(), numbers(2, limit=900))
SHORT = draw.any_of(*(numbers(2, limit=limit) for limit in (0.024, 0.024, 0.001, 0.0001)))


def is_start(point: Any) -> bool:
    x, y = as_array(point, (2,), "an observation")
    return bool(max(abs(x), abs(y)) <= 1 and x * x + y * y > 0.81 - 1e-6)


def for_stepping(lab: Any) -> Any:
    """A world in which only `step` can be at fault. It pays x + 10 y, which tells places apart."""

    class World(lab.Chakra):
        def reward(self, position: Any) -> float:
            return float(position[0] + 10 * position[1])

        def draw_start(self) -> Any:
            with suppress(NotImplementedError, Wrong):
                point = super().draw_start()
                if point is None or is_start(plain(point)):
                    return point
            return starts(1, np.random.default_rng())[0]

    return probes.Placed(World())


@draw.generator
def on_side(drawing: draw.Draw, gap: float) -> np.ndarray:
    """A point that far inside the square. Its sides take turns, and then come two corners."""
    side = np.array([[1, 0], [0, -1], [-1, 0], [0, 1], [1, 1], [-1, 1]][drawing.plan.number % 6])
    return np.where(side, side * (1 - gap), drawing(numbers(2, limit=0.9)))


@draw.generator
def outward(drawing: draw.Draw, size: Any) -> list[np.ndarray]:
    """One action, through the side that the start is near."""
    start = drawing.inputs["start"]
    return [np.where(np.abs(start) > 0.95, np.sign(start) * drawing(size), 0.0)]


EDGE: dict[str, Any] = {"start": on_side(2**-6), "actions": outward(2**-6)}  # exact in float32 too


@check("moves", "A small action moves the point by just that much, and nothing ends", weight=2)
@example(start=[0.3, -0.4], actions=[[0.01, 0.02]], expected=[0.31, -0.38])
@example(start=[0.02, -0.01], actions=[[-0.02, 0.01], [0.00043, 0]], expected=[0.00043, 0])
@check("clipping", "Each axis is clipped on its own", weight=3, actions=draw.lists(LONG, LENGTH))
@example(start=[0.3, -0.4], actions=[[0.04, 0.01]], expected=[0.325, -0.39])
@example(start=[0.3, -0.4], actions=[[0.01, 0.06]], expected=[0.31, -0.375])
@example(start=[0.3, -0.4], actions=[[-0.08, -0.02], [0, -0.03]], expected=[0.275, -0.445])
@check("reward", "The reward is that of the new position", weight=2, paid=True)
@example(start=[0.3, -0.4], actions=[[0.01, 0.02]], expected=-3.49)
@check("edge", "The corners and the edge are inside the square", count=6, **EDGE)
@example(start=[0.1, -0.9], actions=[[0.01, -0.02]], expected=[0.11, -0.92])
@example(start=[0.8, -0.9], actions=[[0.01, -0.02]], expected=[0.81, -0.92])
def walks(
    lab: Any,
    seed: int,
    start: Any = draw.one_of(INNER, INNER, INNER, [0, 0]),
    actions: Any = draw.lists(SHORT, LENGTH),
    paid: bool = False,
) -> Observed:
    env = for_stepping(lab)
    seen = plain(probes.reset(env, seed, {"start": start}))
    for action in actions:
        before = seen
        seen, reward, *flags = plain(probes.step(env, action))
        # A point that is put back lands at random, so the place itself can be no symptom.
        reach = 0.03 if np.abs(before).max() > 0.85 else 0.3  # a fresh start may be close by
        if agree(seen, before, np.inf) and not agree(seen, before, reach):
            raise Wrong(f"the point jumped from {show(before)} to {show(seen)}", "jumped")
        yield "[terminated, truncated]", flags
        yield ("the reward", reward) if paid else ("the observation", seen)


def judge_leaving(result: Any, case: Case) -> None:
    landings = []
    for episode in as_list(result, "the episodes", 12):
        steps = [as_list(step, "a step", 4) for step in as_list(episode, "the steps")]
        if len(steps) != 2 or any(step[2] or step[3] for step in steps):
            raise Wrong("the episode should go on, but terminated or truncated was set", "ended")
        place, later = (as_array(step[0], (2,), "the observation") for step in steps)
        if isinstance(case.expected, list):
            require_close([place, later], [case.expected] * 2, "the two observations")
            return
        if abs(place).max() > 1:
            raise Wrong(f"the point is at {show(place)}, outside the square", "outside")
        if not is_start(place):
            raise Wrong(f"the point is put back at {show(place)}, which is no start", "too near")
        landings.append((place, later, as_number(steps[0][1], "the reward")))
    if all(near(place, landings[0][0]).all() for place, _, _ in landings):
        place = landings[0][0]
        kept = abs(place - case.inputs["start"]).max() < 0.03
        how = "unmoved" if near(place, case.inputs["start"]).all() else "kept"
        raise Wrong(f"the point always ends up at {show(place)}", how if kept else "one start")
    for place, later, reward in landings:
        back = f"the point was put back at {show(place)}"
        if not near(reward, due := place[0] + 10 * place[1]):
            raise Wrong(f"{back}, which pays {due:.6g}, not {reward:.6g}", ["reward", reward])
        if not near(later, place).all():
            raise Wrong(f"{back}, but the action [0, 0] takes it to {show(later)}", "not stored")


LEAVING = "reset to {start}, take the actions {actions} and then [0, 0], twelve times\n"
LEAVING += "(for this check, self.reward is a stand-in that gives x + 10 y)"
BEYOND = outward(draw.one_of(0.02, 0.00105, 3))


@check(judge=judge_leaving, weight=3, count=6, story=LEAVING)
@example(start=[0.96, 0.2], actions=[[0.02, 0.01]], expected=[0.98, 0.21])  # it stays
def leaving(lab: Any, seed: int, start: Any = on_side(0.001), actions: Any = BEYOND) -> Any:
    """A point that leaves is put back at a fresh start, and the episode goes on"""
    env, options, actions = for_stepping(lab), {"start": start}, [*plain(actions), [0.0, 0.0]]
    return [probes.play(env, actions, None if k else seed, options)["steps"] for k in range(12)]


@check(judge=unaliased, weight=2, count=1)
@example(start=[0.95, 0.1], actions=[[0.4, -0.3], [0.4, 0.0], [0.4, 0.1]])
def aliasing(lab: Any, seed: int, start: Any = INNER, actions: Any = draw.lists(POINT, 4)) -> Any:
    """Neither the action nor an earlier observation is changed"""
    env = for_stepping(lab)
    kept = probes.aliasing(env, plain(actions), seed, {"start": start})
    if plain(env.given) != plain(start) and all(a == plain(b) for a, b in kept["observations"]):
        raise Wrong(f"the caller's array for `start` became {show(env.given)}", "start edited")
    with summed_up("then another world is reset, just before this one takes a step"):
        probes.reset(env, seed, {"start": start})
        probes.reset(for_stepping(lab), seed, {"start": [-0.6, 0.5]})
        seen = plain(probes.step(env, [0.01, 0.02])[0])
    if agree(seen, [-0.6, 0.5], 0.05):
        raise Wrong("resetting one world moved the point of another", "one position")
    return kept
