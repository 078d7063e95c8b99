"""Sarsa(lambda). Where a check is not about the discount, gamma is 1, so a fault costs once."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example
from rlgrade.checks.experience import episodes, step

from . import agents
from .agents import ACTIONS, ANY_ACTIONS, ANY_END, ANY_STATES, STATES, worked

sarsa_lambda = Question("sarsa_lambda", "Sarsa(λ)", 24)
EITHER, LAM = draw.sometimes(), draw.between(0.3, 0.95, 1.0)
SHORT = draw.between(0.02, 0.1)  # a long step would blow up where traces pile up
add = partial(agents.add, sarsa_lambda, "SarsaLambda", lam=LAM, replacing=EITHER, count=6)
zeros = partial(example, Q=[[0, 0]] * 3, alpha=0.1)

add(
    "lambda_zero",
    "With λ = 0 it is SARSA",
    worked(steps=[step(0, 1, 2, 1, 0)], expected={(0, 1): -0.72}),
    weight=3,
    lam=0.0,
)
agents.add_endings(sarsa_lambda, "SarsaLambda", 1, lam=0.0, replacing=EITHER)
add(
    "decay",
    "Earlier pairs share in an error, less by γλ for each step",
    # The TD errors are 3.4 and -5.6.
    worked(steps=[step(0, 0, 2, 1, 0), step(1, 0, -1, 2, 1)], lam=0.7, expected={(0, 0): 1.0528}),
    zeros(
        steps=[step(0, 0, 0, 1, 0), step(1, 0, 1, 2, 0)],
        gamma=0.9,
        lam=0.5,
        expected={(0, 0): 0.045},
    ),
    weight=5,
    count=None,
    steps=episodes(STATES, ACTIONS, Size(3, 9), ends=[""], revisits=False),
)
for id, title, twice, often in (
    ("accumulating", "A revisit adds 1 to an accumulating trace", 0.075, 15.0),
    ("replacing", "A revisit sets a replacing trace to 1", 0.05, 0.1),
):
    wall, paid = step(0, 0, 0, 0, 0), step(1, 0, 1, 2, 0)
    add(
        id,
        title,
        zeros(steps=[wall, step(0, 0, 0, 1, 0), paid], lam=0.5, expected={(0, 0): twice}),
        zeros(steps=[*[wall] * 149, step(0, 0, 0, 1, 0), paid], lam=1.0, expected={(0, 0): often}),
        weight=3,
        steps=episodes(STATES, ACTIONS, Size(4, 40), ends=[""]),
        alpha=SHORT,
        gamma=1.0,
        replacing=id == "replacing",
    )
add(
    "episodes",
    "Traces serve an episode's last step, and are then cleared",
    *(  # The first episode has nothing to learn, as many have.
        zeros(steps=[step(0, 0, 0, 1, 0, end), step(2, 0, 1, 1, 0)], lam=0.5, expected={(0, 0): 0})
        for end in ANY_END
    ),
    weight=4,
    steps=episodes(STATES, ACTIONS, Size(2, 9), Size(2, 4), ANY_END, revisits=False),
    gamma=1.0,
)
add(
    "together",
    "All of this holds over whole episodes, with another agent at work",
    weight=3,
    count=None,
    Q=draw.values(ANY_STATES, ANY_ACTIONS),
    steps=episodes(ANY_STATES, ANY_ACTIONS, Size(3, 60), 3, ANY_END),
    alpha=draw.one_of(SHORT, SHORT, 0.9),
    shared=True,
)


@sarsa_lambda.check(count=5, hidden=1, scale=0, tolerance=1e-4, seconds=6)
@example(length=2, lam=0.01, expected=100)
def faint(
    lab: Any,
    seed: int,
    length: int = draw.one_of(draw.count(Size(3, 9)), 30, 150, draw.count(Size(3, 9)), 600),
    lam: float = draw.derived(lambda length, **_: round(2e-7 ** (1 / length), 4)),
    replacing: bool = EITHER,
) -> Observed:
    """A trace counts until it is below 1e-8, however long ago it was raised"""
    agent = lab.SarsaLambda(61, 4, lam=lam, replacing=replacing, alpha=0.1, gamma=1.0, seed=seed)
    pairs = [(0, 0), *((1 + t % 60, t // 60 % 4) for t in range(length + 1))]
    for t in range(length + 1):
        agent.update(*pairs[t], 1e7 if t == length else 0.0, *pairs[t + 1], False, False)
    yield "Q[0, 0]", agent.Q[0, 0]
