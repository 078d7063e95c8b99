"""`act`, judged by how often each action comes up."""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Sample, Size, Wrong, draw, example, note, unchanged

from .optimal_action import MODEST
from .stand_ins import NO_MASK, mask, masks, on_a_state, rehearse, worth

epsilon_greedy = Question("epsilon_greedy", "Exploring among the legal actions", 6)
check = on_a_state(epsilon_greedy, needs=["q_values"], hidden=1, info=NO_MASK, draws=30)
exploring = partial(check, epsilon=draw.between(0.3, 0.8), draws=400, magnitudes=MODEST, count=2)
PATIENCE = 15_000  # with epsilon = 0.002, so many greedy actions in a row have a chance of 4e-12


@check(
    "greedy", "With epsilon = 0, a best action is taken, and ties are broken uniformly", epsilon=0.0
)
@example(q=[0, 0, 0], draws=600, expected=[1 / 3] * 3)
@example(q=[-1, 2, 0, 2], draws=600, expected=[0, 0.5, 0, 0.5])
@exploring("exploring", "With chance epsilon, any action is taken", q=draw.values(Size(2, 12)))
@example(q=[1, 4, -2], epsilon=1, expected=[1 / 3] * 3)
@example(q=[1, 4, -2], epsilon=0.3, draws=2000, expected=[0.1, 0.8, 0.1])
@example(q=[8, 7, 6, 5, 4, 3, 2, 1], epsilon=0.002, draws=6500, expected=[0.99825, 0.00175])
@exploring("mask", "Neither exploring nor exploiting takes an illegal action", info=masks())
@example(q=[5, -3, 2, -1], info=mask(0, 1, 0, 1), epsilon=0, draws=30, expected=[0, 0, 0, 1])
@example(q=[5, 1, 2, 3], info=mask(0, 1, 0, 1), epsilon=1, used=True, expected=[0, 0.5, 0, 0.5])
@example(q=[0] * 30, info=mask(0, 1, *[0] * 28), epsilon=1, expected=[0, 1])
def acts(
    lab: Any, seed: int, q: Any, info: Any, kind: str, used: bool, epsilon: float, draws: int
) -> Observed:
    encoder, state = worth(lab, q, kind)
    first = 0.05 if used and epsilon else epsilon
    agent = lab.LinearAgent(encoder, alpha=0.3, gamma=0.8, epsilon=first, seed=seed)
    rehearse(encoder, state, info, lambda: agent.act(state, *info), used)
    note("agent.epsilon is set to", epsilon)
    agent.epsilon = epsilon
    with unchanged("act", info=info, w=encoder.w):
        if 0 < epsilon < 0.01:  # too rare to count each action by itself
            yield "the action, or 1 for any but 0", Sample(lambda: min(agent.act(state), 1), draws)
            if all(agent.act(state) == 0 for _ in range(PATIENCE)):
                raise Wrong(f"`act` never explored in {PATIENCE:,} calls", "never")
        else:
            yield "the action", Sample(lambda: agent.act(state, *info), draws)
    if agent.epsilon != epsilon:
        raise Wrong("`act` changed self.epsilon", "epsilon changed")
