"""Judges a policy for a continuous task by its mean return, against a known optimum.

There is no table to solve, so many episodes are simulated side by side. The random numbers are the
same for every policy: one policy always gets one score, and two are compared on equal terms.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlgrade.checks.model import Wrong
from rlgrade.checks.reading import as_array

EPISODES = 2_000

# Each array has one row for each episode.
Policy = Callable[[np.ndarray, np.random.Generator], np.ndarray]


@dataclass(frozen=True)
class Task:
    """The true model of a task whose episodes all have the same length."""

    starts: Callable[[int, np.random.Generator], np.ndarray]
    move: Callable[[np.ndarray, np.ndarray, np.random.Generator], np.ndarray]
    reward: Callable[[np.ndarray], np.ndarray]  # for arriving in each state
    horizon: int


def linear_gaussian(weights: Any, inputs: int, outputs: int, spread: float = 1.0) -> Policy:
    """The policy with these untrusted weights: a row for each input, then one for a constant."""
    matrix = as_array(weights, (inputs + 1, outputs), "the policy's weights")

    def policy(states: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        means = np.einsum("ei,io->eo", np.insert(states, inputs, 1, axis=1), matrix)
        return means + spread * rng.standard_normal(means.shape)

    return policy


def simulate(task: Task, policy: Policy, starts: np.ndarray | int = EPISODES) -> np.ndarray:
    """The states of one episode from each start, or from that many: [time, episode, coordinate]."""
    starting, acting, moving = (np.random.default_rng([0, stream]) for stream in range(3))
    path = [task.starts(starts, starting) if isinstance(starts, int) else starts]
    for _ in range(task.horizon):
        path.append(task.move(path[-1], policy(path[-1], acting), moving))
    return np.array(path)


def returns(task: Task, paths: np.ndarray, gamma: float = 1.0) -> np.ndarray:
    """The return of each episode that `simulate` gave."""
    return np.asarray(gamma ** np.arange(task.horizon) @ task.reward(paths[1:]))


def mean_return(task: Task, policy: Policy, episodes: int = EPISODES) -> float:
    return float(returns(task, simulate(task, policy, episodes)).mean())


def require_near_optimum(
    task: Task, policy: Policy, untrained: float, optimum: float, share: float
) -> None:
    """Raise Wrong unless the policy goes that `share` of the way from `untrained` to `optimum`."""
    got, needed = mean_return(task, policy), untrained + share * (optimum - untrained)
    if not got >= needed:
        raise Wrong(
            f"expected a mean return of at least {needed:.1f}, got {got:.1f}. "
            f"An untrained policy gets {untrained:.1f}, and the optimum is {optimum:.1f}"
        )
