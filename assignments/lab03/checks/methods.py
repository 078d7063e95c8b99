"""The checks that the TD methods share: `next_value` alone, one update, and the long run."""

from functools import partial
from itertools import cycle
from typing import Any

from rlgrade.checks import Observed, Question, Sample, Size, draw, example, overruled, summed_up
from rlgrade.checks.experience import ENDS, Model, Step, end, go, models, step, steps
from rlgrade.checks.history import unchanged

from .agents import ACTIONS, AGENTS, ANY_ACTIONS, CLEAR_BEST, STATES, STEPS, UPDATE, agent_with

#              a0: +1            a1: -1            a1: +5
#     (end) <--------- [ 1 ] ------------> [ 2 ] ---------> (end)
#                            <------------
#                                a0: -2
LOOP = [[end(0, 0), end(0, 0)], [end(0, 1), go(2, -1)], [go(1, -2), end(0, 5)]]
Q_STAR = [[0, 0], [1, 3], [0.4, 5]]


def add_checks(question: Question, title: str, worth: float, needs: list[str] = UPDATE) -> None:
    """`worth` is what `next_value` makes of the handout's example."""
    check = partial(question.check, magnitudes=CLEAR_BEST, seconds=1, method=AGENTS[question.id])
    worked = partial(example, Q=[[5, 1, 0], [3, 7, -1]], epsilon=0.3)
    first = worked(next_state=1, next_action=0, expected=[(worth, 1)])
    check("next_value", title, first, weight=3)(next_value)
    moved = {(0, 1): 1.25 + 0.2 * worth}
    first = worked(steps=[step(0, 1, 2, 1, 0)], alpha=0.25, gamma=0.8, expected=moved)
    title = f"`update` makes one step of {question.title}"
    check("update", title, first, needs=needs, count=6)(updates)


def add_fixed_point(question: Question, title: str, Q: Any, needs: list[str] = UPDATE) -> None:
    """`Q` is the table for LOOP, with gamma = 0.8 and epsilon = 0.2."""
    check = partial(question.check, count=1, hidden=1, tolerance=1e-3, method=AGENTS[question.id])
    first = example(P=LOOP, expected=Q)
    check("fixed_point", f"On a tiny MDP, {title}", first, needs=needs, seconds=1)(settles)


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
    Q: Any = draw.values(STATES, ANY_ACTIONS),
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
    Q: Any = draw.values(STATES, ACTIONS),
    steps: list[Step] = steps(STATES, ACTIONS, STEPS, list(ENDS)),
    alpha: float = draw.between(0.1, 0.45),
    gamma: float = draw.discount(),
    epsilon: float = draw.between(0.05, 0.9),
) -> Observed:
    kind = kind_of(lab, method, Q.shape[1])
    agent = agent_with(kind, Q, alpha=alpha, gamma=gamma, epsilon=epsilon, seed=seed)
    for one in steps:
        agent.update(*one)
        yield "Q", agent.Q


def settles(
    lab: Any, method: str, seed: int, P: Model = models(Size(3, 4), Size(2, 3))
) -> Observed:
    """The next actions are those of a fixed policy, which in LOOP goes round for ever."""
    agent = getattr(lab, method)(len(P), len(P[0]), alpha=0.6, gamma=0.8, epsilon=0.2, seed=seed)
    sweep = [
        (state, action, reward, next_state, next_state % 2, terminated, False)
        for state in range(1, len(P))
        for action, [(_, next_state, reward, terminated)] in P[state].items()
    ]
    tables, rounds = (["Q2", "Q"], 250) if method == "DoubleQLearning" else (["Q"], 80)
    with summed_up(f"agent.update gets these steps, {rounds} times over:", sweep):
        for one in sweep * rounds:
            agent.update(*one)
    for name in tables:
        yield name, getattr(agent, name)
