"""The epsilon-greedy policy: its probabilities exactly, and its draws by their frequencies."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import (
    Observed,
    Question,
    Sample,
    Size,
    Wrong,
    call,
    draw,
    example,
    note,
    unchanged,
)

from .agents import ACTIONS, ANY_ACTIONS, NO_TIES, agent_with, concrete

epsilon_greedy = Question("epsilon_greedy", "Act epsilon-greedily", 8)
TIES = [draw.TIES]
probs_check = partial(epsilon_greedy.check, weight=2, scale=1)


@probs_check(
    "probs", "All actions share epsilon, and the best one gets the rest", magnitudes=NO_TIES
)
@example(q=[2, 5, -1], epsilon=0.3, expected=[0.1, 0.8, 0.1])
@probs_check(
    "probs_ties",
    "Actions that tie for the best value share the greedy probability",
    magnitudes=TIES,
)
@example(q=[0, 0], epsilon=0.0, expected=[0.5, 0.5])
@example(q=[4, -2, 4], epsilon=0.3, expected=[0.45, 0.1, 0.45])
def probabilities(
    lab: Any,
    q: np.ndarray = draw.values(ANY_ACTIONS, integers=True),
    epsilon: float = draw.between(0.05, 0.95, 0.0, 1.0),
    used: bool = draw.sometimes(),
) -> Observed:
    yield "the probabilities", call(lab.epsilon_greedy_probs, q, epsilon, used=used)


def act_check(id: str, title: str, actions: Size = ACTIONS, **options: Any) -> Any:
    return epsilon_greedy.check(id, title, q=draw.values(actions), **options)


@act_check(
    "act",
    "`act` explores with probability epsilon, among all actions",
    actions=Size(1, 12),
    weight=2,
    magnitudes=NO_TIES,
    count=11,
    hidden=2,
    epsilon=draw.one_of(0.0, 0.0, draw.between(0.2, 0.8, 0.002)),
    # Without exploring, few draws are needed to find the best action.
    draws=draw.derived(lambda epsilon, **_: 20 if not epsilon else 1200 if epsilon > 0.1 else 7000),
)
@example(q=[1, 4, 2], epsilon=1.0, draws=600, expected=[1 / 3, 1 / 3, 1 / 3])
@example(q=[5, 1, 2], epsilon=0.3, draws=2000, expected=[0.8, 0.1, 0.1])
@act_check(
    "act_ties", "`act` breaks ties at random", weight=0.5, magnitudes=TIES, count=3, hidden=1
)
@example(q=[0, 0, 0], expected=[1 / 3, 1 / 3, 1 / 3])
@example(q=[1, 1, 0], expected=[0.5, 0.5, 0])
@act_check(
    "act_both",
    "`act` is fair to tied actions while it also explores",
    weight=0.5,
    magnitudes=TIES,
    count=0,
    hidden=1,
    epsilon=0.45,
    draws=1000,
)
@example(q=[4, -2, 4], epsilon=0.5, draws=2500, expected=[5 / 12, 1 / 6, 5 / 12])
@act_check(
    "act_reads",
    "`act` reads `values` and `epsilon` afresh each time",
    magnitudes=NO_TIES,
    count=4,
    draws=60,
    history=draw.one_of("overridden", "used"),
)
def acts(
    lab: Any, q: np.ndarray, seed: int, epsilon: float = 0.0, draws: int = 400, history: str = ""
) -> Observed:
    Q = np.array([-q, q, -q])  # the rows around state 1 would lead to other actions
    kind = concrete(lab.Agent)
    if history == "overridden":
        note("in a subclass whose values(1) is", q)
        Q, kind = -Q, concrete(lab.Agent, values=lambda *args, **kwargs: q.copy())
    before = (lambda agent: agent.act(1)) if history == "used" else None
    agent = agent_with(kind, Q, before, epsilon=epsilon, seed=seed)
    with unchanged("act", Q=agent.Q):
        yield "the action", Sample(lambda: agent.act(1), draws)
    if agent.epsilon != epsilon:
        raise Wrong("`act` changed self.epsilon", "epsilon changed")
