"""The world as text."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Wrong, draw, example, summed_up
from rlgrade.checks import environment as probes
from rlgrade.checks.data import plain
from rlgrade.checks.reading import show

from .worlds import ACTIONS, EACH_GOAL, GOALS, INNER, cell, placed

world_render = Question("world_render", "Draw the world", 6)
check = partial(world_render.check, count=3, hidden=1, goal=EACH_GOAL)


def lines(env: probes.Placed) -> list[str]:
    text = env.world.render()
    if not isinstance(text, str):
        raise Wrong(f"`render` should return a string, not {show(plain(text))}", [text is None])
    return text.strip("\r\n").splitlines()


@check("map", weight=2, needs=["world_reset"], starts=draw.lists(cell(), 3))
@example(goal="B", starts=[60], expected={2: "...111111G..", 5: "@..123221...", 6: "S..123211..."})
@example(goal="A", starts=[0, GOALS["B"], GOALS["C"], 143])
def drawings(lab: Any, seed: int, goal: str, starts: list[int]) -> Observed:
    """The drawing shows the map, the goal and the agent"""
    env = placed(lab, goal, False, render_mode="ansi")
    for start in starts:
        probes.reset(env, seed, {"start": start})
        yield "lines", lines(env)


@check(needs=["world_reset", "world_step"], goal="C", start=cell(INNER, INNER))
@example(start=GOALS["C"] - 1, expected={6: "S..1232@1..."})
def moving(lab: Any, seed: int, goal: str, start: int) -> Observed:
    """The drawing follows the agent, onto the goal too"""
    env = placed(lab, goal, False, render_mode="ansi")
    with summed_up(f"the agent steps from state {start} to state {start + 1}"):
        for k, action in enumerate([*ACTIONS] * 50):  # so a fault in the moves costs nothing here
            probes.reset(env, seed + k, {"start": start})
            env.world.render()
            if probes.step(env, action)[0] == start + 1:
                break
        else:
            raise Wrong("no step went one cell east. Fix `step` first.")
    yield "lines", lines(env)
