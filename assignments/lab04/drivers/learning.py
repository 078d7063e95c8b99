"""Puts the student's parts together, on tasks that are small enough to learn every time."""

import random
from collections.abc import Sequence
from functools import cache, partial
from itertools import product
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.model import Wrong
from rlgrade.worlds import MDP, TableEnv, lake, taxi

TAXI_LIMIT = 200
HANDS = [(total, ace) for ace, total in product((False, True), range(12, 22))]
DECK = [*range(1, 10), 10, 10, 10, 10]


@cache
def taxi_to(destination: int) -> MDP:
    """The quarter of Taxi in which all fares go to one place. Its state is Taxi's, over 4."""
    whole, kept = taxi(), slice(destination, None, 4)
    parts = whole.prob[kept], whole.successor[kept] // 4, whole.reward[kept]
    return MDP(*parts, whole.terminated[kept], 4 * whole.start[kept], np.arange(125))


def trained(
    kind: type, world: MDP, steps: int, limit: int | None, seed: int, **settings: Any
) -> np.ndarray:
    """The table after so many real steps. The agent meets the world under shuffled names."""
    shuffled, states, actions = world.relabelled(seed)
    agent = kind(world.n_states, world.n_actions, seed=seed + 1, **settings)
    env = TableEnv(shuffled, limit)
    state, _ = env.reset(seed=seed + 2)
    for _ in range(steps):
        action = agent.act(state)
        reached, reward, terminated, truncated, _ = env.step(action)
        agent.observe(state, action, reward, reached, terminated)
        state = env.reset()[0] if terminated or truncated else reached
    Q = np.asarray(agent.Q)
    if Q.shape != (world.n_states, world.n_actions):
        raise Wrong(f"Q should have one row for each state, but its shape is {Q.shape}")
    return Q[np.ix_(states, actions)]


def drive(
    lab: ModuleType, agent: str, destination: int, scored: bool, seed: int, **settings: Any
) -> dict[str, Any]:
    kind = getattr(lab, agent)
    kind(2, 2).observe(0, 0, 0.0, 1, False)  # a stub shows now, before the world is built
    world = taxi_to(destination)
    Q = trained(kind, world, limit=TAXI_LIMIT, seed=seed, **settings)
    starts = np.flatnonzero(world.start).tolist()
    return {"Q": Q, "score": scored and lab.greedy_return(world.to_P(), Q.copy(), starts)}


def skate(
    lab: ModuleType, rows: list[str], scored: bool, gamma: float, seed: int, **settings: Any
) -> dict[str, Any]:
    world = lake(rows)
    Q = trained(lab.ExpectedDyna, world, limit=None, seed=seed, gamma=gamma, **settings)
    return {"Q": Q, "score": scored and lab.policy_value(world.to_P(), Q.argmax(axis=1), gamma)}


def decide(lab: ModuleType, method: str, dealer_card: int, effort: int, seed: int) -> list[Any]:
    """What the search returns for each hand from 12 to 21."""
    simulator = lab.BlackjackSimulator(dealer_card, partial(random.Random(seed).choice, DECK))
    if method == "uct":
        return [lab.uct(simulator, hand, effort) for hand in HANDS]
    return [lab.rollout(simulator, hand, lambda hand: int(hand[0] < 20), effort) for hand in HANDS]


def open_cells(rows: Sequence[str]) -> list[int]:
    return [state for state, letter in enumerate("".join(rows)) if letter in "SF"]


def sweep_lake(lab: ModuleType, rows: list[str], gamma: float, sweeps: int) -> Any:
    V, P = np.array(lab.optimistic_bound(list(rows), gamma), dtype=float), lake(rows).to_P()
    for _ in range(sweeps):
        lab.sweep(P, V, open_cells(rows), gamma)
    return V


def try_lake(lab: ModuleType, rows: list[str], gamma: float, updates: int, seed: int) -> Any:
    """Trials from the start, until they have made so many updates."""
    V, P = np.array(lab.optimistic_bound(list(rows), gamma), dtype=float), lake(rows).to_P()
    start, rng = "".join(rows).index("S"), np.random.default_rng(seed)
    updated: list[Any] = []
    for _ in range(updates // 2):  # in case the trials list nothing
        updated.extend(lab.rtdp_trial(P, V, start, gamma, rng, 100))
        if len(updated) >= updates:
            break
    return {"V": V, "updated": set(updated)}


def label_lake(
    lab: ModuleType, rows: list[str], gamma: float, tolerance: float, trials: int, seed: int
) -> Any:
    V = np.zeros(len("".join(rows)))
    V[open_cells(rows)] = 1
    P, start, rng = lake(rows).to_P(), "".join(rows).index("S"), np.random.default_rng(seed)
    solved: set[int] = set()
    for _ in range(trials):
        lab.labeled_rtdp_trial(P, V, solved, start, gamma, rng, tolerance, 50)
        if start in solved:
            break
    return {"V": V, "solved": solved}
