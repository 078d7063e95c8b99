"""Each agent learns to cross a small pond, whose rules are the puddle world's without the wind.

The greedy policy is judged by its exact value, so only the learning is left to chance. The pond is
too easy to show a fault in the given `act` and `train`, so they have checks of their own.
"""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Sample, Size, Wrong, draw, example, loops, training
from rlgrade.checks.model import LEARNING, Case
from rlgrade.checks.reading import as_array
from rlgrade.worlds import MDP, TableEnv, draw_grid, start_value

from ..model import GAMMA, facts, world
from .agents import KINDS

pond = Question("pond", "Learn to walk round a pond", 8)
given = partial(pond.check, weight=0.5, needs=["sarsa"], hidden=1)
ENOUGH = 0.8  # of the optimal value
SETTINGS = {"alpha": 0.05, "gamma": GAMMA, "epsilon": 0.3}
STORY = "{kind}, for 300 episodes on a 3 by 4 pond\nwith α=0.05, γ=0.9, ε=0.3 and Q filled with 5"


def model(labels: int, **_: Any) -> Any:
    """P and the starts. Hidden cases give the states and actions other names."""
    mdp = world("pond").relabelled(labels)[0] if labels else world("pond")
    return mdp.outcomes, mdp.start


def greedy(result: Any) -> np.ndarray:
    return as_array(result, world("pond").prob.shape[:2], "Q").argmax(axis=1)


def judge(result: Any, case: Case) -> None:
    got = start_value(MDP.from_P(*case.inputs["task"]), greedy(result), GAMMA)
    if got < ENOUGH * (best := facts("pond")["value"]):
        wanted = f"at least {ENOUGH * best:.3g} (the best is worth {best:.3g})"
        raise Wrong(f"expected the learned greedy policy to be worth {wanted}, got {got:.3g}")


def picture(result: Any, case: Case) -> str:
    drawn = draw_grid(world("pond"), greedy(result), facts("pond")["policy"])
    return "" if case.inputs["labels"] else drawn


def learns(lab: Any, seed: int, kind: str, traces: Any, labels: int, task: Any) -> Any:
    mdp = MDP.from_P(*task)
    agent = getattr(lab, kind)(mdp.n_states, mdp.n_actions, seed=seed + 1, **SETTINGS, **traces)
    agent.Q[:] = np.full((mdp.n_states, mdp.n_actions), 5.0)  # high values make it explore
    lab.train(TableEnv(mdp, max_steps=30), agent, 300, seed=seed)
    return agent.Q


learning = partial(pond.check, judge=judge, story=STORY, picture=picture, count=0, hidden=1)
for id, name, question, traces in (
    ("q_learning", "Q-learning", "q_learning", {}),
    ("sarsa", "SARSA", "sarsa", {}),
    ("accumulating", "Accumulating Sarsa(0.5)", "sarsa_lambda", {"lam": 0.5, "replacing": False}),
    ("replacing", "Replacing Sarsa(0.5)", "sarsa_lambda", {"lam": 0.5, "replacing": True}),
):
    learning(
        id,
        f"{name} learns to walk round the pond",
        example(),
        needs=[question],
        **LEARNING,
        kind=KINDS[question],
        traces=traces,
        labels=draw.seeds(0),
        task=draw.derived(model),
    )(learns)


def require_learning(lab: Any) -> None:
    """The given code earns nothing until there is an agent for it to serve."""
    agent = lab.Sarsa(2, 2)
    agent.update(0, 1, 1.0, 1, 1, False, False)
    if not np.any(agent.Q):
        raise Wrong("`Sarsa.update` learned nothing from a reward of 1. Fix that first.")


@given(count=3, magnitudes=[draw.TIES, draw.NEGATIVE], q=draw.values(Size(5, 9)))
@example(q=[-2, -1, -4, -3], epsilon=0.4, draws=2000, expected=[0.1, 0.7, 0.1, 0.1])
@example(q=[3, 1, 3, 0], epsilon=0.0, expected=[0.5, 0, 0.5, 0])
def act(lab: Any, seed: int, q: Any, epsilon: float = 0.5, draws: int = 500) -> Observed:
    """`act` is still ε-greedy, with random ties"""
    require_learning(lab)
    agent = lab.Sarsa(3, len(q), epsilon=epsilon, seed=seed)
    agent.Q[:] = np.array([-q, q, -q])
    yield f"the action where Q is {q.tolist()}", Sample(lambda: agent.act(1), draws)


def judge_train(result: Any, case: Case) -> None:
    for judge_part in (training.judge_updates, training.judge_flags, training.judge_actions):
        judge_part(result, case)
    training.judge_returns(result, case)
    try:
        training.judge_seeds(result, case)
    except Wrong as wrong:
        if wrong.symptom != "others too":  # a new seed for each episode does no harm
            raise


@given(judge=judge_train, count=4, first_seed=draw.one_of(draw.seeds(), 0))
def train(
    lab: Any,
    first_seed: int,
    episodes: Any = loops.scripts(Size(3, 9), *training.ANY_END),
    actions: list[int] = loops.turns(),
    used: bool = draw.sometimes(),
) -> Any:
    """`train` still passes each step to `update` as it happened"""
    require_learning(lab)
    env = loops.ScriptedEnv(episodes)
    agent = type("Sarsa", (loops.Recorder, lab.Sarsa), {})(loops.N_STATES, loops.N_ACTIONS)
    loop = partial(lab.train, env, agent, len(episodes), seed=first_seed)
    return loops.logged(loop, env, agent, actions, used)
