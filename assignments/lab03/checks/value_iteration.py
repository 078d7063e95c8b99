"""Value iteration. Only the last check has loops, so stopping early costs that check alone."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, call, draw, example, experience
from rlgrade.checks.experience import Model, end, go

value_iteration = Question("value_iteration", "Value iteration", 9)
models = partial(experience.models, Size(3, 6), Size(1, 6), loops=False)
MAGNITUDES = draw.without(draw.TINY, draw.FAR, draw.CLOSE)
exact = partial(value_iteration.check, weight=2, magnitudes=MAGNITUDES, count=8, seconds=1)
exploring = partial(exact, weight=1.5, epsilon=draw.between(0.1, 0.6, 1.0))
RANDOM, ENDING, GAMMAS = models(outcomes=4), models(ends="anywhere"), draw.discount(0.0, 1.0)

#   [ 1 ] -- a0: -1 --> [ 0 ] -- a0: +2, or a1: +12 --> (end)
#     `----- a1: +2 --> (end)
FORK = [[end(2, 2), end(2, 12)], [go(0, -1), end(2, 2)], [end(2, 0), end(2, 0)]]
COIN = [[[(0.25, 1, 8, True), (0.75, 1, -4, True)]], [end(1, 0)]]
# The best value of every state stays at 0 from the start, while other values still move.
RISK = [[go(1, 0), end(2, 0)], [end(2, 0), end(2, -10)], [end(2, 0), end(2, 0)]]


@draw.generator
def tol(drawing: draw.Draw) -> float:
    return float(f"{1e-7 * drawing.scale:.0e}")


@exact("backup", "A pair is worth its reward plus the discounted best next value", gamma=GAMMAS)
@example(P=FORK, gamma=0.9, expected=[[2, 12], [9.8, 2], [0, 0]])
@exact("outcomes", "Every outcome counts by its probability, even a repeated one", P=RANDOM)
@example(P=COIN, gamma=0.8, expected=[[-1], [0]])
@exact("terminated", "An outcome that is terminated is worth its reward alone", P=ENDING)
@example(P=[[end(0, 1)]], gamma=0.9, expected=[[1]])
@exploring("epsilon", "With epsilon, a state is worth what an epsilon-greedy agent gets from it")
@example(P=FORK, gamma=0.9, epsilon=0.2, expected={(1, 0): 8.9})
@example(P=RISK, gamma=0.9, epsilon=0.2, expected={(0, 0): -0.9})
@value_iteration.check(
    "convergence",
    "The sweeps go on until no value moves by `tol`",
    weight=1.5,
    magnitudes=[draw.PLAIN, draw.NEGATIVE, draw.TINY, draw.DEEP],
    count=4,
    hidden=1,
    tolerance=5e-5,
    scale=0,
    P=experience.models(Size(2, 3), 2, outcomes=2, ends="never"),
    gamma=draw.between(0.6, 0.8),
    tol=tol(),
    used=False,
)
# An endless loop on one state is worth reward / (1 - gamma).
@example(P=[[go(0, 1.0)]], gamma=0.9, tol=1e-10, expected=[[10]])
@example(P=[[go(0, 1.0)]], gamma=0.998, tol=1e-5, expected=[[500]])
@example(P=[[go(0, 1e-9)]], gamma=0.9, tol=1e-15, expected=[[1e-8]])
@example(P=[[go(0, 1.0)]] + [[end(1, 0)]] * 29, gamma=0.9, tol=1e-5, expected={(0, 0): 10})
def solves(
    lab: Any,
    P: Model = models(),
    gamma: float = draw.discount(),
    used: bool = draw.sometimes(),
    **options: float,
) -> Observed:
    yield "Q", call(lab.value_iteration, P, gamma, used=used, **options)
