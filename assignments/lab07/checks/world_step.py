"""One step of the world. Here `reward` is a stand-in that pays x + 10 y."""

import itertools
from contextlib import suppress
from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks import Observed, Question, Size, Wrong, draw, example, summed_up
from rlgrade.checks import environment as probes
from rlgrade.checks.comparison import agree
from rlgrade.checks.data import plain
from rlgrade.checks.environment_judges import unaliased
from rlgrade.checks.judges import near, require_close
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_array, as_list, as_number, show

from .shared import POINT, ROUNDING, numbers

world_step = Question("world_step", "Take a step", 12)
check = partial(
    world_step.check, needs=["world_reset"], scale=1, tolerance=ROUNDING, count=4, hidden=2
)
SPARE_STARTS = [[0.7, -0.8], [-0.9, 0.3], [-0.6, -0.85], [0.2, 0.95]]
LENGTH = Size(2, 30)  # below 40, since a world may keep the time limit itself
INNER, SMALL = numbers(2, limit=0.24), numbers(2, limit=0.024)
WHOLE = draw.generator(lambda drawing: np.array(drawing.rng.sample(range(-3, 4), 2)))
LONG = draw.one_of(numbers(2, limit=0.05), numbers(2, limit=3), WHOLE(), numbers(2, limit=900))


def is_start(point: Any) -> bool:
    x, y = as_array(point, (2,), "an observation")
    return bool(max(abs(x), abs(y)) <= 1 and x * x + y * y > 0.81 - 1e-6)


def for_stepping(lab: Any) -> Any:
    """A world in which only `step` can be at fault. It pays x + 10 y, which tells places apart."""
    spares = itertools.cycle(SPARE_STARTS)

    class World(lab.Chakra):
        def reward(self, position: Any) -> float:
            return float(position[0] + 10 * position[1])

        def draw_start(self) -> Any:
            with suppress(NotImplementedError):
                point = super().draw_start()
                with suppress(Wrong):
                    if point is None or is_start(plain(point)):
                        return point
            return np.array(next(spares))

    class Placed(gym.Env):
        world = World()

        def reset(self, *, seed: int | None = None, options: Any = None) -> Any:
            start, generator = options["start"], self.world.np_random
            self.given = np.array(start)
            result = self.world.reset(seed=seed, options={"start": self.given})
            if seed is None:
                self.world.np_random = generator
            seen = result[0] if isinstance(result, tuple | list) and len(result) == 2 else None
            if not agree(plain(seen), plain(start), 2e-6):
                seen, self.world.state = np.array(start, float), np.array(start, float)
            return seen, {}

        def step(self, action: Any) -> Any:
            return self.world.step(action)

    return Placed()


@draw.generator
def on_side(drawing: draw.Draw, gap: float) -> np.ndarray:
    """A point that far inside the square. Its sides take turns, and then come two corners."""
    side = np.array([[1, 0], [0, -1], [-1, 0], [0, 1], [1, 1], [-1, 1]][drawing.plan.number % 6])
    return np.where(side, side * (1 - gap), drawing(numbers(2, limit=0.9)))


def reach(position: Any) -> float:
    """A longer move than this is told as a jump. Near the edge, a fresh start may be close by."""
    return 0.03 if np.abs(position).max() > 0.85 else 0.3


def outward(start: np.ndarray, size: float) -> np.ndarray:
    return np.where(np.abs(start) > 0.95, np.sign(start) * size, 0.0)


@check("moves", "A small action moves the point by just that much, and nothing ends", weight=2)
@example(start=[0.3, -0.4], actions=[[0.01, 0.02]], expected=[0.31, -0.38])
@example(start=[0.02, -0.01], actions=[[-0.02, 0.01], [0.00043, 0]], expected=[0.00043, 0])
@check(
    "clipping",
    "Each axis is clipped to ±0.025 on its own",
    weight=3,
    actions=draw.lists(LONG, LENGTH),
)
@example(start=[0.3, -0.4], actions=[[0.04, 0.01]], expected=[0.325, -0.39])
@example(start=[0.3, -0.4], actions=[[0.01, 0.06]], expected=[0.31, -0.375])
@example(start=[0.3, -0.4], actions=[[-0.08, -0.02], [0, -0.03]], expected=[0.275, -0.445])
@check("reward", "The reward is that of the new position", weight=2, paid=True)
@example(start=[0.3, -0.4], actions=[[0.01, 0.02]], expected=-3.49)
@check(
    "edge",
    "The corners and the edge are inside the square",
    count=6,
    start=on_side(2**-6),  # exact in single precision too
    actions=draw.generator(lambda drawing: [outward(drawing.inputs["start"], 2**-6)])(),
)
@example(start=[0.1, -0.9], actions=[[0.01, -0.02]], expected=[0.11, -0.92])
@example(start=[0.8, -0.9], actions=[[0.01, -0.02]], expected=[0.81, -0.92])
def walks(
    lab: Any,
    seed: int,
    start: Any = draw.one_of(INNER, INNER, INNER, [0, 0]),
    actions: Any = draw.lists(draw.any_of(SMALL, SMALL, numbers(2, limit=0.001)), LENGTH),
    paid: bool = False,
) -> Observed:
    env = for_stepping(lab)
    seen = plain(probes.reset(env, seed, {"start": start}))
    for action in actions:
        before = seen
        seen, reward, *flags = plain(probes.step(env, action))
        # A point that is put back lands at random, so the place itself can be no symptom.
        if agree(seen, before, np.inf) and not agree(seen, before, reach(before)):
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
        if not near(reward, due := place[0] + 10 * place[1]):
            raise Wrong(
                f"the point was put back at {show(place)}, so expected the reward {due:.6g}, "
                f"got {reward:.6g}",
                ["reward", reward],
            )
        if not near(later, place).all():
            raise Wrong(
                f"the point was put back at {show(place)}, but after the action [0, 0] it is at "
                f"{show(later)}",
                "not stored",
            )


@check(
    judge=judge_leaving,
    weight=3,
    count=6,
    story="reset to {start}, step with {action} and then with [0, 0], twelve times\n"
    "(for this check, self.reward is a stand-in that gives x + 10 y)",
)
@example(start=[0.96, 0.2], action=[0.02, 0.01], expected=[0.98, 0.21])  # it stays
def leaving(
    lab: Any,
    seed: int,
    start: Any = on_side(0.001),
    action: Any = draw.generator(
        lambda drawing: outward(drawing.inputs["start"], drawing(draw.one_of(0.02, 0.002, 3)))
    )(),
) -> Any:
    """A point that leaves is put back at a fresh start, and the episode goes on"""
    env, options = for_stepping(lab), {"start": start}
    actions = [plain(action), [0.0, 0.0]]
    return [probes.play(env, actions, None if k else seed, options)["steps"] for k in range(12)]


@check(judge=unaliased, weight=2, count=1)
@example(start=[0.95, 0.1], actions=[[0.4, -0.3], [0.4, 0.0], [0.4, 0.1]])
def aliasing(lab: Any, seed: int, start: Any = INNER, actions: Any = draw.lists(POINT, 4)) -> Any:
    """Neither the action nor an earlier observation is changed"""
    env = for_stepping(lab)
    kept = probes.aliasing(env, plain(actions), seed, {"start": start})
    if plain(env.given) != plain(start) and all(a == plain(b) for a, b in kept["observations"]):
        raise Wrong(f"the caller's array for `start` became {show(env.given)}", "start edited")
    with summed_up("then two worlds are used side by side"):
        require_own_position(lab, seed)
    return kept


def require_own_position(lab: Any, seed: int) -> None:
    def step(beside_another: bool) -> Any:
        env = for_stepping(lab)
        probes.reset(env, seed, {"start": [0.3, -0.4]})
        if beside_another:
            probes.reset(for_stepping(lab), seed, {"start": [-0.6, 0.7]})
        return plain(probes.step(env, [0.01, 0.02])[0])

    alone, again, beside = step(False), step(False), step(True)
    if alone == again != beside:
        raise Wrong(
            f"a step led to {show(alone)}, but to {show(beside)} when a second world was reset "
            "just before it. Each world should have its own position",
            "one position",
        )
