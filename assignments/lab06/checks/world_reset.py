"""The spaces, and how an episode starts."""

from typing import Any

from rlgrade.checks import Observed, Question, Sample, Wrong, draw, example
from rlgrade.checks import environment as probes
from rlgrade.checks.environment_judges import repeatable

from .worlds import CELLS, EACH_GOAL, GOALS, cell

world_reset = Question("world_reset", "Start an episode", 10)
NO_START = draw.one_of(None, {})


@world_reset.check(weight=2, count=3, hidden=1)
@example(goal="A", expected=[["Discrete", 144], ["Discrete", 4]])
def spaces(lab: Any, goal: str = EACH_GOAL) -> Observed:
    """There are 144 states and 4 actions"""
    yield "the two spaces", probes.spaces(lab.PuddleWorld(goal=goal))


@world_reset.check(weight=3, count=3, hidden=1, options=NO_START)
@example(goal="A", options=None, draws=1500, expected=[0.75, 0.25])
def starts(lab: Any, seed: int, options: Any, goal: str = EACH_GOAL, draws: int = 200) -> Observed:
    """An episode starts on one of the four S cells, uniformly"""
    env = lab.PuddleWorld(goal=goal)
    probes.reset(env, seed)
    yield "the first state", Sample(lambda: probes.reset(env, options=options), draws)
    # Taking the four cells in turn gives the right shares too.
    yield "two starts are equal", Sample(lambda: probes.reset(env) == probes.reset(env), 100)


@world_reset.check(weight=2, count=3, hidden=1, goal=EACH_GOAL, start=cell(range(1, 12)))
@example(goal="A", start=40, expected=[])
@example(goal="B", start=0, expected=[])
def chosen_start(lab: Any, seed: int, goal: str, start: int) -> Observed:
    """The option `start` chooses where an episode starts"""
    env = lab.PuddleWorld(goal=goal)
    if probes.reset(env, seed, {"start": start}) != start:
        raise Wrong(f"expected the episode to start in state {start}", "another start")
    yield "the first state", probes.reset(env, None, {"start": start})
    states = [state for state in CELLS[1:] if state != GOALS[goal]]
    yield "the starts missed", [s for s in states if probes.reset(env, None, {"start": s}) != s]


@world_reset.check(count=3, hidden=1, goal=EACH_GOAL, start=cell(range(1, 5)), options=NO_START)
def one_episode(lab: Any, seed: int, goal: str, start: int, options: Any) -> Observed:
    """A chosen start holds for one episode, and its dict can be used again"""
    env = lab.PuddleWorld(goal=goal)
    first = probes.reset(env, seed, {"start": start})
    if probes.reset(env, seed, {"start": start}, used=True) != first == start:
        raise Wrong(f"expected this episode to start in state {start} too", "start lost")
    yield "the old start is used again", probes.reset(env, options=options) == start


@world_reset.check("seed", weight=2, judge=repeatable, count=2, hidden=1, episodes=30)
@example(first_seed=0, start=None)
def reruns(
    lab: Any, episodes: int, first_seed: int = draw.seeds(), start: Any = draw.one_of(None, 60)
) -> Any:
    """A seed fixes the starts that follow it"""
    return probes.replays(lab.PuddleWorld, [], first_seed, episodes, start=start)
