"""Hidden cases: further inputs for each public check, so that hard-coding earns nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from assignments.lab05.checks import encoders, grid, learning
from assignments.lab05.checks.training import AUDITS
from rlgrade.authoring.optimum import optimal_q
from rlgrade.checks.loops import N_ACTIONS, N_STATES, Episode, episode
from rlgrade.checks.model import Case, case
from rlgrade.worlds import MDP

KINDS = ["integer", "tuple", "array"]
# For each cell that is asked about: the action that starts the north way, and the south way.
WAYS = {(1, 0): ("north", "south"), (2, 0): ("north", "east"), (2, 1): ("west", "east")}


def numbers(rng: Generator, *shape: int, low: float = -3, high: float = 3) -> Any:
    return rng.uniform(low, high, shape).round(2).tolist()


def some_actions(rng: Generator, n_actions: int, count: int) -> list[int]:
    return sorted(rng.choice(n_actions, count, replace=False).tolist())


def inner_product(rng: Generator) -> list[Case]:
    return [case(x=numbers(rng, d), weights=numbers(rng, 3, d)) for d in (1, 4, 7)]


def legal_values(rng: Generator, masks: bool) -> list[Case]:
    cases = []
    for n, kind in zip((2, 6, 5), KINDS, strict=True):
        infos: list[Any] = ["absent", "no mask", None]
        if masks:
            infos = [some_actions(rng, n, n - 1), "absent", [0], list(range(n)), [n - 1], "no mask"]
        cases.append(case(q=numbers(rng, n), kind=kind, infos=infos))
    return cases


def choice(rng: Generator, n: int, ties: int, legal: int, draws: int, **agent: Any) -> Case:
    """`ties` of the `legal` actions share the best value. Every illegal one is worth more."""
    order = rng.permutation(n)
    q = np.array(numbers(rng, n, low=-9, high=-4))
    q[order[:ties]], q[order[legal:]] = -3.5, 2.0
    epsilon, chances = agent.get("epsilon", 0), np.zeros(n)
    chances[order[:legal]] = epsilon / legal
    chances[order[:ties]] += (1 - epsilon) / ties
    mask = sorted(order[:legal]) if legal < n else None
    return case(q=q, legal=mask, draws=draws, expected=chances, **agent)


def choices(*shapes: tuple[int, int, int, int], **more: Any) -> Callable[[Generator], list[Case]]:
    return lambda rng: [choice(rng, *shape, **more) for shape in shapes]


def box(rng: Generator, dimensions: int) -> list[list[float]]:
    spans = rng.permutation([0.02, 3.0, 150.0, 40.0])[:dimensions]
    return [(span * (rng.uniform(-1.5, 1) + np.arange(2))).round(3).tolist() for span in spans]


def probing(rng: Generator, shapes: list[tuple[int, int, int]], **more: Any) -> list[Case]:
    """Each shape is (dimensions, actions, tilings)."""
    cases = []
    for k, n_actions, tilings in shapes:
        positions = encoders.inside(k) + numbers(rng, 4, k, low=0.05, high=0.8)
        cases.append(encoders.probing(box(rng, k), n_actions, tilings, positions, **more))
    return cases


def walks(rng: Generator, *shapes: tuple[int, dict[str, int]]) -> list[Case]:
    return [
        case(box=box(rng, k), through=numbers(rng, k, low=0.2, high=0.8), options=options)
        for k, options in shapes
    ]


def unbounded(rng: Generator) -> list[Case]:
    cases = [case(box=box(rng, 1)), case(box=[[-1e6, 1e6], [0, 1]])]
    for axis, end in ((0, 1), (1, 0), (2, 1)):
        sides: list[list[Any]] = box(rng, 3)
        sides[axis][end] = ("-inf", "inf")[end]
        cases.append(case(box=sides))
    return cases


def script(rng: Generator, shape: tuple[int, int], count: int, endings: bool) -> list[list[Any]]:
    flags = [(False, True), (True, False), (False, False), (True, True), (False, False)]
    return [
        [*rng.integers(shape), numbers(rng), *rng.integers(shape), *flags[i % 5 if endings else 2]]
        for i in range(count)
    ]


def rates(rng: Generator) -> dict[str, float]:
    return {"alpha": numbers(rng, low=0.05, high=0.3), "gamma": numbers(rng, low=0.6, high=0.95)}


def updates(rng: Generator, counts: list[int], endings: bool, **more: Any) -> list[Case]:
    return [
        case(
            features=numbers(rng, 3, 4, 4, low=-1, high=1.5),
            w=numbers(rng, 4),
            steps=script(rng, (3, 4), count, endings),
            **rates(rng),
            **more,
        )
        for count in counts
    ]


def masked_updates(rng: Generator, agent: str) -> list[Case]:
    cases = updates(rng, [5], True, agent=agent, legal=[1, 3])
    for step in cases[0].inputs["steps"]:
        step[4] |= 1  # a legal next action
    return cases + updates(rng, [2, 8], True, agent=agent)


def next_values(rng: Generator, agent: str) -> list[Case]:
    cases = []
    for n, count in ((2, 2), (5, 5), (6, 6), (4, 1), (5, 2), (6, 3)):
        legal = some_actions(rng, n, count)
        inputs = {"features": numbers(rng, n, 3), "w": numbers(rng, 3), "agent": agent}
        cases.append(case(next_action=legal[-1], legal=legal if count < n else None, **inputs))
    return cases


def tables(rng: Generator, agent: str) -> list[Case]:
    return [
        case(agent=agent, shape=shape, steps=script(rng, shape, 15, True), **rates(rng))
        for shape in ((2, 3), (4, 2))
    ]


def episodes(rng: Generator) -> list[Case]:
    def one(end: str) -> Episode:
        count = int(rng.integers(1, 8))
        return episode(rng.permutation(N_STATES)[: count + 1].tolist(), numbers(rng, count), end)

    ends = ["truncated", "both", "terminated", "truncated", "terminated"]
    return [
        case(
            episodes=list(map(one, ends[skip:])),
            actions=rng.permutation(N_ACTIONS),
            first_seed=seed,
        )
        for skip, seed in ((0, 0), (1, None), (3, int(rng.integers(1000))))
    ]


def episodes_with(rng: Generator, **more: Any) -> list[Case]:
    return [case(**each.inputs, **more) for each in episodes(rng)]


def other_car(rng: Generator, agent: str) -> list[Case]:
    """The actions have other names, and the observations other units."""
    pushes = np.roll([-learning.PUSH, 0, learning.PUSH], rng.integers(1, 3)).tolist()
    return [learning.driving(agent, pushes, [100, 10])]


def one_update(rng: Generator, general: bool) -> list[Case]:
    if not general:  # the handout's own question comes first
        inputs = {"q": 0, "reward": 0, "alpha": 0.9, "gamma": 1}
        return [case(next_values=row, **inputs) for row in ([0, 0.48, 0, 0], numbers(rng, 4))]
    return [
        case(q=numbers(rng), reward=numbers(rng), next_values=numbers(rng, 4), **rates(rng))
        for _ in range(3)
    ]


def grid_world() -> MDP:
    """Cell (row, column) is state 4 * row + column, and the actions are in the order of MOVES."""
    rows = []
    for cell in np.ndindex(3, 4):
        for action, move in enumerate(grid.MOVES):
            there = grid.neighbour((cell[0], cell[1]), move)
            outcome = 4 * there[0] + there[1], grid.EXITS.get(there, 0.0), there in grid.EXITS
            rows.append((4 * cell[0] + cell[1], action, 1.0, *outcome))
    return MDP.from_rows(rows, start=4 * grid.START[0] + grid.START[1])


def worth_of_ways(method: str, cell: tuple[int, int], gamma: float) -> dict[str, float]:
    """Q-learning converges to Q*, and SARSA to the values of the best epsilon-greedy policy."""
    Q = optimal_q(grid_world(), gamma, 0.1 if method == "sarsa" else 0.0).reshape(3, 4, 4)
    north, south = (Q[cell][list(grid.MOVES).index(move)] for move in WAYS[cell])
    return {"north": round(north, 8), "south": round(south, 8)}


def ways(*rows: tuple[str, tuple[int, int], float]) -> Callable[[Generator], list[Case]]:
    return lambda _: [
        case(method=m, cell=cell, gamma=gamma, expected=worth_of_ways(m, cell, gamma))
        for m, cell, gamma in rows
    ]


def by_inputs(make: Callable[[Generator], list[Case]]) -> Callable[[Generator], list[Case]]:
    """For a judge that needs no expected value, which keeps the reference's out of the key."""
    return lambda rng: [Case(each.inputs, "from the inputs") for each in make(rng)]


PROPERTIES: dict[str, Callable[[Generator], list[Case]]] = {
    "q_values/no_mask": partial(legal_values, masks=False),
    "q_values/mask": partial(legal_values, masks=True),
    "one_hot/square": lambda _: [case(n_states=n, n_actions=n) for n in (1, 2, 6)],
    "one_hot/oblong": lambda _: [
        case(n_states=s, n_actions=a) for s, a in ((1, 3), (16, 4), (2, 7))
    ],
    "tile_coding/active": partial(probing, shapes=[(1, 5, 16), (2, 2, 5), (3, 2, 3)], twice=True),
    "tile_coding/apart": partial(probing, shapes=[(1, 6, 8), (2, 5, 8)]),
    "tile_coding/width": lambda rng: walks(rng, (1, {}), (2, {})),
    "tile_coding/offsets": lambda rng: walks(
        rng, (1, {"tilings": 16}), (2, {}), (3, {"max_size": 20011})
    ),
    "tile_coding/edges": lambda rng: [
        encoders.around_the_edge(box(rng, k), n_actions) for k, n_actions in ((1, 4), (2, 3))
    ],
    "tile_coding/full_table": lambda rng: [
        encoders.overfilling(box(rng, k), size, count)
        for k, size, count in ((2, 199, 100), (3, 601, 200))
    ],
    "tile_coding/unbounded": unbounded,
    **{f"train/{id}": episodes for id in AUDITS},
    "train/info": partial(episodes_with, bare=[1, 4, 8]),
    "train/again": partial(episodes_with, calls=2),
    "shortest_change/a": lambda _: [case(mark="C")],
    "shortest_change/b": lambda _: [case(mark="D")],
}

HIDDEN: dict[str, Callable[[Generator], list[Case]]] = {
    **{label: by_inputs(make) for label, make in PROPERTIES.items()},
    "q_values/inner_product": inner_product,
    "optimal_action/best": choices((2, 1, 2, 30), (5, 1, 5, 30), (6, 1, 6, 30)),
    "optimal_action/ties": choices((5, 2, 5, 900), (6, 4, 6, 1500)),
    "optimal_action/mask": choices((4, 1, 1, 30), (6, 1, 3, 30), (5, 1, 4, 30), kind="tuple"),
    "epsilon_greedy/greedy": choices((5, 1, 5, 30), (5, 3, 5, 900), epsilon=0),
    "epsilon_greedy/exploring": choices((2, 1, 2, 1500), (5, 1, 5, 1500), epsilon=0.45),
    "epsilon_greedy/mask": choices((4, 1, 1, 30), (6, 1, 3, 1500), epsilon=0.7, kind="integer"),
    "td_update/step": partial(updates, counts=[1, 1, 1], endings=False),
    "td_update/endings": partial(updates, counts=[1, 2, 4], endings=True),
    "td_update/sequence": partial(
        updates, counts=[3, 8], endings=False, masked=True, replaced=True
    ),
    "one_update/from_zero": partial(one_update, general=False),
    "one_update/general": partial(one_update, general=True),
    "better_way/distance": ways(
        ("q_learning", (1, 0), 0.95), ("q_learning", (2, 1), 0.99), ("sarsa", (1, 0), 0.95)
    ),
    "better_way/risk": ways(
        ("sarsa", (2, 0), 0.95),
        ("q_learning", (2, 0), 0.95),
        ("q_learning", (2, 1), 1.0),
        ("sarsa", (2, 0), 0.99),
    ),
}
for method, name in learning.AGENTS.items():
    HIDDEN[f"{method}/next_value"] = partial(next_values, agent=name)
    HIDDEN[f"{method}/update"] = partial(masked_updates, agent=name)
    HIDDEN[f"tabular/{method}"] = partial(tables, agent=name)
    HIDDEN[f"mountain_car/{method}"] = partial(other_car, agent=name)
