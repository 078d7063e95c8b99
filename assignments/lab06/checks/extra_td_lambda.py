"""TD(lambda) prediction, on one episode."""

from typing import Any

from rlgrade.checks import Question, call, draw

from .prediction import LONG, SHORT, STATES, Episode, episode, worked

extra_td_lambda = Question("extra_td_lambda", "TD(λ)", 5)
STRAIGHT = ([0, 1, 2], [3, -1, 5])  # the TD errors are 3.8, 0.6 and 1


@extra_td_lambda.check("lambda_zero", "With λ = 0 it is TD(0)", lam=0.0, count=6)
@worked(episode=STRAIGHT, expected=[1.38, 2.06, 4.1])
@extra_td_lambda.check(
    "decay", "Earlier states share in an error, less by γλ for each step", weight=2
)
@worked(episode=STRAIGHT, lam=0.5, expected=[1.42725, 2.105, 4.1])
@extra_td_lambda.check(
    "revisits",
    "A revisit adds 1 to the trace, and each error uses the values as they stand",
    episode=episode(LONG, revisits=True),
    alpha=draw.between(0.02, 0.1),  # a long step would blow up where traces pile up
)
@worked(V=[0, 0, 0], episode=([0, 0, 1], [0, 0, 1]), lam=0.5, expected=[0.06525, 0.1, 0])
@extra_td_lambda.check(
    "arguments", "The arguments are left unchanged", lam=0.0, count=4, keeps=True
)
def learns(
    lab: Any,
    V: Any = draw.values(STATES),
    episode: Episode = episode(SHORT, revisits=False),
    lam: float = draw.between(0.3, 0.95, 1.0),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0),
    keeps: bool = False,
) -> Any:
    if keeps:
        return call(lab.td_lambda, V, *episode, lam, alpha, gamma, used=True)
    return lab.td_lambda(V, *episode, lam, alpha, gamma)
