"""Further cases for every check: other cells, other tables, longer episodes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from assignments.lab06.checks import given, learning, packaging, reset, step, walks
from assignments.lab06.checks.cells import DOWN, GOALS, LEFT, RIGHT, SIZE, UP, at
from assignments.lab06.model import world
from rlgrade.checks.loops import episode
from rlgrade.checks.model import Case, case

Rng = np.random.Generator
ENDINGS = [(True, False), (False, True), (True, True)]


def cells(rng: Rng, count: int, margin: int = 0) -> list[int]:
    """Different cells, none a goal, and at least `margin` cells away from every wall."""
    inner = range(margin, SIZE - margin)
    free = sorted({at(row, column) for row in inner for column in inner} - set(GOALS.values()))
    return rng.choice(free, count, replace=False).tolist()


def moves(rng: Rng) -> list[Case]:
    starts = cells(rng, 4, margin=1)
    return [step.trial(starts[a], a, 800, goal) for a, goal in enumerate("BACB")]


def corners(rng: Rng) -> list[Case]:
    pushes = [(at(0, 0), LEFT), (at(0, 11), UP), (at(11, 11), RIGHT), (at(11, 0), DOWN)]
    return [step.trial(start, action, 400, "B") for start, action in pushes]


def wind(rng: Rng) -> list[Case]:
    pushes = [*zip(cells(rng, 2, margin=2), (DOWN, RIGHT), strict=True)]
    pushes += [(at(11, 3), DOWN), (at(6, 6), RIGHT)]
    return [step.trial(*push, 600, goal, True) for push, goal in zip(pushes, "ABBC", strict=True)]


def scripts(
    agent: str,
    rng: Rng,
    *,
    length: int = 6,
    end: float = 0.0,
    revisit: bool = True,
    flat: bool = False,
    **fixed: Any,
) -> list[Case]:
    """Walks through a random table. Each step ends its episode with the chance `end`."""
    cases = []
    for number in range(4):
        n_states, n_actions = (3, 2 + number) if revisit else (length + 1, 3)
        Q = rng.uniform(-6, 6, (n_states, 1 if flat else n_actions)).round(1)
        states = rng.integers(n_states, size=length + 1) if revisit else rng.permutation(n_states)
        pairs = [(int(state), int(rng.integers(n_actions))) for state in states]
        steps = []
        for t in range(length):
            flags = ENDINGS[(t + number) % 3] if rng.random() < end else (False, False)
            steps.append([*pairs[t], round(rng.uniform(-5, 5), 1), *pairs[t + 1], *flags])
        settings = {"alpha": round(rng.uniform(0.05, 0.3), 2), "gamma": rng.integers(70, 99) / 100}
        if agent == "SarsaLambda":
            settings |= {"lam": [0.6, 0.85, 0.95, 1.0][number], "replacing": number % 2 == 1}
        table = np.broadcast_to(Q, (n_states, n_actions))
        cases.append(case(agent=agent, Q=table, steps=steps, **{**settings, **fixed}))
    return cases


def against_a_wall(rng: Rng) -> list[Case]:
    """One pair again and again, so that an accumulating trace grows large."""
    steps = [[0, 1, reward, 0, 1, False, False] for reward in rng.uniform(-3, 3, 15).round(1)]
    settings: Any = {"alpha": 0.05, "gamma": 1.0, "lam": 0.95, "replacing": False}
    return [case(agent="SarsaLambda", Q=[[2.0, -1.0]], steps=steps, **settings)]


def crossing(id: str, rng: Rng) -> list[Case]:
    return [learning.crossing(id, world("pond").relabelled(int(rng.integers(2**30)))[0])]


def loops(rng: Rng) -> list[Case]:
    episodes = [
        episode(rng.permutation(10)[:5].tolist(), rng.uniform(-5, 5, 4).round(1).tolist(), end)
        for end in ("both", "truncated", "terminated")
    ]
    return [given.loop(*episodes, first_seed=0)]


def drawings(actions: list[int], rng: Rng) -> list[Case]:
    return [
        case(
            goal=goal,
            starts=cells(rng, 4, margin=3 * bool(actions)),
            actions=actions,
            expected="map",
        )
        for goal in GOALS
    ]


traces = partial(scripts, "SarsaLambda")
# Where every step ends its episode and the table is flat, only the flags are tested.
LAST_STEPS: Any = {"length": 3, "end": 1.0, "revisit": False, "flat": True}

HIDDEN: dict[str, Callable[[Rng], list[Case]]] = {
    "world_reset/spaces": lambda rng: [case(goal=goal, expected=reset.SPACES) for goal in "BC"],
    "world_reset/starts": lambda rng: [case(goal="C", draws=2000, expected="model")],
    "world_reset/chosen_start": lambda rng: [case(goal="C", states=cells(rng, 30))],
    "world_reset/seed": lambda rng: [
        case(first_seed=rng.integers(2**30), episodes=30, expected="repeats")
    ],
    "world_step/moves": moves,
    "world_step/walls": corners,
    "world_step/wind": wind,
    "world_step/gusts": lambda rng: [walks.upwind("B", at(10, 0))],
    "world_step/walk": lambda rng: [walks.tour("C", True)],
    "world_step/rewards": lambda rng: [walks.tour("B", True), walks.tour("C", False)],
    "world_step/endings": lambda rng: [walks.tour("A", True), walks.tour("C", True, False)],
    "world_step/seed": lambda rng: [
        case(wind=True, start=at(8, 2), actions=[DOWN, LEFT, UP], episodes=30, expected="repeats")
    ],
    "world_step/observations": lambda rng: [
        case(start=at(8, 4), actions=[LEFT, UP, UP], expected="unchanged")
    ],
    "world_render/map": partial(drawings, []),
    "world_render/moving": partial(drawings, [DOWN, LEFT]),
    "world_register/variants": lambda rng: [packaging.made("A", False, wind=False)],
    "world_register/time_limit": lambda rng: [packaging.made("C", True, wind=True)],
    "world_register/check_env": lambda rng: [
        case(id="PuddleWorldB-v0"),
        case(id="PuddleWorldC-v0", wind=True),
    ],
    "q_learning/target": partial(scripts, "QLearning"),
    "q_learning/endings": partial(scripts, "QLearning", **LAST_STEPS),
    "sarsa/target": partial(scripts, "Sarsa"),
    "sarsa/endings": partial(scripts, "Sarsa", **LAST_STEPS),
    "sarsa_lambda/lambda_zero": partial(traces, lam=0.0),
    "sarsa_lambda/endings": partial(traces, **{**LAST_STEPS, "length": 1}),
    "sarsa_lambda/decay": partial(traces, length=12, revisit=False),
    "sarsa_lambda/accumulating": lambda rng: (
        traces(rng, length=10, gamma=1.0, replacing=False) + against_a_wall(rng)
    ),
    "sarsa_lambda/replacing": partial(traces, length=10, gamma=1.0, replacing=True),
    "sarsa_lambda/episodes": partial(traces, length=10, end=0.4, revisit=False, gamma=1.0),
    "sarsa_lambda/together": partial(traces, length=40, end=0.08, alpha=0.05),
    **{f"pond/{id}": partial(crossing, id) for id in learning.AGENTS},
    "pond/act": lambda rng: [given.choice([0.5, 2.0, 2.0], 0.6, [0.2, 0.4, 0.4])],
    "pond/train": loops,
}
