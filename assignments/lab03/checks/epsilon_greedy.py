"""The epsilon-greedy policy: its probabilities exactly, and its draws by their frequencies."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Sample, Size, Wrong, draw, example, note
from rlgrade.checks.history import call, unchanged

from .agents import ACTIONS, ANY_ACTIONS, NO_TIES, agent_with, concrete

epsilon_greedy = Question("epsilon_greedy", "Act epsilon-greedily", 8)
untied = partial(epsilon_greedy.check, weight=2, magnitudes=NO_TIES, scale=1, seconds=1)
tied = partial(untied, magnitudes=[draw.TIES])


@untied("probs", "All actions share epsilon, and the best one gets the rest")
@example(q=[2, 5, -1], epsilon=0.3, expected=[0.1, 0.8, 0.1])
@tied("probs_ties", "Actions that tie for the best value share the greedy probability")
@example(q=[0, 0], epsilon=0.0, expected=[0.5, 0.5])
@example(q=[4, -2, 4], epsilon=0.3, expected=[0.45, 0.1, 0.45])
def probabilities(
    lab: Any,
    q: np.ndarray = draw.values(ANY_ACTIONS, integers=True),
    epsilon: float = draw.between(0.05, 0.95, 0.0, 1.0),
    used: bool = draw.sometimes(),
) -> Observed:
    yield "the probabilities", call(lab.epsilon_greedy_probs, q, epsilon, used=used)


exploring = partial(
    untied,
    q=draw.values(Size(1, 12)),
    epsilon=draw.one_of(0.0, 0.0, draw.between(0.2, 0.8, 0.002)),
    # Without exploring, few draws are needed to find the best action.
    draws=draw.derived(lambda epsilon, **_: 20 if not epsilon else 1200 if epsilon > 0.1 else 7000),
    seconds=2,
)
ties = partial(tied, weight=0.5, hidden=1, q=draw.values(ACTIONS))
reading = partial(untied, q=draw.values(ACTIONS), history=draw.one_of("overridden", "used"))


@exploring("act", "`act` explores with probability epsilon, among all actions", count=11, hidden=2)
@example(q=[1, 4, 2], epsilon=1.0, draws=600, expected=[1 / 3, 1 / 3, 1 / 3])
@example(q=[5, 1, 2], epsilon=0.3, draws=2000, expected=[0.8, 0.1, 0.1])
@ties("act_ties", "`act` breaks ties at random", count=3)
@example(q=[0, 0, 0], expected=[1 / 3, 1 / 3, 1 / 3])
@example(q=[1, 1, 0], expected=[0.5, 0.5, 0])
@ties("act_both", "`act` is fair to ties while it also explores", count=0, epsilon=0.45, draws=1000)
@example(q=[4, -2, 4], epsilon=0.5, draws=2500, expected=[5 / 12, 1 / 6, 5 / 12])
@reading("act_reads", "`act` reads `values` and `epsilon` each time", weight=1, count=4, draws=60)
def acts(
    lab: Any, q: np.ndarray, seed: int, epsilon: float = 0.0, draws: int = 400, history: str = ""
) -> Observed:
    Q, kind = np.array([-q, q, -q]), concrete(lab.Agent)  # other rows would lead to other actions
    if history == "overridden":
        note("in a subclass whose values(1) is", q)
        Q, kind = -Q, concrete(lab.Agent, values=lambda *args, **kwargs: q.copy())
    before = (lambda agent: agent.act(1)) if history == "used" else None
    agent = agent_with(kind, Q, before, epsilon=epsilon, seed=seed)
    with unchanged("act", Q=agent.Q):
        yield "the action", Sample(lambda: agent.act(1), draws)
    if agent.epsilon != epsilon:
        raise Wrong("`act` changed self.epsilon", "epsilon changed")
