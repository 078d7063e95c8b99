"""What a policy is worth, worked out from the model and so free of sampling noise.

A policy is an action for each state, or a row of action probabilities for each state. With
`epsilon`, that share of its choices is uniform instead.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from rlgrade.worlds.mdp import MDP


class _Chain:
    """The Markov chain that a policy makes of a world, as a list of weighted edges."""

    def __init__(self, world: MDP, policy: ArrayLike, epsilon: float) -> None:
        chances = np.asarray(policy)
        if chances.ndim == 1:
            chances = np.eye(world.n_actions)[chances]
        chances = chances[world.seen] * (1 - epsilon) + epsilon / world.n_actions
        weight = chances[:, :, None] * world.prob
        continues = (weight > 0) & ~world.terminated
        self.size = world.n_states
        self.reward = (weight * world.reward).sum(axis=(1, 2))
        self.may_end = ((weight > 0) & world.terminated).any(axis=(1, 2))
        self.source = continues.nonzero()[0]
        self.target = world.successor[continues]
        self.weight = weight[continues]

    def values_within(self, steps: int, gamma: float) -> np.ndarray:
        total = np.zeros(self.size)
        for _ in range(steps):
            later = np.bincount(self.source, self.weight * total[self.target], self.size)
            total, before = self.reward + gamma * later, total
            if (total == before).all():
                break
        return total

    def solve(self, gamma: float, among: np.ndarray) -> np.ndarray:
        """The values of the states in the mask `among`, if all others are worth 0."""
        count, place = among.sum(), among.cumsum() - 1
        kept = among[self.source] & among[self.target]
        system = np.eye(count)
        edges = place[self.source[kept]], place[self.target[kept]]
        np.subtract.at(system, edges, gamma * self.weight[kept])
        total = np.zeros(self.size)
        total[among] = np.linalg.solve(system, self.reward[among])
        return total

    def reaching(self, goals: np.ndarray) -> np.ndarray:
        """The mask of the states that have a path to one in the mask `goals`."""
        found = goals.copy()
        while (new := found[self.target] & ~found[self.source]).any():
            found[self.source[new]] = True
        return found

    def values_without_limit(self, gamma: float) -> np.ndarray:
        rewarded = self.reaching(self.reward != 0)
        if gamma < 1:
            return self.solve(gamma, rewarded)
        # From these states the chain may enter a loop that has rewards and no way out.
        endless = self.reaching(~self.reaching(self.may_end | ~rewarded))
        total = self.solve(1.0, rewarded & ~endless)
        if endless.any():
            # As the discount nears 1, the loop's reward per step outweighs all else.
            total[endless] = np.copysign(np.inf, self.solve(1 - 1e-10, endless)[endless])
        return total


def state_values(
    world: MDP,
    policy: ArrayLike,
    gamma: float = 1.0,
    *,
    epsilon: float = 0.0,
    max_steps: int | None = None,
) -> np.ndarray:
    """The expected return from each state, over at most `max_steps` steps if that is given.

    With no discount and no limit, a policy whose rewards may never end is worth -inf or inf.
    """
    chain = _Chain(world, policy, epsilon)
    if max_steps is None:
        return chain.values_without_limit(gamma)
    return chain.values_within(max_steps, gamma)


def start_value(
    world: MDP,
    policy: ArrayLike,
    gamma: float = 1.0,
    *,
    epsilon: float = 0.0,
    max_steps: int | None = None,
) -> float:
    """The expected return of an episode: `state_values`, averaged over the starts."""
    values = state_values(world, policy, gamma, epsilon=epsilon, max_steps=max_steps)
    starts = world.start > 0
    return float(world.start[starts] @ values[starts])


def finishing_chance(
    world: MDP, policy: ArrayLike, *, epsilon: float = 0.0, max_steps: int | None = None
) -> float:
    """The chance that an episode terminates, within `max_steps` steps if that is given."""
    reward_for_ending = replace(world, reward=world.terminated.astype(float))
    return start_value(reward_for_ending, policy, epsilon=epsilon, max_steps=max_steps)
