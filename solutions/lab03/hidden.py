"""Lab 3's hidden cases: the public checks again, with other sizes and numbers.

Each check's cases stay on that check's own subject, so that one fault does not cost them all.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from assignments.lab03.checks import LAB
from assignments.lab03.checks.extras import LEFT, ONWARD, RIGHT
from assignments.lab03.checks.strategy import HARD, SOFT
from assignments.lab03.checks.updates import repeated, step
from rlgrade.authoring.optimum import optimal_q
from rlgrade.checks.loops import N_ACTIONS, N_STATES, Episode, earnings, episode
from rlgrade.checks.model import Case, case
from rlgrade.worlds import MDP, state_values

from .lab03 import epsilon_greedy_probs

Maker = Callable[[Generator], list[Case]]
ENDS = ["", "terminated", "truncated", "both"]


def numbers(rng: Generator, *shape: int) -> np.ndarray:
    """All different, and of both signs."""
    return rng.choice(np.arange(-90, 90), shape, replace=False) / 10


def between(rng: Generator, low: float, high: float) -> float:
    return round(rng.uniform(low, high), 2)


def settings(rng: Generator) -> dict[str, float]:
    return {"alpha": between(rng, 0.1, 0.45), "gamma": between(rng, 0.6, 0.95)}


def row(rng: Generator, size: int, best: int = 1) -> np.ndarray:
    """Action values, of which `best` tie for the top. They may all lie far from 0."""
    q = numbers(rng, size) + rng.choice([-20, 0, 20])
    q[np.argsort(q)[-best:]] = q.max()
    return q.round(1)


def probs(rng: Generator, shapes: list[tuple[int, int]]) -> list[Case]:
    return [case(q=row(rng, *shape), epsilon=between(rng, 0.05, 0.95)) for shape in shapes]


def acts(rng: Generator, plans: list[tuple[int, int, float, int]]) -> list[Case]:
    cases = []
    for size, best, epsilon, draws in plans:
        Q, state = np.array([row(rng, size, best) for _ in range(4)]), rng.integers(4)
        chances = epsilon_greedy_probs(Q[state], epsilon)
        cases.append(case(Q=Q, state=state, epsilon=epsilon, draws=draws, expected=chances))
    return cases


def act_reads(rng: Generator) -> list[Case]:
    Q = numbers(rng, 3, 5)
    ask = partial(case, Q=Q, epsilon=0.0, draws=100)
    return [
        ask(state=2, values=-Q[2], expected=np.eye(5)[Q[2].argmin()]),
        ask(state=0, first_epsilon=0.7, expected=np.eye(5)[Q[0].argmax()]),
    ]


def random_steps(rng: Generator, count: int, ends: list[str], size: int = 4) -> list[Any]:
    pairs = rng.integers(size, size=(count, 4)).tolist()
    return [
        step(s, a, between(rng, -9, 9), s2, a2, ends[at % len(ends)])
        for at, (s, a, s2, a2) in enumerate(pairs)
    ]


def td(rng: Generator, ends: list[str], count: int = 1, size: int = 4, **more: Any) -> list[Case]:
    return [
        case(
            Q=numbers(rng, size + 1, size),
            steps=random_steps(rng, count, ends[at:] + ends[:at], size),
            **settings(rng) | more,
        )
        for at in range(4)
    ]


def next_values(rng: Generator, agent: str) -> list[Case]:
    cases = []
    for size, best in [(2, 1), (4, 1), (4, 2), (5, 1), (6, 3), (6, 6)]:
        Q, epsilon = np.array([row(rng, size, best) for _ in range(3)]), between(rng, 0.05, 0.9)
        pair = [rng.integers(3), rng.integers(size)]
        chances = epsilon_greedy_probs(Q[pair[0]], epsilon)
        cases.append(case(agent=agent, Q=Q, pair=pair, epsilon=epsilon, probs=chances))
    return cases


def fixed_point(rng: Generator, agent: str) -> list[Case]:
    """Every step of a random deterministic MDP, in which state 3 is the end."""
    successors = rng.permutation([0, 0, 1, 1, 2, 2, 2, 3, 3]).reshape(3, 3).tolist()
    rewards, policy = numbers(rng, 3, 3).tolist(), [*rng.permutation(3).tolist(), 0]
    moves = [(s, a, successors[s][a], rewards[s][a]) for s, a in np.ndindex(3, 3)]
    world = MDP.from_rows([(s, a, 1, to, r, to == 3) for s, a, to, r in moves])
    if agent == "Sarsa":
        Q = world.reward[..., 0] + 0.8 * state_values(world, policy, 0.8)[world.successor[..., 0]]
    else:
        Q = optimal_q(world, 0.8, epsilon=0.2 if agent == "ExpectedSarsa" else 0.0)
    steps = [step(s, a, r, to, policy[to], "terminated" * (to == 3)) for s, a, to, r in moves]
    return [repeated(agent, Q.tolist(), steps, rounds=250 if agent == "DoubleQLearning" else 100)]


def double_updates(rng: Generator, ends: list[str]) -> list[Case]:
    cases = []
    for one in random_steps(rng, 5, ends):
        s, a, reward, s2, _, terminated, _ = one
        tables, chosen = numbers(rng, 2, 5, 4), settings(rng)
        legal = []
        for mine, other in (tables, tables[::-1]):
            target = reward + (not terminated) * chosen["gamma"] * other[s2, mine[s2].argmax()]
            legal.append(mine[s, a] + chosen["alpha"] * (target - mine[s, a]))
        cases.append(case(Q=tables[0], Q2=tables[1], step=one, expected=legal, **chosen))
    return cases


def double_values(rng: Generator) -> list[Case]:
    Q, Q2 = numbers(rng, 2, 3, 5)
    return [case(Q=Q, Q2=Q2, state=state, expected=Q[state] + Q2[state]) for state in range(3)]


def trajectory(rng: Generator, steps: int, repeats: bool, end: str = "terminated") -> list[Any]:
    """One episode among 6 states and 3 actions, which ends in state 6."""
    states = rng.choice(2 if repeats else 6, steps, replace=repeats)
    pairs = [*zip(states.tolist(), rng.integers(3, size=steps).tolist(), strict=True), (6, 0)]
    return [
        step(*pairs[t], between(rng, -9, 9), *pairs[t + 1], end * (t == steps - 1))
        for t in range(steps)
    ]


def monte_carlo(
    rng: Generator, lengths: list[int], repeats: bool = False, end: str = "terminated"
) -> list[Case]:
    # Before a truncated episode, state 6 learns values that a bootstrap would add.
    lead = [step(6, a, between(rng, 1, 9), 0, 0, "terminated") for a in range(3)]
    return [
        case(
            agent="MonteCarlo",
            Q=np.zeros((7, 3)),
            steps=lead * (end == "truncated")
            + [one for steps in lengths for one in trajectory(rng, steps, repeats, end)],
            **settings(rng),
        )
        for _ in range(3)
    ]


def monte_carlo_limit(rng: Generator) -> list[Case]:
    short = [one for count in (3, 5, 2, 6) for one in trajectory(rng, count, repeats=False)]
    # As long as an early episode on the cliff. No pair repeats: that is another check's subject.
    long = [step(t // 3, t % 3, between(rng, -9, 9), (t + 1) // 3, (t + 1) % 3) for t in range(399)]
    long.append(step(133, 0, 5, 134, 0, "terminated"))
    return [
        Case(repeated("MonteCarlo", [[0] * 3] * n_states, steps, rounds).inputs)
        for n_states, steps, rounds in ((7, short, 40), (135, long, 1))
    ]


def episodes(rng: Generator, ends: list[str]) -> list[Episode]:
    counts = rng.integers(1, 8, len(ends)).tolist()
    return [
        episode(rng.integers(N_STATES, size=count + 1).tolist(), numbers(rng, count).tolist(), end)
        for count, end in zip(counts, ends, strict=True)
    ]


def trainings(
    rng: Generator, ends: list[str], zero: bool = False, seed: bool = False
) -> list[Case]:
    cases = []
    for count in (1, 4, 7):
        scripts = episodes(rng, (ends * count)[:count])
        actions = rng.permutation(range(0 if zero else 1, N_ACTIONS))
        seeded = {"first_seed": rng.integers(10**6)} if seed else {}
        cases.append(case(episodes=scripts, actions=actions, expected="audited", **seeded))
    return cases


def evaluations(rng: Generator, ends: list[str], limits: bool = False) -> list[Case]:
    cases = []
    for count in (1, 3, 6):
        scripts = episodes(rng, (ends * count)[:count])
        limit = {"max_steps": count + 1} if limits else {}
        mean = np.mean([earnings(script, limit.get("max_steps")) for script in scripts])
        seeds, actions = rng.choice(1000, count, replace=False), rng.permutation(N_ACTIONS)
        cases.append(case(episodes=scripts, actions=actions, seeds=seeds, expected=mean, **limit))
    return cases


def models(
    rng: Generator,
    chances: list[float],
    anywhere: bool = False,
    exploring: bool = False,
    lowest: float = 0,
) -> list[Case]:
    """Random MDPs. Episodes end in state 0, which is absorbing, or else `anywhere`."""
    cases = []
    for n_states, n_actions in [(3, 2), (4, 5), (6, 3)]:
        P = [[[(1.0, 0, 0.0, True)]] * n_actions for _ in range(n_states)]
        for s, a in product(range(1, n_states), range(n_actions)):
            targets = rng.integers(n_states, size=len(chances)).tolist()
            P[s][a] = [
                (p, to, between(rng, lowest, lowest + 15), to == 0 or anywhere and a != s % 2)
                for p, to in zip(chances, targets, strict=True)
            ]
        options = {"gamma": between(rng, 0.6, 0.85)}
        options |= {"epsilon": between(rng, 0.1, 0.6)} if exploring else {}
        cases.append(case(P=P, expected=optimal_q(MDP.from_P(P), **options), **options))
    return cases


def ring(rng: Generator) -> list[Case]:
    """Values creep round a loop of states, and take hundreds of sweeps to settle."""
    P = [[[(1.0, (s + 1) % 4, between(rng, -9, -1), False)] for _ in range(2)] for s in range(4)]
    return [case(P=P, gamma=0.95, expected=optimal_q(MDP.from_P(P), 0.95))]


def relabelled(rng: Generator, public: Case) -> list[Case]:
    return [case(**public.inputs, relabel=rng.integers(10**6), expected="the optimum")]


HIDDEN: dict[str, Maker] = {
    "epsilon_greedy/probs": partial(probs, shapes=[(size, 1) for size in range(1, 8)]),
    "epsilon_greedy/probs_ties": partial(probs, shapes=[(3, 2), (4, 4), (5, 2), (6, 3), (7, 6)]),
    "epsilon_greedy/act": partial(acts, plans=[(2, 1, 0.1, 3000), (6, 1, 0.8, 1500)]),
    "epsilon_greedy/act_ties": partial(acts, plans=[(4, 2, 0.0, 400), (6, 4, 0.0, 800)]),
    "epsilon_greedy/act_both": partial(acts, plans=[(4, 2, 0.45, 1000)]),
    "epsilon_greedy/act_reads": act_reads,
    "step_size/number": lambda rng: [
        case(alpha=alpha, pairs=rng.integers(2, size=(6, 2)))
        for alpha in (between(rng, 0.01, 0.2), between(rng, 0.6, 0.99))
    ],
    "step_size/function": lambda rng: [
        case(alpha=[between(rng, 1, 5), 5], pairs=[rng.integers(5, size=2)] * calls)
        for calls in (5, 300)
    ],
    "step_size/pairs": lambda rng: [
        case(alpha=[between(rng, 1, 2), 2], pairs=rng.integers(shape, size=(40, 2)))
        for shape in ([2, 5], [5, 2])
    ],
    "td_update/target": lambda rng: td(rng, [""], 3, worth=between(rng, -9, 9)),
    "td_update/terminated": lambda rng: td(rng, ["terminated", "both"], worth=between(rng, 3, 9)),
    "td_update/truncated": lambda rng: td(rng, ["truncated"], worth=between(rng, -9, -3)),
    "td_update/rate": lambda rng: td(rng, ENDS[:2], 8, 2, alpha=[1.5, 2], worth=0),
    "double_q/values": double_values,
    "double_q/target": partial(double_updates, ends=[""]),
    "double_q/endings": partial(double_updates, ends=ENDS[1:]),
    "double_q/coin": lambda rng: [
        case(pairs=[(1, 2), (0, 0)], rounds=1200, alpha=0.4, terminated=False, expected="fair")
    ],
    "double_q/counts": lambda rng: [
        case(pairs=pairs, rounds=8, alpha=[between(rng, 1, 3), 4], terminated=end, expected="own")
        for pairs, end in zip(rng.integers([2, 3], size=(2, 5, 2)), (False, True), strict=True)
    ],
    "double_q/fixed_point": partial(fixed_point, agent="DoubleQLearning"),
    "monte_carlo/returns": partial(monte_carlo, lengths=[6]),
    "monte_carlo/first_visit": lambda rng: (
        monte_carlo(rng, [8, 5], repeats=True) + monte_carlo(rng, [150], repeats=True)[:1]
    ),
    "monte_carlo/mean": partial(monte_carlo, lengths=[3, 1, 6, 4, 5]),
    "monte_carlo/truncated": partial(monte_carlo, lengths=[4], end="truncated"),
    "monte_carlo/fixed_point": monte_carlo_limit,
    "train/updates": partial(trainings, ends=["terminated"]),
    "train/flags": partial(trainings, ends=["truncated", "both", "terminated"]),
    "train/actions": partial(trainings, ends=["truncated", "terminated"], zero=True),
    "train/returns": partial(trainings, ends=["terminated", "truncated"]),
    "train/seed": partial(trainings, ends=["terminated"], seed=True),
    "evaluate/mean": partial(evaluations, ends=["terminated"]),
    "evaluate/truncated": partial(evaluations, ends=["truncated", "both", "terminated"]),
    "evaluate/max_steps": partial(evaluations, ends=["never", "terminated"], limits=True),
    "value_iteration/backup": partial(models, chances=[1.0], lowest=-12),
    "value_iteration/outcomes": partial(models, chances=[0.2, 0.5, 0.3]),
    "value_iteration/terminated": partial(models, chances=[1.0], anywhere=True),
    "value_iteration/epsilon": partial(models, chances=[1.0], exploring=True),
    "value_iteration/convergence": ring,
    # The public cases hold every hand already. A new order shows that no answer hangs on the last.
    "blackjack_policy/hard": lambda rng: [case(hands=rng.permutation(HARD))],
    "blackjack_policy/soft": lambda rng: [case(hands=rng.permutation(SOFT))],
    "extra_exploring_starts/hands": lambda rng: [
        case(states=rng.permutation(SOFT + HARD[80:]), rounds=4, expected="as asked")
    ],
    "extra_exploring_starts/starts": lambda rng: [case(episodes=800, expected="uniform")],
    "extra_exploring_starts/games": lambda rng: [
        case(episodes=60, actions=[1, 0], first_seed=rng.integers(10**6), expected="audited")
    ],
    "extra_maximization_bias/moves": lambda rng: (
        [case(actions=[action], expected=[RIGHT]) for action in range(1, 10, 2)]
        + [case(actions=[2 * (n // 2), n], expected=[LEFT, ONWARD]) for n in range(10)]
    ),
    "extra_maximization_bias/rewards": lambda rng: [
        case(actions=[6, 8], draws=4000, expected="normal")
    ],
    "extra_maximization_bias/seed": lambda rng: [
        case(first_seed=rng.integers(10**6), episodes=5, expected="repeats")
    ],
}

METHODS = {"sarsa": "Sarsa", "expected_sarsa": "ExpectedSarsa", "q_learning": "QLearning"}
for id, agent in METHODS.items():
    HIDDEN[f"{id}/next_value"] = partial(next_values, agent=agent)
    HIDDEN[f"{id}/update"] = partial(td, ends=ENDS, count=4, agent=agent, epsilon=0.35)
    HIDDEN[f"{id}/fixed_point"] = partial(fixed_point, agent=agent)

for question in LAB.questions:
    for check in question.checks:
        if check.tries > 1:
            HIDDEN[f"{question.id}/{check.id}"] = partial(relabelled, public=check.cases[0])
