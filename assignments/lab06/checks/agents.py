"""Scripted steps for any of the three agents, judged by the table. Traces are never looked at."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, draw, example, experience, note
from rlgrade.checks.experience import Step, step

STATES, ACTIONS, STEPS = Size(2, 9), Size(2, 9), Size(2, 4)
ANY_STATES, ANY_ACTIONS = Size(1, 200), Size(1, 40)
ANY_END = ["terminated", "truncated", "both"]
# The last row is what a terminal state might hold. It is not zero, and must be ignored.
TABLE = [[1, -2, 0.5], [3, 7, -1], [-4, -2, -6], [5, 5, 5]]
worked = partial(example, Q=TABLE, alpha=0.2, gamma=0.8)


def updates(
    lab: Any,
    seed: int,
    kind: str,
    Q: np.ndarray = draw.values(STATES, ACTIONS),
    steps: list[Step] = experience.steps(STATES, ACTIONS, STEPS),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0),
    shared: bool = False,
    **settings: Any,
) -> Observed:
    """If `shared`, another agent learns in between, which must be no concern of this one."""
    if not settings.get("replacing"):
        settings.pop("replacing", None)  # accumulating is the default
    agent = getattr(lab, kind)(*Q.shape, alpha=alpha, gamma=gamma, seed=seed, **settings)
    note("agent.Q is set to", Q)
    agent.Q[:] = Q
    other = getattr(lab, kind)(*Q.shape) if shared else None
    for t, now in enumerate(steps):
        if other is not None:
            other.update(0, 0, 1.0, 0, 0, False, False)
        agent.update(*now)
        if len(steps) <= 4 or t == len(steps) - 1:
            yield "Q", agent.Q


def add(question: Question, kind: str, id: str, title: str, *examples: Any, **options: Any) -> None:
    question.check(id, title, *examples, kind=kind, **{"hidden": 2} | options)(updates)


def add_endings(question: Question, kind: str, weight: float, **settings: Any) -> None:
    """With one action and gamma = 1, a wrong next value or discount costs nothing here."""
    for id, title, ends, value in (
        ("terminated", "After termination the target is the reward alone", ANY_END[::2], -1.1),
        ("truncated", "A time limit is not the end of the task", ["truncated"], -0.1),
    ):
        first = example(
            Q=[[-2], [5]], steps=[step(0, 0, 2.5, 1, 0, id)], alpha=0.2, expected={(0, 0): value}
        )
        drawn = {"Q": draw.values(STATES, 1), "steps": experience.steps(STATES, 1, STEPS, ends)}
        add(question, kind, id, title, first, weight=weight, count=5, gamma=1.0, **drawn | settings)


def add_one_step(question: Question, kind: str, title: str, by_hand: float) -> None:
    first = worked(steps=[step(0, 1, 2, 1, 0)], expected={(0, 1): by_hand})
    add(question, kind, "target", title, first, weight=3)
    add_endings(question, kind, 1)
    add(
        question,
        kind,
        "together",
        "All of this holds for any table, with another agent at work",
        Q=draw.values(ANY_STATES, ANY_ACTIONS),
        steps=experience.steps(ANY_STATES, ANY_ACTIONS, Size(8, 30), ["", "", *ANY_END]),
        count=6,
        shared=True,
    )
