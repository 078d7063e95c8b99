"""One step of the world. Here `reward` is a stand-in that pays x + 10 y."""

from typing import Any

from rlgrade.checks.environment_judges import follows, unaliased
from rlgrade.checks.judges import near, require_close
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_list, as_number, show

from ..drivers import world as drivers

NEEDS = ["world_reset"]
STAND_IN = "\n(for this check, self.reward is a stand-in that gives x + 10 y)"


def walk(start: list[float], actions: list[Any], places: list[Any], paid: bool = False) -> Case:
    steps = [[[x, y], x + 10 * y if paid else None, False, False] for x, y in places]
    return case(start=start, actions=actions, expected=steps)


def judge_edge(result: Any, case: Case) -> None:
    try:
        follows(result, case)
    except Wrong as wrong:
        # A point that is put back lands at random, so the place itself can be no symptom.
        if isinstance(wrong.symptom, list) and wrong.symptom[0] == "observation":
            jumped = abs(wrong.symptom[1] - case.inputs["start"]).max() > 0.03
            wrong.symptom = "put back" if jumped else wrong.symptom
        raise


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
        if not drivers.is_start(place):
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


def walking(id: str, title: str, cases: list[Case], weight: float = 2) -> Check:
    story = "reset to {start}, then step with each of {actions}" + STAND_IN * (id == "reward")
    judge = judge_edge if id == "edge" else follows
    return Check(id, title, drivers.walk, judge, story, cases, weight, NEEDS)


WORLD_STEP = Question(
    "world_step",
    "Take a step",
    12,
    [
        walking(
            "moves",
            "A small action moves the point by just that much, and nothing ends",
            [
                walk([0.3, -0.4], [[0.01, 0.02]], [[0.31, -0.38]]),
                walk([-0.5, 0.2], [[-0.02, 0.005], [0.0, -0.015]], [[-0.52, 0.205], [-0.52, 0.19]]),
                walk([0.02, -0.01], [[-0.02, 0.01], [0.01, 0.0]], [[0, 0], [0.01, 0]]),
                walk([0.3, -0.4], [[0.00043, -0.00027]], [[0.30043, -0.40027]]),
            ],
        ),
        walking(
            "clipping",
            "Each axis is clipped to ±0.025 on its own",
            [
                walk([0.3, -0.4], [[0.04, 0.01]], [[0.325, -0.39]]),
                walk([0.3, -0.4], [[0.01, 0.06]], [[0.31, -0.375]]),
                walk([0.3, -0.4], [[-0.08, -0.02]], [[0.275, -0.42]]),
                walk([0.3, -0.4], [[0.0, -0.03]], [[0.3, -0.425]]),
                walk([-0.1, 0.2], [[0.4, -0.3], [-2.0, 5.0]], [[-0.075, 0.175], [-0.1, 0.2]]),
            ],
            3,
        ),
        walking(
            "reward",
            "The reward is that of the new position",
            [
                walk([0.3, -0.4], [[0.01, 0.02]], [[0.31, -0.38]], paid=True),
                walk([0.1, 0.2], [[-0.02, 0.0], [0.0, 0.01]], [[0.08, 0.2], [0.08, 0.21]], True),
            ],
        ),
        walking(
            "edge",
            "The corners and the edge are inside the square",
            [
                walk([0.1, -0.9], [[0.01, -0.02]], [[0.11, -0.92]]),
                walk([0.8, -0.9], [[0.01, -0.02]], [[0.81, -0.92]]),
                walk([0.984375, 0.5], [[0.015625, 0.0]], [[1, 0.5]]),
                walk([0.85, -0.984375], [[0.0, -0.015625]], [[0.85, -1]]),
            ],
            1,
        ),
        Check(
            "leaving",
            "A point that leaves is put back at a fresh start, and the episode goes on",
            drivers.leave,
            judge_leaving,
            "reset to {start}, step with {action} and then with [0, 0], twelve times" + STAND_IN,
            [
                case(start=[0.96, 0.2], action=[0.02, 0.01], expected=[0.98, 0.21]),  # it stays
                case(start=[0.99, 0.2], action=[0.02, 0.0]),
                case(start=[-0.3, 0.99], action=[0.0, 0.02]),
                case(start=[-0.99, 0.4], action=[-0.02, 0.01]),
                case(start=[0.1, -0.99], action=[0.01, -0.02]),
                case(start=[0.99, 0.99], action=[0.02, 0.02]),
            ],
            3,
            NEEDS,
        ),
        Check(
            "aliasing",
            "Neither the action nor an earlier observation is changed",
            drivers.aliasing,
            unaliased,
            "reset to {start}, then step with each of {actions}, keeping every array",
            [
                case(start=[0.3, -0.4], actions=[[0.01, 0.02], [-0.02, 0.01]]),
                case(start=[0.95, 0.1], actions=[[0.4, -0.3], [0.4, 0.0], [0.4, 0.1]]),
            ],
            2,
            NEEDS,
        ),
    ],
)
