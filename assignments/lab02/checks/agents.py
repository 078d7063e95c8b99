"""Builds the student's agents for a scenario, touching only what the handout fixes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Sample, Size, draw, note, summed_up, unchanged

ARMS, ANY_ARMS = Size(2, 12), Size(1, 200)
SHOWN = 9  # a longer run of updates is looked at after this many, and at its end
Pulls = list[tuple[int, float]]
SOFTMAX = draw.answers("softmax", lambda H, **_: [[np.array(H, float)]])


@draw.generator
def pulls(drawing: draw.Draw, arms: Size, steps: Size, reward: Any = draw.rewards()) -> Pulls:
    """(action, reward) pairs. One arm gets most of them, as it does from an agent that learns."""
    favourite = drawing(draw.index(arms))
    action = draw.any_of(favourite, favourite, draw.index(arms))
    return [(drawing(action), drawing(reward)) for _ in range(drawing(steps))]


@draw.generator
def preferences(drawing: draw.Draw, arms: Size) -> np.ndarray:
    """Close enough together for every arm to have a fair chance."""
    offset = 1000 if drawing.special("large preferences") else 0
    return offset + np.array([drawing.rng.randint(-8, 8) / 8 for _ in range(drawing(arms))])


def new_agent(kind: Any, k: int, seed: int, used: bool = False, **settings: Any) -> Any:
    """If `used`, another agent learns beside it, which must make no difference."""
    agent = kind(k, seed=seed, **settings)
    if used:
        with summed_up("another agent learns something else"), suppress(Exception):
            kind(k, **settings).update(k - 1, 1.0)
    return agent


def fill(agent: Any, **arrays: Any) -> None:
    """Write in place, since the agent may hold other references to an array."""
    for name, array in arrays.items():
        note(f"agent.{name} is set to", array)
        getattr(agent, name)[:] = np.asarray(array).tolist()


def choices(agent: Any, draws: int, used: bool, **arrays: Any) -> Observed:
    """What `act` chooses with these arrays. If `used`, it has acted on other values before."""
    if used:
        with summed_up("it acts with other values"), suppress(Exception):
            fill(agent, **{name: np.roll(array, 1) for name, array in arrays.items()})
            agent.act()
    fill(agent, **arrays)
    with unchanged("act", **{name: getattr(agent, name) for name in arrays}):
        yield "the action", Sample(lambda: agent.act(), draws)


def stepping(update: Callable[..., Any], history: list[Any]) -> Iterator[Any]:
    """Make each update, and pause with its arguments whenever the agent is to be looked at."""
    for step in history[:SHOWN]:
        update(*step)
        yield step
    if rest := history[SHOWN:]:
        with summed_up(f"{len(rest):,} more updates, the last with", rest[-1]):
            for step in rest:
                update(*step)
        yield rest[-1]
