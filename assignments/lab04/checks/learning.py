"""What the end-to-end checks share. docs/labs/lab04.md has the measurements behind each margin."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.model import Case, Wrong
from rlgrade.checks.reading import as_array, as_fields
from rlgrade.worlds import MDP, TableEnv

GAMMA = 0.9  # on the lakes
ON_LAKE = f", on the slippery lake {{rows}} with gamma={GAMMA}"  # the end of a story
SMALL_LAKE = ["SFH", "FFF", "HFG"]
TINY_LAKE = ["HSF", "HFG"]
WIDE_LAKE = [
    "SFFFFFFFFF",
    "FFFFFFHFFF",
    "FHFFFFFFFF",
    "FFFGFFFFHF",
    "FFFFFHFFFF",
    "FFHFFFFFFF",
    "FFFFFFFHFF",
    "FFFFHFFFFF",
    "HFFFFFFFFH",
    "FFFFFFHFFF",
]


def trained(kind: type, world: MDP, steps: int, limit: Any, seed: int, **settings: Any) -> Any:
    """The table after so many real steps. The agent meets the world under shuffled names."""
    shuffled, states, actions = world.relabelled(seed)
    agent = kind(world.n_states, world.n_actions, seed=seed + 1, **settings)
    env = TableEnv(shuffled, limit)
    state, _ = env.reset(seed=seed + 2)
    for _ in range(steps):
        action = agent.act(state)
        next_state, reward, terminated, truncated, _ = env.step(action)
        agent.observe(state, action, reward, next_state, terminated)
        state = env.reset()[0] if terminated or truncated else next_state
    if np.shape(agent.Q) != (world.n_states, world.n_actions):
        raise Wrong(f"Q should have one row for each state, but its shape is {np.shape(agent.Q)}")
    return np.asarray(agent.Q)[np.ix_(states, actions)]


def read_table(result: Any, world: MDP) -> np.ndarray:
    return as_array(as_fields(result, "Q")[0], (world.n_states, world.n_actions), "Q")


def open_cells(rows: Sequence[str]) -> list[int]:
    return [state for state, letter in enumerate("".join(rows)) if letter in "SF"]


def optimum(case: Case, part: str = "values") -> np.ndarray:
    """A hidden case brings its lake's optimum along. Those of the public lakes are in a file."""
    known = case.expected or course.optima("lab04")["lakes"][" ".join(case.inputs["rows"])]
    return np.array(known[part])


def excess(result: Any, case: Case) -> np.ndarray:
    """How far each value is above the optimal one, which backups from a bound never pass."""
    best = optimum(case)
    V = as_array(as_fields(result, "V")[0], best.shape, "V")
    for s in np.flatnonzero(best - V > 1e-5):
        raise Wrong(f"V[{s}] = {V[s]:.4f} is below the optimal {best[s]:.4f}, so it is no bound")
    return V - best
