"""The two rewards, and the two worlds as `gym.make` builds them."""

from typing import Any

from rlgrade.checks.environment_judges import conforms
from rlgrade.checks.judges import close, near
from rlgrade.checks.model import Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_list, as_number, show

from ..drivers import world as drivers
from ..model import STEPS, TASKS

IDS = {"Chakra-v0": "chakra", "VishamC-v0": "vishamC"}
MAKE = "register_worlds(), and then gym.make({id!r})"
WHOLE_WORLD = ["world_reset", "world_step", "rewards"]


def paying(world: str, title: str, table: list[tuple[list[float], float]]) -> Check:
    cases = [case(world=world, position=position, expected=due) for position, due in table]
    story = "{world}().reward({position})"
    return Check(world.lower(), title, drivers.reward, close("the reward"), story, cases)


REWARDS = Question(
    "rewards",
    "The two rewards",
    4,
    [
        paying(
            "Chakra",
            "Chakra pays minus the distance to the origin",
            [([0.3, 0.4], -0.5), ([-0.96, 0.72], -1.2), ([0.05, -0.12], -0.13), ([0, 0], 0)],
        ),
        paying(
            "VishamC",
            "VishamC pays −(0.5 x² + 5 y²)",
            [([0.4, 0], -0.08), ([0, -0.3], -0.45), ([-0.8, 1], -5.32), ([0, 0], 0)],
        ),
    ],
)


def judge_kind(result: Any, case: Case) -> None:
    (got,) = as_fields(result, "class")
    if got != case.expected:
        raise Wrong(f"expected a {case.expected}, got a {show(got)}", [got])


def judge_limit(result: Any, case: Case) -> None:
    for limit in as_array(result, (2,), "the time limits"):
        if limit != STEPS:
            got = f"after {limit:g}" if limit else "no truncation"
            raise Wrong(f"expected truncation after {STEPS} steps, got {got}", [limit])


def judge_episodes(result: Any, case: Case) -> None:
    task = TASKS[IDS[case.inputs["id"]]]
    for episode in as_list(result, "the episodes", 2):
        steps = [as_list(step, "a step", 4) for step in as_list(episode, "the steps")]
        if len(steps) != STEPS or steps[-1][2] or not steps[-1][3]:
            raise Wrong(
                f"expected {STEPS} steps that end with terminated=False and truncated=True, got "
                f"{len(steps)} that end with {show([step[2:] for step in steps[-1:]])[1:-1]}"
            )
        for seen, reward, _, _ in steps:
            due = task.reward(as_array(seen, (2,), "an observation"))
            if not near(as_number(reward, "a reward"), due):
                raise Wrong(f"expected the reward {due:.6g} at {show(seen)}, got {show(reward)}")


WORLD_REGISTER = Question(
    "world_register",
    "Register the worlds with Gymnasium",
    5,
    [
        Check(
            "names",
            "Each name gives its own world",
            drivers.kind,
            judge_kind,
            MAKE,
            [case(id="Chakra-v0", expected="Chakra"), case(id="VishamC-v0", expected="VishamC")],
            needs=["world_reset"],
        ),
        Check(
            "time_limit",
            "The time limit is 40 steps",
            drivers.time_limit,
            judge_limit,
            MAKE,
            [case(id=id, action=[0.0, 0.0]) for id in IDS],
            2,
            WHOLE_WORLD,
        ),
        Check(
            "episodes",
            "A whole episode has 40 steps with that world's rewards, even if the point leaves",
            drivers.whole_episodes,
            judge_episodes,
            MAKE + ": two episodes in which every action is {action}",
            [case(id=id, action=[0.5, -0.5]) for id in IDS],
            needs=WHOLE_WORLD,
        ),
        Check(
            "check_env",
            "Both worlds pass Gymnasium's check_env",
            drivers.conformance,
            conforms,
            MAKE + ", and check_env on its `unwrapped`",
            [case(id=id) for id in IDS],
            2,
            WHOLE_WORLD,
        ),
    ],
)
