"""The epsilon-greedy agent: its start exactly, and its choices by their frequencies."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Wrong, draw, example, note

from .agents import ANY_ARMS, ARMS, choices, new_agent

epsilon_greedy = Question("epsilon_greedy", "Act epsilon-greedily, from any start", 10)
# The handout lets `np.isclose` decide a tie, so values that are that close have no best.
NO_TIES = draw.without(draw.FAR, draw.CLOSE, draw.TIES)


@epsilon_greedy.check(weight=2, count=8)
@example(k=3, initial=5, expected=[4.75, 5, 5])
def start(
    lab: Any, seed: int, k: int = draw.count(ANY_ARMS), initial: float = draw.values()
) -> Observed:
    """Every estimate starts at `initial`, and can hold a fraction"""
    agent = lab.EpsilonGreedy(k, initial=initial, alpha=0.1 if k % 2 else None, seed=seed)
    yield "Q", agent.Q
    yield "N", agent.N
    agent.Q[0] = 4.75
    note("agent.Q[0] is set to 4.75")
    yield "Q", agent.Q


@epsilon_greedy.check(
    "greedy",
    "With epsilon = 0, `act` takes the best arm",
    weight=2,
    magnitudes=NO_TIES,
    Q=draw.values(ANY_ARMS),
    draws=20,
)
@example(Q=[1, 4, 2], draws=800, expected=[0, 1, 0])
@epsilon_greedy.check(
    "explores",
    "`act` explores with probability epsilon, among all arms",
    weight=4,
    magnitudes=NO_TIES,
    count=2,
    hidden=1,
    epsilon=draw.between(0.2, 0.8),
)
@example(Q=[1, 4, 2], epsilon=1.0, draws=600, expected=[1 / 3, 1 / 3, 1 / 3])
@example(Q=[5, 1], epsilon=0.4, draws=3000, expected=[0.8, 0.2])
@example(Q=[1, 4, 2], epsilon=0.09, expected=[0.03, 0.94, 0.03])
@example(Q=[1, 4, 2, 0], epsilon=0.008, draws=4500, expected=[0.002, 0.994, 0.002, 0.002])
@example(Q=[3], epsilon=0.6, draws=30, expected=[1])
@epsilon_greedy.check(
    "ties", "`act` breaks ties at random", weight=2, magnitudes=[draw.TIES], count=3, hidden=1
)
@example(Q=[0, 0, 0], draws=400, expected=[1 / 3, 1 / 3, 1 / 3])
@example(Q=[1, 1, 0], draws=400, expected=[0.5, 0.5, 0])
@example(Q=[4, -2, 4], epsilon=0.6, expected=[0.4, 0.2, 0.4])
@example(Q=[-1] + [-2] * 298 + [-1], draws=100, expected=[(0, 0.5), (299, 0.5)])
def acts(
    lab: Any,
    seed: int,
    Q: np.ndarray = draw.values(ARMS),
    used: bool = draw.sometimes(),
    epsilon: float = 0.0,
    draws: int = 1000,
) -> Observed:
    agent = new_agent(lab.EpsilonGreedy, len(Q), seed, epsilon=epsilon)
    yield from choices(agent, draws, used, Q=Q, N=np.arange(len(Q)) * 40)
    if agent.epsilon != epsilon:
        raise Wrong("`act` changed self.epsilon", "epsilon changed")
