"""First-visit Monte Carlo, fed whole episodes one step at a time.

Tables start from zeros and are never set, since an agent may work its own out from sums and counts.
"""

from functools import partial
from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example, experience, summed_up
from rlgrade.checks.experience import Step, step

from .agents import ACTIONS, STATES, schedule

monte_carlo = Question("monte_carlo", "First-visit Monte Carlo", 8)
SHORT, LONG, END = Size(1, 6), Size(2, 150), "terminated"
episodes = partial(experience.episodes, STATES, ACTIONS)
worked = partial(example, shape=(3, 2), gamma=0.9)
check = partial(monte_carlo.check, weight=2, seconds=1)
one_short = partial(check, steps=episodes(SHORT, revisits=False), gamma=draw.discount(0.0, 1.0))
# The longest episode goes round its steps many times, which makes over 2,500.
LAPS = draw.derived(lambda steps, **_: 17 if len(steps) >= LONG.most else 1)
one_long = partial(check, count=6, steps=episodes(LONG), laps=LAPS, seconds=10)
many_long = partial(one_long, weight=1, count=3, hidden=1, steps=episodes(LONG, Size(3, 6)))
many_short = partial(check, steps=experience.episodes(2, 2, 1, Size(3, 300)))
ANY_END = episodes(SHORT, Size(2, 5), ["truncated", END, "truncated", "both"], revisits=False)
cut_off = partial(check, weight=1, count=6, steps=ANY_END)


@one_short("returns", "When the episode ends, each pair gets the discounted return that followed")
@worked(
    steps=[step(0, 1, 1, 1, 0), step(1, 0, -2, 2, 1), step(2, 1, 10, 0, 0, END)],
    expected={(0, 1): 7.3, (1, 0): 7, (2, 1): 10},
)
@one_long("first_visit", "Only the first visit of each pair in an episode counts")
@worked(steps=[step(0, 1, 1, 0, 1), step(0, 1, 2, 2, 0, END)], expected={(0, 1): 2.8})
@worked(steps=[step(0, 0, 1, 0, 1), step(0, 1, 2, 2, 0, END)], expected={(0, 0): 2.8, (0, 1): 2})
@many_short("mean", "Q is the mean return, whatever alpha is", alpha=draw.sometimes((0.6, 1), 0.25))
@worked(steps=[step(0, 1, reward, 2, 0, END) for reward in (4, -4, 9, 0)], expected={(0, 1): 2.25})
@cut_off("truncated", "A truncated episode is learned from too, without bootstrapping")
@worked(
    steps=[step(2, 0, 5, 0, 0, END), step(0, 1, 1, 1, 0), step(1, 0, 2, 2, 0, "truncated")],
    expected={(0, 1): 2.8, (1, 0): 2},
)
@many_long("fixed_point", "Over many long episodes, Q is the mean of the first visits", gamma=1.0)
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
