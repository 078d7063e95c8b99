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
    # BEGIN SOLUTION discounted_return: Add up the rewards, each with its own discount.
    G = 0.0
    for reward in reversed(rewards):
        G = reward + gamma * G
    return G
    # END SOLUTION


def model_arrays(P: Model) -> tuple[np.ndarray, np.ndarray]:
    """T and R, with shapes (states, actions, states) and (states, actions), from Gymnasium's P.

    An outcome may be listed more than once, and counts each time. An outcome that is terminated
    counts in R but not in T, whatever its next state is.
    """
    # BEGIN SOLUTION model_arrays: Go through every outcome of every state and action.
    n_states, n_actions = len(P), len(P[0])
    T = np.zeros((n_states, n_actions, n_states))
    R = np.zeros((n_states, n_actions))
    for state in range(n_states):
        for action in range(n_actions):
            for prob, next_state, reward, terminated in P[state][action]:
                R[state, action] += prob * reward
                if not terminated:
                    T[state, action, next_state] += prob
    return T, R
    # END SOLUTION


def action_values(T: np.ndarray, R: np.ndarray, V: np.ndarray, gamma: float) -> np.ndarray:
    """Q, with shape (states, actions), if the next states are worth V (equation 4.6)."""
    # BEGIN SOLUTION action_values: Look one step ahead from every state and action.
    return R + gamma * (T @ V)
    # END SOLUTION


def greedy_policy(Q: np.ndarray) -> np.ndarray:
    """A policy, with shape (states, actions), that takes only best actions (section 4.2).

    Each row adds up to 1. Where actions tie, choose any one or share the chance among them.
    Values within 1e-8 of the best, or within 1e-5 of its size, may count as tied.
    """
    # BEGIN SOLUTION greedy_policy: In each state, give all of the chance to a best action.
    policy = np.zeros(Q.shape)
    for state in range(len(Q)):
        policy[state, np.argmax(Q[state])] = 1.0
    return policy
    # END SOLUTION


def evaluate_by_sweeps(
    T: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float, theta: float
) -> np.ndarray:
    """The policy's state values, by iterative policy evaluation (section 4.1).

    Start from zeros. Sweep, in place or from a copy, until no value moves by as much as `theta`.
    `gamma` may be 1.
    """
    # BEGIN SOLUTION evaluate_by_sweeps: Apply the Bellman equation until the values settle.
    V = np.zeros(len(R))
    while True:
        new_V = (policy * action_values(T, R, V, gamma)).sum(axis=1)
        delta = np.abs(new_V - V).max()
        V = new_V
        if delta < theta:
            return V
    # END SOLUTION


def evaluate_exactly(T: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float) -> np.ndarray:
    """The policy's state values, by solving the Bellman equations (3.14) as a linear system.

    `gamma` may be very near 1. It is 1 only if every episode ends.
    """
    # BEGIN SOLUTION evaluate_exactly: Average T and R over the policy's actions, and solve for V.
    T_pi = (policy[:, :, np.newaxis] * T).sum(axis=1)
    R_pi = (policy * R).sum(axis=1)
    return np.linalg.solve(np.eye(len(R)) - gamma * T_pi, R_pi)
    # END SOLUTION


def policy_iteration(
    T: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float
) -> list[np.ndarray]:
    """The policies that policy iteration evaluates, from `policy` to an optimal one (section 4.3).

    `gamma` is below 1. It must stop when actions tie, even if rounding makes them differ a
    little: a gain of less than 1e-8 is no improvement.
    """
    # BEGIN SOLUTION policy_iteration: Evaluate and improve, until no state can gain any more.
    policies = [policy]
    while True:
        V = evaluate_exactly(T, R, policies[-1], gamma)
        Q = action_values(T, R, V, gamma)
        if (Q.max(axis=1) - V).max() < 1e-8:
            return policies
        policies.append(greedy_policy(Q))
    # END SOLUTION


def value_iteration(
    T: np.ndarray, R: np.ndarray, gamma: float, tol: float
) -> tuple[np.ndarray, int]:
    """V, within `tol` of the optimal value in every state, and the number of sweeps (section 4.4).

    0 < gamma < 1. Start from zeros, and sweep in place or from a copy. `tol` bounds the error of
    V, which can be far larger than the last sweep's change. Stop once the bound is met.
    """
    # BEGIN SOLUTION value_iteration: Back up the best action's value until the error is small.
    V = np.zeros(len(R))
    sweeps = 0
    while True:
        new_V = action_values(T, R, V, gamma).max(axis=1)
        delta = np.abs(new_V - V).max()
        V = new_V
        sweeps += 1
        if gamma * delta / (1 - gamma) <= tol:
            return V, sweeps
    # END SOLUTION


def backward_induction(
    T: np.ndarray, R: np.ndarray, gamma: float, horizon: int
) -> tuple[np.ndarray, np.ndarray]:
    """The best values and policies, if an episode is cut off after `horizon` steps (1 or more).

    V has shape (horizon + 1, states), and the policies have shape (horizon, states, actions).
    V[t] and policies[t] are for when t steps have been taken, so V[horizon] is all zeros.
    Ties are as in `greedy_policy`.
    """
    # BEGIN SOLUTION backward_induction: Work back from the last step to the first.
    V = np.zeros((horizon + 1, len(R)))
    policies = np.zeros((horizon, *R.shape))
    for t in reversed(range(horizon)):
        Q = action_values(T, R, V[t + 1], gamma)
        V[t] = Q.max(axis=1)
        policies[t] = greedy_policy(Q)
    return V, policies
    # END SOLUTION


def evaluate_with_limit(
    T: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float, horizon: int
) -> np.ndarray:
    """Each state's expected return, if `policy` is followed for at most `horizon` steps.

    The result has shape (states,). `horizon` may be 0.
    """
    # BEGIN SOLUTION evaluate_with_limit: Work back as before, but let the policy choose.
    V = np.zeros(len(R))
    for _ in range(horizon):
        V = (policy * action_values(T, R, V, gamma)).sum(axis=1)
    return V
    # END SOLUTION


def gambler_model(goal: int, p_heads: float) -> Model:
    """The gambler's problem (example 4.3), in the form of Gymnasium's P.

    The states are the capitals 0 to `goal`. Every state has the actions 0 to goal // 2 - 1.
    Action a stakes a + 1, cut down if need be to the capital, and to what is missing from the goal.
    Heads wins the stake, and tails loses it. Reaching 0 or `goal` terminates the episode, and
    reaching `goal` pays 1. In those two states, every action terminates at once and pays 0.
    """
    # BEGIN SOLUTION gambler_model: List the outcomes of every capital and action.
    P: Model = {}
    for capital in range(goal + 1):
        P[capital] = {}
        for action in range(goal // 2):
            if capital in (0, goal):
                P[capital][action] = [(1.0, capital, 0.0, True)]
            else:
                stake = min(action + 1, capital, goal - capital)
                won, lost = capital + stake, capital - stake
                heads = (p_heads, won, 1.0 if won == goal else 0.0, won == goal)
                tails = (1 - p_heads, lost, 0.0, lost == 0)
                P[capital][action] = [heads, tails]
    return P
    # END SOLUTION


# Going further. The rest is optional, and outside the 100 points.


def route_settings(route: str) -> tuple[float, float]:
    """A (gamma, step_reward) for which the optimal policy on the handout's grid takes `route`.

    `route` is "near", "far by the cliff", "far by the top", "jump" or "stay".
    Choose `gamma` from 0.1 to 0.99, and `step_reward` from -20 to 20.
    """
    # BEGIN SOLUTION extra_routes: Return a discount and a reward for each of the five routes.
    settings = {
        "near": (0.5, -4.0),
        "far by the cliff": (0.9, -1.0),
        "far by the top": (0.99, 0.0),
        "jump": (0.9, -15.0),
        "stay": (0.9, 5.0),
    }
    return settings[route]
    # END SOLUTION
