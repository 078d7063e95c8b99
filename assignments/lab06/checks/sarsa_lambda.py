"""Sarsa(lambda). Where a check is not about the discount, gamma is 1, so a fault costs once."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, experience
from rlgrade.checks.experience import step

from .agents import ACTIONS, ANY_END, SMALL_ALPHA, STATES, add, add_one_step, add_together

sarsa_lambda = Question("sarsa_lambda", "Sarsa(λ)", 24)
EITHER, LAM = draw.sometimes(), draw.between(0.3, 0.95, 1.0)
check = partial(add, sarsa_lambda, lam=LAM, replacing=EITHER, gamma=1.0, count=6)
episodes = partial(experience.episodes, STATES, ACTIONS, ends=[""], revisits=False)


def worked(visits: int, value: float, end: str = "", lam: float = 0.5, **inputs: Any) -> Any:
    """State 0 is visited that often, for no reward. Then a reward of 1 gives it this value."""
    steps = [step(0, 0, 0, 0, 0)] * (visits - 1) + [step(0, 0, 0, 1, 0, end), step(1, 0, 1, 2, 0)]
    Q, expected = [[0, 0]] * 3, {(0, 0): value}
    return example(Q=Q, steps=steps, alpha=0.1, lam=lam, expected=expected, **inputs)


add_one_step(sarsa_lambda, "With λ = 0 it is SARSA", -0.72, lam=0.0, replacing=EITHER, count=6)
check(
    "decay",
    "Earlier pairs share in an error, less by γλ for each step",
    worked(1, 0.045, gamma=0.9),
    weight=5,
    count=None,
    steps=episodes(Size(3, 9)),
    gamma=draw.discount(0.0, 1.0),
)
revisits = partial(check, weight=3, steps=episodes(Size(4, 40), revisits=True), alpha=SMALL_ALPHA)
for id, title, twice, often in (
    ("accumulating", "A revisit adds 1 to an accumulating trace", 0.075, 15.0),
    ("replacing", "A revisit sets a replacing trace to 1", 0.05, 0.1),
):
    revisits(id, title, worked(2, twice), worked(150, often, lam=1.0), replacing=id == "replacing")
check(
    "episodes",
    "Traces serve an episode's last step, and are then cleared",
    *(worked(1, 0, end) for end in ANY_END),  # the first episode has nothing to learn
    weight=4,
    steps=episodes(Size(2, 9), Size(2, 4), ends=ANY_END),
)
add_together(sarsa_lambda, weight=3, lam=LAM, replacing=EITHER)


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
