"""Builds the student's agents for a scenario, using only the names that the handout gives."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Sample, Size, beforehand, draw, note, summed_up, unchanged
from rlgrade.checks.plans import MAGNITUDES, Magnitude

ARMS, ANY_ARMS = Size(2, 12), Size(1, 300)  # an arm's number may not fit in a byte
SMALLEST = Magnitude("too small for `np.isclose`", -9, 9, 1e-9)
ANY_MAGNITUDE = [*MAGNITUDES, SMALLEST]
SHOWN = 9  # the agent is read after each of this many updates, and after the last
Pulls = list[tuple[int, float]]
SOFTMAX = draw.answers("softmax", lambda H, **_: [[np.array(H, float)]])


@draw.generator
def pulls(drawing: draw.Draw, arms: Size, steps: Size, reward: Any = draw.rewards()) -> Pulls:
    """(action, reward) pairs. One arm gets most of them, as it does from an agent that learns."""
    favourite = drawing(draw.index(arms))
    action = draw.any_of(favourite, favourite, draw.index(arms))
    history = [(drawing(action), drawing(reward)) for _ in range(drawing(steps))]
    if drawing.special("the int 0 comes first"):
        history[0] = (history[0][0], 0)
    if drawing.special("NumPy's integers"):
        history = [(np.int64(arm), np.int64(r)) for arm, r in history]
    return history


@draw.generator
def preferences(drawing: draw.Draw, arms: Size) -> np.ndarray:
    """Close enough together for every arm to have a fair chance."""
    if drawing.plan.magnitude is SMALLEST:  # any other preference would round the step away
        return np.zeros(drawing(arms))
    offset = 1000 if drawing.special("large preferences") else 0
    return offset + np.array([drawing.rng.randint(-8, 8) / 8 for _ in range(drawing(arms))])


def new_agent(kind: Any, k: int, seed: int, used: bool = False, **settings: Any) -> Any:
    """If `used`, another agent learns beside it, which must make no difference."""
    agent = kind(k, seed=seed, **settings)
    if used:
        with beforehand("another agent learns something else"):
            kind(k, **settings).update(k - 1, 1.0)
    return agent


def fill(agent: Any, **arrays: Any) -> None:
    """Write in place, since the agent may hold other references to an array."""
    for name, array in arrays.items():
        note(f"agent.{name} is set to", array)
        getattr(agent, name)[:] = np.asarray(array).tolist()


def act_before(agent: Any, **arrays: Any) -> None:
    """Act on other values, with no feedback. Nothing of that may be remembered."""
    with beforehand("it acts twice beforehand"):
        fill(agent, **{name: np.roll(array, 1) for name, array in arrays.items()})
        agent.act()
        agent.act()


def choices(agent: Any, draws: int, used: bool, **arrays: Any) -> Observed:
    """What `act` chooses with these arrays. If `used`, it has acted on other values before."""
    if used:
        act_before(agent, **arrays)
    fill(agent, **arrays)
    with unchanged("act", **{name: getattr(agent, name) for name in arrays}):
        yield "the action", Sample(lambda: agent.act(), draws)


def run_updates(update: Callable[..., Any], history: list[Any]) -> Iterator[Any]:
    """Make each update, and yield its arguments whenever the agent should be read."""
    for step in history[:SHOWN]:
        update(*step)
        yield step
    if rest := history[SHOWN:]:
        with summed_up(f"{len(rest):,} more updates, the last with", rest[-1]):
            for step in rest:
                update(*step)
        yield rest[-1]
