"""Hidden models and maps. Where a case has no `expected`, it is the reference's result."""

from typing import Any

import numpy as np
from numpy.random import Generator

from assignments.lab04.checks import LAB
from rlgrade.checks.model import Case, case

from . import legal
from .drawing import Maker, numbers, pick, several

N_STATES, N_ACTIONS = 6, 5
OVER = N_STATES - 1  # a state where nothing more happens


def random_model(
    rng: Generator,
    chances: tuple[float, ...] = (1.0,),
    live_ends: bool = False,
    loops: bool = False,
) -> Any:
    """Without `loops` every move is to a later state. Only `live_ends` end short of the last."""

    def outcome(chance: float, state: int) -> Any:
        after = int(
            rng.integers(OVER) if loops else rng.integers(state + 1, min(state + 3, OVER) + 1)
        )
        return chance, after, numbers(rng), after == OVER or (live_ends and rng.random() < 0.4)

    rows = [[[outcome(p, s) for p in chances] for _ in range(N_ACTIONS)] for s in range(OVER)]
    return [*rows, [[(1.0, OVER, 0, True)]] * N_ACTIONS]


def discount(rng: Generator) -> float:
    return pick(rng, 0.6, 0.75, 0.9)


def values(rng: Generator) -> list[float]:
    return [*numbers(rng, OVER), 0.0]


def greedy(rng: Generator, ties: bool = False, **shape: Any) -> Case:
    Q = rng.integers(2, size=(N_STATES, N_ACTIONS)) if ties else numbers(rng, N_STATES, N_ACTIONS)
    limit = {"max_steps": pick(rng, 1, 4, 17, 230)} if shape.get("loops") else {}
    return case(P=random_model(rng, **shape), Q=Q, starts=rng.integers(OVER, size=7), **limit)


def evaluation(rng: Generator, gamma: float | None = None, **shape: Any) -> Case:
    policy = rng.integers(N_ACTIONS, size=N_STATES)
    return case(P=random_model(rng, **shape), policy=policy, gamma=gamma or discount(rng))


def lake_map(rng: Generator, holes: float = 0.0, anywhere: bool = False) -> Case:
    shape = rng.choice(np.arange(2, 9), 2, replace=False) if anywhere else [pick(rng, 4, 5, 7)] * 2
    cells = np.where(rng.random(tuple(shape)) < holes, "H", "F")
    start, goal = rng.choice(cells.size, 2, replace=False) if anywhere else (0, -1)
    cells.flat[start], cells.flat[goal] = "S", "G"
    return case(desc=["".join(row) for row in cells], gamma=discount(rng))


def sweep(rng: Generator, count: int = 1, **shape: Any) -> Case:
    states = rng.integers(OVER, size=count)
    return case(P=random_model(rng, **shape), V=values(rng), states=states, gamma=discount(rng))


def trial(rng: Generator, first: int = 0, max_steps: int = 0, **shape: Any) -> Case | None:
    inputs: dict[str, Any] = {"P": random_model(rng, **shape), "V": values(rng), "start": first}
    inputs.update(gamma=discount(rng), **({"max_steps": max_steps} if max_steps else {}))
    if not (results := legal.tried(**inputs)):
        return None
    return case(**inputs, runs=400 if len(results) > 1 else 5, expected=results)


def tosses(rng: Generator) -> list[Case]:
    moves = [[(0.3, 0, 1, False), (0.3, 1, 0, False), (0.4, 2, 2, False)]]
    return [case(P=[moves] * 3, max_steps=60, expected=True)]


def rescaled(label: str) -> Maker:
    """The public cases of labeled RTDP, with rewards, values and tolerance all scaled exactly."""

    def maker(rng: Generator) -> list[Case]:
        return [scaled(each, pick(rng, 2, 4, 8)) for each in LAB.checks[label].cases]

    return maker


def scaled(public: Case, by: float) -> Case:
    inputs = dict(public.inputs)
    inputs["P"] = [
        [[(p, s, by * r, end) for p, s, r, end in pair] for pair in row] for row in inputs["P"]
    ]
    inputs.update({name: np.multiply(inputs[name], by) for name in {"V", "tolerance"} & {*inputs}})
    legal_results = [(None, (np.multiply(V, by), *rest)) for _, (V, *rest) in public.expected]
    return case(**inputs, expected=legal_results)


SLIPPERY = (0.15, 0.25, 0.6)

HIDDEN = {
    "greedy_return/mean": several(4, greedy),
    "greedy_return/terminated": several(4, greedy, live_ends=True),
    "greedy_return/ties": several(4, greedy, ties=True),
    "greedy_return/limit": several(5, greedy, loops=True),
    "policy_value/values": several(3, evaluation),
    "policy_value/outcomes": several(3, evaluation, chances=SLIPPERY),
    "policy_value/terminated": several(3, evaluation, live_ends=True),
    "policy_value/exact": several(2, evaluation, gamma=0.97, loops=True),
    "bound/distance": several(3, lake_map),
    "bound/holes": several(3, lake_map, holes=0.3),
    "bound/maps": several(5, lake_map, anywhere=True),
    "sweep/backup": several(6, sweep, loops=True),
    "sweep/outcomes": several(4, sweep, chances=SLIPPERY),
    "sweep/terminated": several(6, sweep, live_ends=True),
    "sweep/order": several(4, sweep, count=9, loops=True),
    "rtdp/backup": several(4, trial, first=OVER - 1, chances=SLIPPERY),
    "rtdp/greedy": several(8, trial, live_ends=True),
    "rtdp/outcomes": several(2, trial, first=1, chances=SLIPPERY, live_ends=True),
    "rtdp/limit": several(4, trial, max_steps=7, loops=True),
    "rtdp/generator": tosses,
    "extra_labeled_rtdp/stops": rescaled("extra_labeled_rtdp/stops"),
    "extra_labeled_rtdp/labels": rescaled("extra_labeled_rtdp/labels"),
}
