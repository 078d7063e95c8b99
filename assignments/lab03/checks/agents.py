"""Builds the student's agents for a scenario, touching only what the handout fixes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from rlgrade.checks import Size, draw, note, summed_up
from rlgrade.checks.history import others
from rlgrade.checks.loops import Recorder

STATES, ACTIONS, STEPS = Size(2, 9), Size(2, 9), Size(2, 4)
ANY_ACTIONS = Size(1, 200)
# The handout lets `np.isclose` decide a tie, so values that are that close have no best.
CLEAR_BEST = draw.without(draw.FAR, draw.CLOSE)
NO_TIES = draw.without(draw.FAR, draw.CLOSE, draw.TIES)


def schedule(alpha: Any) -> Any:
    """A number as it is, and (c, d) as the function c / (n + d)."""
    if not isinstance(alpha, tuple):
        return alpha

    def rate(n: int) -> float:
        return alpha[0] / (n + alpha[1])

    rate.__name__ = f"lambda n: {alpha[0]} / (n + {alpha[1]})"
    return rate


def concrete(kind: type, **methods: Any) -> type:
    """A subclass with these methods. `Agent` itself may be abstract, so it has a `next_value`."""
    return type(kind.__name__, (kind,), {"next_value": lambda *args, **kwargs: 0.0} | methods)


def agent_with(
    kind: type, Q: np.ndarray, before: Callable[[Any], Any] | None = None, **settings: Any
) -> Any:
    """A new agent with this table. `before(agent)` runs first, on other values and settings."""
    agent = kind(*Q.shape, **settings)
    if before:
        with summed_up("it is used with other values, and another epsilon"), suppress(Exception):
            agent.epsilon = 0.9
            for table in others(Q):
                fill(agent, Q=table)
                before(agent)
                agent.epsilon = settings.get("epsilon", 0.1)
        agent.epsilon = settings.get("epsilon", 0.1)
    fill(agent, Q=Q)
    return agent


def fill(agent: Any, **tables: np.ndarray) -> None:
    """Write in place, since the agent may hold other references to a table. Else replace it."""
    for name, table in tables.items():
        note(f"agent.{name} is set to", table)
        if isinstance(held := getattr(agent, name), np.ndarray) and held.shape == table.shape:
            held[...] = table
    for name, table in tables.items():
        if not np.array_equal(
            np.asarray(getattr(agent, name), np.float32), table.astype(np.float32)
        ):
            setattr(agent, name, table.copy())


class ScriptedAgent(Recorder):
    """Has all that the handout fixes, for a loop that reads it."""

    Q: np.ndarray

    def values(self, state: int) -> np.ndarray:
        return self.Q[state]


def scripted_agent(lab: Any, n_states: int, n_actions: int) -> Any:
    """One of the student's agents if possible, since their loop may call a helper of theirs."""
    settings = {"alpha": 0.25, "gamma": 0.9, "epsilon": 0.2}
    agent: Any = ScriptedAgent()
    # A broken Agent is no fault of the loop's.
    with summed_up("env and agent follow a script"), suppress(Exception):
        kind = type("Agent", (ScriptedAgent, concrete(lab.Agent)), {})
        agent = kind(n_states, n_actions, **settings)
    for name, value in {"Q": np.ones((n_states, n_actions)), **settings}.items():
        setattr(agent, name, value)
    return agent
