"""Scripted steps for any of the three agents, judged by the table. Traces are never looked at."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, experience, fill
from rlgrade.checks.experience import Step, step
from rlgrade.checks.training import ANY_END

STATES, ACTIONS, STEPS = Size(2, 9), Size(2, 9), Size(2, 4)
ANY_STATES, ANY_ACTIONS = Size(1, 200), Size(1, 40)
SMALL_ALPHA = draw.between(0.02, 0.1)  # a large one would blow up where traces pile up
KINDS = {"q_learning": "QLearning", "sarsa": "Sarsa", "sarsa_lambda": "SarsaLambda"}


def updates(
    lab: Any,
    seed: int,
    kind: str,
    Q: Any = draw.values(STATES, ACTIONS),
    steps: list[Step] = experience.steps(STATES, ACTIONS, STEPS),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0),
    second_agent: bool = False,
    **settings: Any,
) -> Observed:
    if not settings.get("replacing"):
        settings.pop("replacing", None)  # accumulating is the default
    agent = getattr(lab, kind)(*Q.shape, alpha=alpha, gamma=gamma, seed=seed, **settings)
    fill(agent, Q=Q)
    other = getattr(lab, kind)(*Q.shape) if second_agent else None
    for t, transition in enumerate(steps):
        if other is not None:
            other.update(0, 0, 1.0, 0, 0, False, False)
        agent.update(*transition)
        if len(steps) <= 4 or t == len(steps) - 1:
            yield "Q", agent.Q


def add(question: Question, id: str, title: str, *examples: Any, **options: Any) -> None:
    question.check(id, title, *examples, kind=KINDS[question.id], hidden=2, **options)(updates)


def add_one_step(question: Question, title: str, by_hand: float, **settings: Any) -> None:
    worked = partial(example, Q=[[1, -2, 0.5], [3, 7, -1]], alpha=0.2)
    first = worked(steps=[step(0, 1, 2, 1, 0)], gamma=0.8, expected={(0, 1): by_hand})
    add(question, "target", title, first, weight=3, **settings)
    # With one action and gamma = 1, a wrong next value or discount costs nothing more.
    settings |= {"Q": draw.values(STATES, 1), "gamma": 1.0, "count": 5}
    for id, title, ends, value in (
        ("terminated", "After termination the target is the reward alone", ANY_END[1:], -1.1),
        ("truncated", "A time limit is not the end of the task", ["truncated"], -0.1),
    ):
        first = worked(Q=[[-2], [5]], steps=[step(0, 0, 2.5, 1, 0, id)], expected={(0, 0): value})
        add(question, id, title, first, steps=experience.steps(STATES, 1, STEPS, ends), **settings)


add_together = partial(
    add,
    id="together",
    title="All of this holds over whole episodes, with another agent at work",
    Q=draw.values(ANY_STATES, ANY_ACTIONS),
    steps=experience.episodes(ANY_STATES, ANY_ACTIONS, Size(3, 60), 3, ANY_END),
    alpha=draw.one_of(SMALL_ALPHA, SMALL_ALPHA, 0.9),
    second_agent=True,
)
