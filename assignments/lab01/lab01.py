"""Lab 1: dynamic programming.

README.md explains each method. Section numbers refer to Sutton and Barto, second edition.
Check your work with `rlgrade check lab01`.

The same arrays appear throughout. No function may change its arguments.

    T[s, a, s2]   the chance that action a in state s leads to s2, and the episode goes on
    R[s, a]       the expected reward of action a in state s
    policy[s, a]  the chance of choosing action a in state s
    V[s], Q[s, a] state values and action values

R, V, Q and a policy may arrive as arrays of integers.
Keep the names and signatures. Beyond that the file is yours: add any helpers that you like.
"""

from collections.abc import Sequence

import numpy as np

# Gymnasium's model of a task: P[state][action] = [(prob, next_state, reward, terminated), ...]
Model = dict[int, dict[int, list[tuple[float, int, float, bool]]]]


def discounted_return(rewards: Sequence[float], gamma: float) -> float:
    """The return of an episode with these rewards, the earliest first (section 3.3).

    `rewards` is a list or an array. With no rewards, the return is 0.
    """
    # TODO (discounted_return): Add up the rewards, each with its own discount.
    raise NotImplementedError


def model_arrays(P: Model) -> tuple[np.ndarray, np.ndarray]:
    """T and R, with shapes (states, actions, states) and (states, actions), from Gymnasium's P.

    An outcome may be listed more than once, and counts each time. An outcome that is terminated
    counts in R but not in T, whatever its next state is.
    """
    # TODO (model_arrays): Go through every outcome of every state and action.
    raise NotImplementedError


def action_values(T: np.ndarray, R: np.ndarray, V: np.ndarray, gamma: float) -> np.ndarray:
    """Q, with shape (states, actions), if the next states are worth V (equation 4.6)."""
    # TODO (action_values): Look one step ahead from every state and action.
    raise NotImplementedError


def greedy_policy(Q: np.ndarray) -> np.ndarray:
    """A policy, with shape (states, actions), that takes only best actions (section 4.2).

    Each row adds up to 1. Where actions tie, choose any one or share the chance among them.
    Values within 1e-8 of the best, or within 1e-5 of its size, may count as tied.
    """
    # TODO (greedy_policy): In each state, give all of the chance to a best action.
    raise NotImplementedError


def evaluate_by_sweeps(
    T: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float, theta: float
) -> np.ndarray:
    """The policy's state values, by iterative policy evaluation (section 4.1).

    Start from zeros. Sweep, in place or from a copy, until no value moves by as much as `theta`.
    `gamma` may be 1.
    """
    # TODO (evaluate_by_sweeps): Apply the Bellman equation until the values settle.
    raise NotImplementedError


def evaluate_exactly(T: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float) -> np.ndarray:
    """The policy's state values, by solving the Bellman equations (3.14) as a linear system.

    `gamma` may be very near 1. It is 1 only if every episode ends.
    """
    # TODO (evaluate_exactly): Average T and R over the policy's actions, and solve for V.
    raise NotImplementedError


def policy_iteration(
    T: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float
) -> list[np.ndarray]:
    """The policies that policy iteration evaluates, from `policy` to an optimal one (section 4.3).

    `gamma` is below 1. It must stop when actions tie, even if rounding makes them differ a
    little: a gain of less than 1e-8 is no improvement.
    """
    # TODO (policy_iteration): Evaluate and improve, until no state can gain any more.
    raise NotImplementedError


def value_iteration(
    T: np.ndarray, R: np.ndarray, gamma: float, tol: float
) -> tuple[np.ndarray, int]:
    """V, within `tol` of the optimal value in every state, and the number of sweeps (section 4.4).

    0 < gamma < 1. Start from zeros, and sweep in place or from a copy. `tol` bounds the error of
    V, which can be far larger than the last sweep's change. Stop once the bound is met.
    """
    # TODO (value_iteration): Back up the best action's value until the error is small.
    raise NotImplementedError


def backward_induction(
    T: np.ndarray, R: np.ndarray, gamma: float, horizon: int
) -> tuple[np.ndarray, np.ndarray]:
    """The best values and policies, if an episode is cut off after `horizon` steps (1 or more).

    V has shape (horizon + 1, states), and the policies have shape (horizon, states, actions).
    V[t] and policies[t] are for when t steps have been taken, so V[horizon] is all zeros.
    Ties are as in `greedy_policy`.
    """
    # TODO (backward_induction): Work back from the last step to the first.
    raise NotImplementedError


def evaluate_with_limit(
    T: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float, horizon: int
) -> np.ndarray:
    """Each state's expected return, if `policy` is followed for at most `horizon` steps.

    The result has shape (states,). `horizon` may be 0.
    """
    # TODO (evaluate_with_limit): Work back as before, but let the policy choose.
    raise NotImplementedError


def gambler_model(goal: int, p_heads: float) -> Model:
    """The gambler's problem (example 4.3), in the form of Gymnasium's P.

    The states are the capitals 0 to `goal`. Every state has the actions 0 to goal // 2 - 1.
    Action a stakes a + 1, cut down if need be to the capital, and to what is missing from the goal.
    Heads wins the stake, and tails loses it. Reaching 0 or `goal` terminates the episode, and
    reaching `goal` pays 1. In those two states, every action terminates at once and pays 0.
    """
    # TODO (gambler_model): List the outcomes of every capital and action.
    raise NotImplementedError


# Going further. The rest is optional, and outside the 100 points.


def route_settings(route: str) -> tuple[float, float]:
    """A (gamma, step_reward) for which the optimal policy on the handout's grid takes `route`.

    `route` is "near", "far by the cliff", "far by the top", "jump" or "stay".
    Choose `gamma` from 0.1 to 0.99, and `step_reward` from -20 to 20.
    """
    # TODO (extra_routes): Return a discount and a reward for each of the five routes.
    raise NotImplementedError
