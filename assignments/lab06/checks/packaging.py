"""What makes the world usable by others: its drawing, its names, and Gymnasium's own checker."""

from typing import Any

from rlgrade.checks.environment_judges import conforms
from rlgrade.checks.model import Case, Check, Judge, Question, Wrong, case
from rlgrade.checks.reading import as_fields, as_indices, as_list, show

from ..drivers import world as drivers
from ..model import facts
from .cells import GOALS, RIGHT, SIZE, UP, at, name


def judge_drawings(result: Any, case: Case) -> None:
    goal, starts = case.inputs["goal"], case.inputs["starts"]
    pairs = [as_list(pair, "a drawing", 2) for pair in as_list(result, "the drawings")]
    if len(pairs) < len(starts):
        raise Wrong("some drawings are missing")
    for state, text in pairs:
        agent = int(as_indices(state, (), SIZE * SIZE, "the state"))
        if not isinstance(text, str):
            raise Wrong(f"render should return a string, but returned {show(text)}", [text is None])
        lines = text.strip("\r\n").splitlines()
        if [len(line) for line in lines] != [SIZE] * SIZE:
            raise Wrong(f"expected 12 lines of 12 characters, got {show(text)}", "shape")
        want = list("".join(facts(goal)["grid"]))
        want[agent] = "@"
        got = "".join(lines)
        if wrong := [cell for cell in range(len(got)) if got[cell] != want[cell]]:
            rows = ["".join(want[k : k + SIZE]) for k in range(0, len(want), SIZE)]
            both = [
                f"  {a}   {b}"
                for a, b in zip(["expected    ", *rows], ["got", *lines], strict=True)
            ]
            raise Wrong(
                "\n".join([f"with the agent in {name(agent)}:", *both]),
                # After a step the agent's cell is a matter of chance, and so no symptom.
                None if case.inputs["actions"] else [[cell, got[cell]] for cell in wrong],
            )


def drawing(id: str, title: str, cases: list[Case], weight: float, needs: list[str]) -> Check:
    def tell(goal: str, starts: list[int], actions: list[int]) -> str:
        then = f", and after each of the actions {actions}" if actions else ""
        return f"PuddleWorld(goal={goal!r}): render() after a reset to each of {starts}{then}"

    return Check(id, title, drivers.drawings, judge_drawings, tell, cases, weight, needs)


WORLD_RENDER = Question(
    "world_render",
    "Draw the world",
    6,
    [
        drawing(
            "map",
            "The drawing shows the map, the goal and the agent",
            [
                case(goal="A", starts=[at(5, 0)], actions=[]),
                case(goal="B", starts=[at(1, 3)], actions=[]),
                case(goal="C", starts=[at(4, 5), at(10, 2)], actions=[]),
                case(goal="A", starts=[0, GOALS["B"], GOALS["C"], at(11, 11)], actions=[]),
            ],
            2,
            ["world_reset"],
        ),
        drawing(
            "moving",
            "The drawing follows the agent, onto the goal too",
            [
                case(goal="A", starts=[at(7, 4)], actions=[UP, RIGHT]),
                case(goal="C", starts=[GOALS["C"] - 1] * 10, actions=[RIGHT]),
            ],
            1,
            ["world_reset", "world_step"],
        ),
    ],
)


def setting(*keys: str) -> Judge:
    def judge(result: Any, case: Case) -> None:
        for key, got in zip(keys, as_fields(result, *keys), strict=True):
            if key in case.expected and got != case.expected[key]:
                what = "a time limit of" if key == "limit" else f"{key} ="
                raise Wrong(f"expected {what} {case.expected[key]!r}, got {show(got)}", [key, got])

    return judge


def tell_make(id: str, **options: Any) -> str:
    given = "".join(f", {key}={value!r}" for key, value in options.items())
    return f"register_worlds(), and then gym.make({id!r}{given})"


def made(goal: str, windy: bool, **options: Any) -> Case:
    expected = {"goal": goal, "wind": windy, "limit": 1000, **options}
    return case(id=f"PuddleWorld{goal}-v0", **options, expected=expected)


THREE = [made("A", True), made("B", True), made("C", False)]

WORLD_REGISTER = Question(
    "world_register",
    "Register the world with Gymnasium",
    8,
    [
        Check(
            "variants",
            "Each name gives its own goal and wind",
            drivers.settings,
            setting("goal", "wind", "render_mode"),
            tell_make,
            [*THREE, made("C", True, wind=True), made("B", True, render_mode="ansi")],
            weight=3,
        ),
        Check(
            "time_limit",
            "Episodes are truncated after 1,000 steps",
            drivers.settings,
            setting("limit"),
            tell_make,
            THREE,
            weight=2,
        ),
        Check(
            "check_env",
            "The world passes Gymnasium's check_env",
            drivers.conformance,
            conforms,
            lambda **inputs: f"{tell_make(**inputs)}, and check_env on its `unwrapped`",
            [case(id="PuddleWorldA-v0"), case(id="PuddleWorldC-v0", render_mode="ansi")],
            weight=3,
            needs=["world_reset", "world_step", "world_render"],
        ),
    ],
)
