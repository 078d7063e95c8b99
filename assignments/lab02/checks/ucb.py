"""UCB: its scores exactly, and its choices given correct scores."""

from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Size, call, draw, example, overruled
from rlgrade.checks.data import plain
from rlgrade.checks.plans import Drawn
from rlgrade.checks.reading import as_list

from .agents import ANY_ARMS, ARMS, choices, new_agent

ucb = Question("ucb", "Choose by upper confidence bounds", 12)


def counts(arms: Size, untried: Any = False) -> Any:
    def make(drawing: draw.Draw) -> np.ndarray:
        most = 10**6 if drawing.special("a long run") else 12
        N = np.array([drawing.rng.randint(1, most) for _ in range(drawing(arms))])
        if drawing(untried):
            N[drawing.rng.sample(range(len(N)), drawing.rng.randint(1, len(N)))] = 0
        return N

    return Drawn(make, adopt=np.array)


@ucb.check("bonus", "A score is the estimate plus c times the root of ln t over N", weight=4)
@example(Q=[1, 0.5], N=[8, 1], c=2, expected=[2.072983, 3.534854])
@ucb.check(
    "untried",
    "An arm that has never been pulled scores infinity",
    weight=2,
    count=6,
    N=counts(ANY_ARMS, untried=True),
    untried=True,
)
@example(Q=[0, 0], N=[0, 0], c=2, expected=[np.inf, np.inf])
def scores(
    lab: Any,
    Q: np.ndarray = draw.values(ANY_ARMS, integers=True),
    N: np.ndarray = counts(ANY_ARMS, untried=draw.one_of(False, False, False, True)),
    c: float = draw.between(0.3, 3, 0.0, 20),
    used: bool = draw.sometimes(),
    untried: bool = False,
) -> Observed:
    found = as_list(plain(call(lab.ucb_scores, Q, N, c, used=used)), "the scores", len(N))
    arms = np.flatnonzero(np.equal(N, 0) == untried)
    yield f"the {'untried' if untried else 'tried'} arms' scores", [found[arm] for arm in arms]


def has_a_clear_best(answers: list[Any], **_: Any) -> bool:
    second, best = np.sort(answers[0][1])[-2:]
    return bool(second < np.inf and best - second > 1e-4 * abs(second))


@ucb.check(
    "act",
    "`act` takes the arm with the highest score",
    weight=4,
    magnitudes=[draw.PLAIN, draw.NEGATIVE, draw.TIES, draw.DEEP],
    count=12,
    where=has_a_clear_best,
)
@example(Q=[1, 0.5], N=[8, 1], c=2, expected=[0, 1])
@example(Q=[1, 0.5], N=[8, 1], c=0.2, draws=200, expected=[1, 0])
@example(Q=[9, 0, 5], N=[1, 0, 1], c=1, expected=[0, 1, 0])
@example(Q=[1, 0.5], N=[8, 1], c=0, expected=[1, 0])
@example(Q=[1e-7, 5e-7, 2e-7], N=[5, 5, 5], c=0.001, expected=[0, 1, 0])
@example(Q=[-3], N=[1], c=2, expected=[1])
@example(Q=[0] * 300, N=[2] * 299 + [1], c=2, expected=[(299, 1)])
@ucb.check(
    "ties",
    "`act` breaks ties at random",
    weight=2,
    count=2,
    hidden=1,
    N=counts(ARMS, untried=True),
    draws=400,
)
@example(Q=[0, 0, 0], N=[0, 0, 0], c=2, expected=[1 / 3, 1 / 3, 1 / 3])
@example(Q=[1, 0, 1], N=[3, 3, 3], c=2, expected=[0.5, 0, 0.5])
def acts(
    lab: Any,
    seed: int,
    Q: np.ndarray = draw.values(ARMS),
    N: np.ndarray = counts(ARMS),
    c: float = draw.between(3, 20),
    answers: Any = draw.answers("ucb_scores", lambda Q, N, c, **_: [[Q, N, c]]),
    used: bool = draw.sometimes(),
    draws: int = 10,
) -> Observed:
    with overruled(lab, "ucb_scores", answers):
        yield from choices(new_agent(lab.UCB, len(Q), seed, c=c), draws, used, Q=Q, N=N)
