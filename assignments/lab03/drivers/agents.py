"""Each method of the agents, called apart from the others as far as that can be done."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import cycle
from numbers import Integral
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.driving import replaced
from rlgrade.checks.loops import arguments
from rlgrade.checks.model import Wrong

from .tables import Alpha, Step, Table, build, concrete, fill, holds, require_unchanged, snapshot

RETURNS_ALPHA = "`step_size` returned the function `alpha` itself, not a number"


def actions(
    lab: ModuleType,
    Q: Table,
    state: int,
    epsilon: float,
    draws: int,
    seed: int,
    values: list[float] | None = None,
    first_epsilon: float | None = None,
) -> list[int]:
    """How often `act` gives each action. `values` overrides the method of that name."""
    kind = concrete(lab.Agent)
    if values is not None:
        kind = type("Agent", (kind,), {"values": lambda *args, **kwargs: np.array(values, float)})
    if first_epsilon is None:
        agent = build(kind, Q, epsilon=epsilon, seed=seed)
    else:
        agent = build(kind, np.negative(Q).tolist(), epsilon=first_epsilon, seed=seed)
        tally(agent, state, len(Q[0]), 20)
        agent.epsilon = epsilon
        fill(agent, Q=Q)
    counts = tally(agent, state, len(Q[0]), draws)
    require_unchanged(agent.Q, Q, "act")
    if agent.epsilon != epsilon:
        raise Wrong(f"`act` changed self.epsilon to {agent.epsilon!r}", "epsilon changed")
    return counts


def tally(agent: Any, state: int, n_actions: int, draws: int) -> list[int]:
    counts = [0] * n_actions
    for _ in range(draws):
        action = agent.act(state)
        if isinstance(action, np.ndarray) and action.ndim == 0:
            action = action.item()
        if not (isinstance(action, Integral) and 0 <= int(action) < n_actions):
            raise Wrong(f"`act` should return an int from 0 to {n_actions - 1}, not {action!r}")
        counts[int(action)] += 1
    return counts


def step_sizes(lab: ModuleType, alpha: Alpha, pairs: list[list[int]], seed: int) -> list[Any]:
    states, actions = (max(column) + 2 for column in zip(*pairs, strict=True))
    agent = build(concrete(lab.Agent), np.zeros((states, actions)).tolist(), alpha, seed=seed)
    rates = [agent.step_size(*pair) for pair in pairs]
    if any(map(callable, rates)):
        raise Wrong(RETURNS_ALPHA, "function")
    return rates


def feed(agent: Any, steps: list[Step]) -> list[np.ndarray]:
    """The table after each call of `update`."""
    tables = []
    for step in steps:
        agent.update(*step)
        tables.append(snapshot(agent.Q))
    return tables


def learner_class(lab: ModuleType, agent: str, Q: Table) -> type:
    """SARSA's `act` takes the actions in turn, so that asking it shows whatever their own does."""
    if agent != "Sarsa":
        return getattr(lab, agent)
    turns = cycle(range(len(Q[0])))
    return type(agent, (lab.Sarsa,), {"act": lambda *args, **kwargs: next(turns)})


def updates(
    lab: ModuleType,
    agent: str,
    Q: Table,
    steps: list[Step],
    seed: int,
    other: Step | None = None,
    **settings: Any,
) -> Any:
    """`other` is a step for a second agent, which must not reach the first."""
    kind = learner_class(lab, agent, Q)
    learner = build(kind, Q, seed=seed, **settings)
    if other is not None:
        build(kind, Q, seed=seed + 1, **settings).update(*other)
    return feed(learner, steps)


def td_updates(
    lab: ModuleType,
    worth: float | list[float],
    alpha: Alpha,
    steps: list[Step],
    seed: int,
    **settings: Any,
) -> list[np.ndarray]:
    """`Agent.update`, in a subclass whose `next_value` is `worth`: one, or one for each step."""

    def next_value(self: Any, *args: Any, **kwargs: Any) -> float:
        pair = arguments(["next_state", "next_action"], args, kwargs)
        if not step[5] and pair != step[3:5]:
            raise Wrong(f"expected next_value{tuple(step[3:5])}, got next_value{tuple(pair)}", pair)
        if not step[5] and not np.array_equal(self.Q[pair[0]], before[pair[0]]):
            raise Wrong("`update` changed Q before it asked for `next_value`", "written early")
        return worth[len(tables)] if isinstance(worth, list) else worth

    def step_size(self: Any, *args: Any, **kwargs: Any) -> Any:
        asked.append(pair := arguments(["state", "action"], args, kwargs))
        if pair != step[:2]:
            raise Wrong(f"expected step_size{tuple(step[:2])}, got step_size{tuple(pair)}")
        if not isinstance(alpha, list):
            return alpha  # the student's own is not needed, so a fault in it costs nothing here
        if len(asked) > 1:
            raise Wrong("one update called `step_size` more than once", "twice")
        rates.append(rate := lab.Agent.step_size(self, *args, **kwargs))
        return 0.0 if callable(rate) else rate  # reported once the update is over

    kind = type("Agent", (lab.Agent,), {"next_value": next_value, "step_size": step_size})
    agent = build(kind, alpha=alpha, seed=seed, **settings)
    tables: list[np.ndarray] = []
    rates: list[Any] = []
    for step in steps:
        asked: list[list[Any]] = []
        before = snapshot(agent.Q)
        try:
            tables += feed(agent, [step])
        except TypeError as error:
            if asked or "'function'" not in str(error):
                raise
            raise Wrong("`update` treats the function `alpha` as a number", "function") from error
    if any(map(callable, rates)):
        raise Wrong(RETURNS_ALPHA)
    return tables


def next_value(
    lab: ModuleType,
    agent: str,
    Q: Table,
    pair: list[int],
    epsilon: float,
    seed: int,
    first_epsilon: float | None = None,
    probs: list[float] | None = None,
) -> Any:
    """`probs` is what `epsilon_greedy_probs` should say of the next state, if it is asked."""
    start = epsilon if first_epsilon is None else first_epsilon
    learner = build(learner_class(lab, agent, Q), Q, gamma=0.9, epsilon=start, seed=seed)
    with mended(lab, Q[pair[0]], epsilon, probs):
        if first_epsilon is not None:
            with suppress(Exception):  # it may run `epsilon_greedy_probs` unmended
                learner.next_value(*pair)
            learner.epsilon = epsilon
        # Asked several times, since a value that is sampled may be right by luck.
        results = [learner.next_value(*pair) for _ in range(30)]
    require_unchanged(learner.Q, Q, "next_value")
    if len(set(map(repr, results))) > 1:
        raise Wrong("the same call gave different values at different times", "random")
    return results[0]


def mended(
    lab: ModuleType, row: Sequence[float], epsilon: float, probs: list[float] | None
) -> AbstractContextManager[None]:
    """Puts the student's `epsilon_greedy_probs` right on one row, should it be wrong there."""
    own = getattr(lab, "epsilon_greedy_probs", None)
    if own is None or probs is None:
        return nullcontext()

    def stand_in(*args: Any, **kwargs: Any) -> Any:
        q, rate = arguments(["q", "epsilon"], args, kwargs)
        if rate != epsilon or not holds(q, row):
            return own(*args, **kwargs)
        with suppress(Exception):
            result = own(*args, **kwargs)
            if np.allclose(result, probs):
                return result
        return np.array(probs)

    return replaced(lab, "epsilon_greedy_probs", stand_in)


def settle(
    lab: ModuleType,
    agent: str,
    shape: list[int],
    steps: list[Step],
    rounds: int,
    seed: int,
    **settings: Any,
) -> Any:
    """A new agent's table, or tables, after it has been fed the same steps over and over."""
    learner = getattr(lab, agent)(*shape, seed=seed, **settings)
    for step in steps * rounds:
        learner.update(*step)
    return [learner.Q, learner.Q2] if agent == "DoubleQLearning" else learner.Q
