"""First-visit Monte Carlo, fed whole episodes one step at a time.

Tables start from zeros and are never set, since an agent may work its own out from sums and counts.
"""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, experience, summed_up
from rlgrade.checks.experience import Step, step

from .agents import ACTIONS, STATES, schedule

monte_carlo = Question("monte_carlo", "First-visit Monte Carlo", 8)
SHORT, LONG, SEVERAL = Size(1, 6), Size(2, 150), Size(2, 5)
episodes = partial(experience.episodes, STATES, ACTIONS)
worked = partial(example, shape=(3, 2), gamma=0.9)
END = "terminated"
# The longest episode goes round its steps many times, which makes over 2,500.
LAPS = draw.derived(lambda steps, **_: 17 if len(steps) >= LONG.most else 1)


@monte_carlo.check(
    "returns",
    "When the episode ends, each pair gets the discounted return that followed it",
    weight=2,
    steps=episodes(SHORT, revisits=False),
    gamma=draw.discount(0.0, 1.0),
)
@worked(
    steps=[step(0, 1, 1, 1, 0), step(1, 0, -2, 2, 1), step(2, 1, 10, 0, 0, END)],
    expected={(0, 1): 7.3, (1, 0): 7, (2, 1): 10},
)
@monte_carlo.check(
    "first_visit",
    "Only the first visit of each pair in an episode counts",
    weight=2,
    count=6,
    steps=episodes(LONG),
    seconds=10,
    laps=LAPS,
)
@worked(steps=[step(0, 1, 1, 0, 1), step(0, 1, 2, 2, 0, END)], expected={(0, 1): 2.8})
@worked(steps=[step(0, 0, 1, 0, 1), step(0, 1, 2, 2, 0, END)], expected={(0, 0): 2.8, (0, 1): 2})
@monte_carlo.check(
    "mean",
    "Q is the mean of a pair's returns over the episodes, whatever alpha is",
    weight=2,
    steps=experience.episodes(2, 2, 1, Size(3, 300)),
    alpha=draw.sometimes((0.6, 1), 0.25),
)
@worked(steps=[step(0, 1, reward, 2, 0, END) for reward in (4, -4, 9, 0)], expected={(0, 1): 2.25})
@monte_carlo.check(
    "truncated",
    "A truncated episode is learned from too, without bootstrapping",
    count=6,
    steps=episodes(SHORT, SEVERAL, ["truncated", END, "truncated", "both"], revisits=False),
)
@worked(
    steps=[step(2, 0, 5, 0, 0, END), step(0, 1, 1, 1, 0), step(1, 0, 2, 2, 0, "truncated")],
    expected={(0, 1): 2.8, (1, 0): 2},
)
@monte_carlo.check(
    "fixed_point",
    "Over many episodes, long ones too, Q is the mean of the first visits' returns",
    count=3,
    hidden=1,
    steps=episodes(LONG, Size(3, 6)),
    gamma=1.0,
    seconds=10,
    laps=LAPS,
)
def learns(
    lab: Any,
    seed: int,
    steps: list[Step],
    shape: tuple[int, int] = draw.tuples(STATES, ACTIONS),
    alpha: Any = 0.25,
    gamma: float = draw.discount(),
    twin: bool = draw.sometimes(),
    laps: int = 1,
) -> Observed:
    agent = lab.MonteCarlo(*shape, alpha=schedule(alpha), gamma=gamma, seed=seed)
    if twin:
        with summed_up("another agent is in the middle of an episode"):
            lab.MonteCarlo(*shape).update(*step(1, 0, 6, 0, 1))
    steps = steps[: LONG.most - 1] * (laps - 1) + steps
    for number, one in enumerate(steps, 1):
        agent.update(*one)
        if len(steps) <= 8 or number in (1, len(steps)):
            yield "Q", agent.Q
