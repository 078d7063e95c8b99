"""Builds the student's agents for a scenario, touching only what the handout fixes."""

from typing import Any

import numpy as np

from rlgrade.checks import Size, beforehand, draw, fill
from rlgrade.checks.history import others
from rlgrade.checks.loops import Recorder

AGENTS = {"sarsa": "Sarsa", "expected_sarsa": "ExpectedSarsa", "q_learning": "QLearning"}
AGENTS |= {"double_q": "DoubleQLearning", "monte_carlo": "MonteCarlo"}
UPDATE = ["td_update", "step_size"]  # the questions whose code `Agent.update` runs
STATES, ACTIONS, ANY_ACTIONS, STEPS = Size(2, 9), Size(2, 9), Size(1, 200), Size(2, 4)
# The handout lets `np.isclose` decide a tie, so values that are that close have no best.
CLEAR_BEST = draw.without(draw.FAR, draw.CLOSE)
NO_TIES = draw.without(draw.FAR, draw.CLOSE, draw.TIES)


def schedule(alpha: Any) -> Any:
    """A number as it is, and (c, d) as the function c / (n + d)."""

    def rate(n: int) -> float:
        return alpha[0] / (n + alpha[1])

    if not isinstance(alpha, tuple):
        return alpha
    rate.__name__ = f"lambda n: {alpha[0]} / (n + {alpha[1]})"
    return rate


def concrete(kind: type, **methods: Any) -> type:
    """A subclass with these methods. `Agent` itself may be abstract, so it has a `next_value`."""
    return type(kind.__name__, (kind,), {"next_value": lambda *args, **kwargs: 0.0} | methods)


def agent_with(kind: type, Q: np.ndarray, before: Any = None, **settings: Any) -> Any:
    """A new agent with this table. `before(agent)` runs first, on other values and settings."""
    agent = kind(*Q.shape, **settings)
    if before:
        with beforehand("it is used with other values, and another epsilon"):
            for table, epsilon in zip(others(Q), [0.9, settings["epsilon"]], strict=True):
                agent.epsilon = epsilon
                fill(agent, Q=table)
                before(agent)
        agent.epsilon = settings["epsilon"]
    fill(agent, Q=Q)
    return agent


def scripted_agent(lab: Any, n_states: int, n_actions: int) -> Any:
    """One of the student's agents if possible, since their loop may call a helper of theirs."""
    settings: Any = {"alpha": 0.25, "gamma": 0.9, "epsilon": 0.2}
    agent: Any = Recorder()
    with beforehand("env and agent follow a script"):  # a broken Agent is no fault of the loop's
        agent = type("Agent", (Recorder, concrete(lab.Agent)), {})(n_states, n_actions, **settings)
    settings |= {"Q": np.ones((n_states, n_actions)), "values": lambda state: agent.Q[state]}
    for name, value in settings.items():
        setattr(agent, name, value)
    return agent
