"""The checks that the TD methods share: `next_value` alone, one update, and the long run."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from rlgrade.checks import (
    Observed,
    Question,
    Sample,
    Size,
    draw,
    example,
    experience,
    overruled,
    summed_up,
    unchanged,
)
from rlgrade.checks.experience import Model, Step, step

from .agents import ACTIONS, ANY_ACTIONS, CLEAR_BEST, STATES, STEPS, agent_with

TABLE = [[5, 1, 0], [3, 7, -1]]
NEEDS = ["td_update", "step_size"]


def add_checks(
    question: Question, method: str, title: str, worth: float, needs: Sequence[str] = NEEDS
) -> None:
    """`worth` is what `next_value` makes of the handout's example."""
    question.check(
        "next_value",
        title,
        example(Q=TABLE, next_state=1, next_action=0, epsilon=0.3, expected=[(worth, 1)]),
        weight=3,
        magnitudes=CLEAR_BEST,
        method=method,
    )(next_value)
    worked = partial(example, Q=TABLE, alpha=0.25, gamma=0.8, epsilon=0.3)
    question.check(
        "update",
        f"`update` makes one step of {question.title}",
        worked(steps=[step(0, 1, 2, 1, 0)], expected={(0, 1): 1.25 + 0.2 * worth}),
        needs=needs,
        magnitudes=CLEAR_BEST,
        count=6,
        method=method,
    )(updates)


def kind_of(lab: Any, method: str, n_actions: int) -> type:
    """SARSA's `act` takes the actions in turn, so that asking it shows whatever their own does."""
    if method != "Sarsa":
        return getattr(lab, method)
    turns = cycle(range(n_actions))
    return type(method, (lab.Sarsa,), {"act": lambda *args, **kwargs: next(turns)})


def next_value(
    lab: Any,
    method: str,
    seed: int,
    Q: np.ndarray = draw.values(STATES, ANY_ACTIONS),
    next_state: int = draw.index(STATES),
    next_action: int = draw.index(ANY_ACTIONS),
    epsilon: float = draw.between(0.05, 0.9, 0.0, 1.0),
    used: bool = draw.sometimes(),
    probs: Any = draw.answers(
        "epsilon_greedy_probs", lambda Q, next_state, epsilon, **_: [(Q[next_state], epsilon)]
    ),
) -> Observed:
    def ask(agent: Any) -> Any:
        return agent.next_value(next_state, next_action)

    kind = kind_of(lab, method, Q.shape[1])
    agent = agent_with(kind, Q, ask if used else None, gamma=0.9, epsilon=epsilon, seed=seed)
    with unchanged("next_value", Q=agent.Q), overruled(lab, "epsilon_greedy_probs", probs):
        # Several times, since a value that is sampled may be right by luck.
        yield "next_value", Sample(lambda: ask(agent), 10, shares=False)


def updates(
    lab: Any,
    method: str,
    seed: int,
    Q: np.ndarray = draw.values(STATES, ACTIONS),
    steps: list[Step] = experience.steps(STATES, ACTIONS, STEPS, list(experience.ENDS)),
    alpha: float = draw.between(0.1, 0.45),
    gamma: float = draw.discount(),
    epsilon: float = draw.between(0.05, 0.9),
) -> Observed:
    kind = kind_of(lab, method, Q.shape[1])
    agent = agent_with(kind, Q, alpha=alpha, gamma=gamma, epsilon=epsilon, seed=seed)
    for one in steps:
        agent.update(*one)
        yield "Q", agent.Q


#              a0: +1            a1: -1            a1: +5
#     (end) <--------- [ 1 ] ------------> [ 2 ] ---------> (end)
#                            <------------
#                                a0: -2
LOOP = [
    [[(1.0, 0, 0, True)], [(1.0, 0, 0, True)]],
    [[(1.0, 0, 1, True)], [(1.0, 2, -1, False)]],
    [[(1.0, 1, -2, False)], [(1.0, 0, 5, True)]],
]
Q_STAR = [[0, 0], [1, 3], [0.4, 5]]


def add_fixed_point(
    question: Question, method: str, title: str, settled: Any, needs: Sequence[str] = NEEDS
) -> None:
    """`settled` is the table for LOOP, with gamma = 0.8 and epsilon = 0.2."""
    question.check(
        "fixed_point",
        f"On a tiny MDP, {title}",
        example(P=LOOP, expected=settled),
        needs=needs,
        count=1,
        hidden=1,
        tolerance=1e-3,
        method=method,
    )(settles)


def settles(
    lab: Any, method: str, seed: int, P: Model = experience.models(Size(3, 4), Size(2, 3))
) -> Observed:
    """The next actions are those of a fixed policy, which in LOOP goes round for ever."""
    agent = getattr(lab, method)(len(P), len(P[0]), alpha=0.6, gamma=0.8, epsilon=0.2, seed=seed)
    steps = [
        (state, action, reward, next_state, next_state % 2, terminated, False)
        for state in range(1, len(P))
        for action, [(_, next_state, reward, terminated)] in P[state].items()
    ]
    double = method == "DoubleQLearning"
    rounds = 250 if double else 80
    with summed_up(f"agent.update gets these steps, {rounds} times over:", steps):
        for one in steps * rounds:
            agent.update(*one)
    if double:
        yield "Q2", agent.Q2
    yield "Q", agent.Q
