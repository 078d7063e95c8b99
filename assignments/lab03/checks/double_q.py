"""Double Q-learning. Each update has two legal results, one for each side of the coin."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Sample, Size, Wrong, draw, example, fill, summed_up
from rlgrade.checks.experience import Step, step, steps
from rlgrade.checks.history import unchanged

from .agents import NO_TIES, agent_with, schedule
from .methods import Q_STAR, add_fixed_point

double_q = Question("double_q", "Double Q-learning", 8)
STATES, ACTIONS = Size(2, 3), Size(2, 9)
TABLES = draw.values(STATES, ACTIONS)
# In state 1, each table and their sum prefer three different actions.
worked = partial(example, Q=[[1, 0, -1], [6, 7, 1]], Q2=[[2, -1, 0.5], [5, 2, 6]])
ENDINGS = steps(STATES, ACTIONS, 1, ["truncated", "terminated", "both"])
check = partial(double_q.check, seconds=1)
update_check = partial(check, weight=2, magnitudes=NO_TIES, hidden=2)


def clear_best(Q: np.ndarray, Q2: np.ndarray, state: int) -> bool:
    return bool(np.isclose((Q + Q2)[state], (Q + Q2)[state].max()).sum() == 1)


def one_of_two(end: str, in_Q: float, in_Q2: float) -> Any:
    tables = [({"Q": {(0, 1): in_Q}}, 0.5), ({"Q2": {(0, 1): in_Q2}}, 0.5)]
    return worked(steps=[step(0, 1, 2, 1, 0, end)], alpha=0.25, gamma=0.8, expected=tables)


@check(magnitudes=NO_TIES, count=6, where=clear_best)
@worked(state=1, expected=[11, 9, 7])
def values(
    lab: Any, seed: int, Q: Any = TABLES, Q2: Any = TABLES, state: int = draw.index(STATES)
) -> Observed:
    """There are two tables, and the agent follows their sum"""
    agent = lab.DoubleQLearning(*Q.shape, epsilon=0.0, seed=seed)
    if np.shares_memory(agent.Q, agent.Q2):
        raise Wrong("Q and Q2 are two names for one array", "one array")
    yield "Q2", agent.Q2
    fill(agent, Q=Q, Q2=Q2)
    with unchanged("values", Q=agent.Q, Q2=agent.Q2):
        result = np.array(agent.values(state))
    has_own_act = "act" in vars(lab.DoubleQLearning)  # an inherited one is another question's
    if has_own_act and any(int(agent.act(state)) != result.argmax() for _ in range(20)):
        raise Wrong("with epsilon=0, this agent's `act` does not follow its `values`")
    yield "the values", result


@update_check("target", "One table selects the next action, and the other evaluates it")
@one_of_two("", 0.9, -0.05)
@update_check("endings", "Only termination ends the bootstrapping", count=6, steps=ENDINGS)
@one_of_two("both", 0.5, -0.25)
def update(
    lab: Any,
    seed: int,
    Q: Any = TABLES,
    Q2: Any = TABLES,
    steps: list[Step] = steps(STATES, ACTIONS, 1),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0),
) -> Observed:
    agent = lab.DoubleQLearning(*Q.shape, alpha=alpha, gamma=gamma, seed=seed)

    def tables() -> dict[str, Any]:
        fill(agent, Q=Q, Q2=Q2)
        agent.update(*steps[0])
        first, second = np.array(agent.Q, float), np.array(agent.Q2, float)
        # The coin may be tossed by swapping the tables' names.
        if np.isclose(first, Q2, atol=0).sum() > np.isclose(first, Q, atol=0).sum():
            first, second = second, first
        return {"Q": first, "Q2": second}

    yield "the tables", Sample(tables, 24, shares=False)


def marked_agent(lab: Any, alpha: Any, seed: int) -> Any:
    """State 2 is worth nothing, and state 3 tells the tables apart, should their names swap."""
    agent = agent_with(lab.DoubleQLearning, np.zeros((4, 3)), alpha=alpha, gamma=0.9, seed=seed)
    fill(agent, Q2=np.array([[0.0] * 3] * 3 + [[1.0] * 3]))
    return agent


def move(agent: Any, state: int, action: int, terminated: bool) -> tuple[str, float]:
    """Make one update, and say which table moved, and what share of the way to its target."""

    def read() -> dict[str, float]:
        first, second = (agent.Q2, agent.Q) if agent.Q[3][0] else (agent.Q, agent.Q2)
        return {"Q": float(first[state][action]), "Q2": float(second[state][action])}

    before = read()
    reward = min(before.values()) - 4 if sum(before.values()) > 0 else max(before.values()) + 4
    agent.update(state, action, reward, 2, 1, terminated, False)
    moved = {name: value for name, value in read().items() if value != before[name]}
    if len(moved) != 1:
        raise Wrong(f"an update should change one table, but changed {len(moved)}", len(moved))
    ((name, value),) = moved.items()
    return name, (value - before[name]) / (reward - before[name])


@check(count=2, hidden=0)
def coin(lab: Any, seed: int, terminated: bool = draw.one_of(False, True)) -> Observed:
    """A fair coin picks the table, on terminal steps too"""
    agent = marked_agent(lab, 0.25, seed)
    tosses = Sample(lambda: [move(agent, 0, 1, terminated)[0] for _ in range(2)], 900)
    yield "the tables of two updates in a row", tosses


@check(count=3, hidden=1, tolerance=1e-4)
def counts(
    lab: Any,
    seed: int,
    alpha: tuple[float, int] = draw.tuples(draw.between(0.6, 2), draw.one_of(2, 4)),
    terminated: bool = draw.one_of(False, True),
) -> Observed:
    """Each table counts its own updates of each pair"""
    agent, pairs = marked_agent(lab, schedule(alpha), seed), [(0, 1), (0, 2), (1, 1)]
    with summed_up("agent.update is called 60 times for each of the pairs", pairs):
        moves = [[move(agent, *pair, terminated) for pair in pairs] for _ in range(60)]
    for pair, own in zip(pairs, zip(*moves, strict=True), strict=True):
        if np.allclose([rate for _, rate in own], schedule(alpha)(np.arange(1, 61)), rtol=1e-3):
            raise Wrong(f"the step sizes of {pair} follow its updates in both tables", "shared")
        for table in ("Q", "Q2"):
            rates = [rate for name, rate in own if name == table]
            yield f"the first step sizes of {table}{list(pair)}", rates[:4]


add_fixed_point(double_q, "both tables settle at the optimal values", Q_STAR, [])
