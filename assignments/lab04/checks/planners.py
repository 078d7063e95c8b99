"""Tells an agent about scripted steps, touching only `observe`, `Q` and `updates`."""

from functools import partial
from itertools import count
from typing import Any

import numpy as np

from rlgrade.checks import Observed, Question, Sample, Size, Wrong, draw, example, fill, summed_up

Step = list[Any]  # the arguments of `observe`
STATES, ACTIONS = Size(2, 300), Size(1, 40)
SMALL = draw.values(Size(2, 5), Size(1, 6))  # where another check has the large tables
# The rows' maxima are 2, 9, -2 and 7, and no row is 0 even where an episode ends.
worked = partial(example, Q=[[2, 1, -4], [3, 9, 5], [-6, -2, -8], [7, 0, 4]], alpha=0.25, gamma=0.8)
REPEATED: Any = {"Q": SMALL, "planning_steps": draw.count(Size(1, 9)), "weight": 2}
# For a check of how often each result comes, which needs hundreds of agents for each case.
SAMPLED: Any = {"Q": draw.values(3, 2), "alpha": 0.25, "gamma": 0.8, "count": 1, "hidden": 1}


def on(state: int, action: int, reward: float, next_state: int) -> Step:
    return [state, action, reward, next_state, False]


def ends(state: int, action: int, reward: float, next_state: int) -> Step:
    return [state, action, reward, next_state, True]


@draw.generator
def visits(d: draw.Draw, *times: Any, ending: float = 0.4) -> list[Step]:
    """One pair for each of `times`, tried that often. Its outcomes differ in one part or in all."""
    Q, pairs, steps = d.inputs["Q"], dict[Any, None](), list[Step]()
    states, actions = map(draw.index, (STATES, ACTIONS) if STATES in d.sizes else Q.shape)
    while len(pairs) < min(len(times), Q.size):
        pairs[d(states), d(actions)] = None
    for pair, tries in zip(pairs, times, strict=False):
        rewards = [d(draw.rewards()), d(draw.rewards())]
        next_states = [d(states), d(draw.any_of(states, pair[0]))]
        for _ in range(d(tries)):
            outcome = d.rng.choice(rewards), d.rng.choice(next_states), d.rng.random() < ending
            steps.append([*pair, *outcome])
    d.rng.shuffle(steps)
    if len(pairs) > 1 and d.special("the last step is known already, and has no error"):
        state, action = steps[-1][:2]
        steps[-1:] = [ends(state, action, Q[state, action].item(), 0)] * 2
    return steps


def plans(
    lab: Any,
    seed: int,
    kind: str,
    Q: np.ndarray = draw.values(STATES, ACTIONS),
    steps: list[Step] = visits(1),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0),
    draws: int = 2,
    one_agent: bool = False,
    times: int = 1,
    **settings: Any,
) -> Observed:
    """Earlier steps fill the model. Setting Q after them wipes out their random planning."""
    settings = {"alpha": alpha, "gamma": gamma, "planning_steps": 1} | settings
    seeds, agents = count(seed), list[Any]()

    def table() -> np.ndarray:
        if not (one_agent and agents):
            agents.append(getattr(lab, kind)(*Q.shape, **settings, seed=next(seeds)))
            for step in steps[:-1]:
                agents[-1].observe(*step)
                if times > 1:
                    with summed_up(f"and so on, {times:,} times in all"):
                        for _ in range(times - 1):
                            agents[-1].observe(*step)
        if len(agents) == 2:  # what one agent is told must not reach another
            agents[0].observe(*ends(steps[0][0], steps[0][1], 50, 0))
        fill(agents[-1], Q=Q)
        agents[-1].observe(*steps[-1])
        return np.array(agents[-1].Q)

    yield "Q", Sample(table, draws, shares=draws >= 100)


def counts(lab: Any, seed: int, kind: str, Q: Any, steps: list[Step], **settings: Any) -> Observed:
    agent = getattr(lab, kind)(*Q.shape, seed=seed, **settings)
    fill(agent, Q=Q)
    for step in steps:
        agent.observe(*step)
        yield "`updates`", agent.updates


def memory(lab: Any, seed: int, kind: str, quarter: int = draw.any_of(*range(125, 130))) -> Any:
    """Planning draws from all the pairs seen, however many, and from no others"""
    Q, missed = np.zeros((8 * quarter, 6)), []  # half of it is seen: as many pairs as Taxi has
    agent = getattr(lab, kind)(*Q.shape, planning_steps=1, alpha=0.5, seed=seed)
    with summed_up(f"agent.observe is called once for each pair in states 0 to {4 * quarter - 1}"):
        for state, action in np.ndindex(4 * quarter, 6):
            agent.observe(*ends(state, action, 1.0, len(Q) - 1))

    def replayed() -> int:
        fill(agent, Q=Q)
        agent.observe(*ends(4 * quarter - 1, 5, 1.0, len(Q) - 1))
        states = np.nonzero(agent.Q)[0]
        missed.append(len(states) < 2)
        return min(states, default=0) // quarter * quarter

    yield f"the first of the {quarter} states among which it planned", Sample(replayed, 200)
    if 0.2 < np.mean(missed) < 0.95:
        raise Wrong(f"{np.mean(missed):.0%} of the planning steps replayed no seen pair", "wasted")


def dyna_checks(question: Question, kind: str, each: int = 1, **direct: Any) -> Any:
    """Add what holds of all Dyna agents, and return `check`. A planning step is `each` updates."""
    check = partial(question.check, kind=kind)
    check(
        "direct",
        "With no planning steps, it is Q-learning",
        worked(steps=[on(0, 1, 2, 1)], expected=[({(0, 1): 3.05}, 1)]),  # the target is 9.2
        worked(steps=[ends(0, 1, 2, 1)], expected=[({(0, 1): 1.25}, 1)]),
        **direct | {"Q": SMALL, "steps": visits(2, 1), "planning_steps": 0},
    )(plans)
    check(
        "updates",
        "`updates` counts the direct update and every planned one, even if it changes nothing",
        worked(Q=[[4]], steps=[ends(0, 0, 4, 0)], planning_steps=2, expected=1 + 2 * each),
        **SAMPLED | {"steps": visits(3, 1, 1), "planning_steps": draw.count(Size(0, 120))},
    )(counts)
    return check


def add_draws(check: Any, weight: float, old: float, new: float) -> None:
    """In the example, planning gives the `old` pair that value, or else the `new` pair."""
    rising = [on(0, 0, 6, 3), ends(3, 0, 15, 1)]  # the direct update raises the old pair's target
    # Its state has three pairs to the newest state's one, and one of them has five outcomes.
    uneven = [*(ends(0, 1, r, 1) for r in range(2, 7)), on(0, 0, 6, 2), ends(0, 2, 8, 1), rising[1]]
    check(
        "draws",
        "After the direct update, draws are independent and uniform over the pairs seen",
        worked(steps=rising, expected=[({(0, 0): old}, 0.5), ({(3, 0): new}, 0.5)]),
        worked(steps=[on(0, 0, 6, 2), on(3, 1, 0, 1)], planning_steps=2, draws=400),
        worked(steps=rising, one_agent=True),  # a generator that is seeded again repeats itself
        worked(steps=uneven, draws=600),
        **SAMPLED | {"weight": weight, "steps": visits(3, 1, 1), "draws": 150},
    )(plans)
    check(weight=0.5, count=1, hidden=1, seconds=10)(memory)
