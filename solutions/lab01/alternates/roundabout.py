"""Sound, but not the handout's ways: each function leans on others, or takes another route."""

from collections import defaultdict

import numpy as np


def discounted_return(rewards, gamma):
    return np.polyval(list(rewards)[::-1], gamma)


def model_arrays(P):
    """Endings go to one more state, which is then cut off."""
    n = len(P)
    T, R = np.zeros((n, len(P[0]), n + 1)), np.zeros((n, len(P[0])))
    for s, a in np.ndindex(R.shape):
        chances, to, rewards, over = np.array(P[s][a], float).T
        T[s, a] = np.bincount(np.where(over, n, to).astype(int), chances, n + 1)
        R[s, a] = np.average(rewards, weights=chances)
    return T[..., :n], R


def action_values(T, R, V, gamma):
    assert np.all(T >= 0)
    return R + np.tensordot(T, gamma * np.asarray(V), axes=1)


def greedy_policy(Q):
    """The last of the best actions, as booleans."""
    return np.arange(Q.shape[1]) == np.argsort(Q, axis=1, kind="stable")[:, -1:]


def evaluate_by_sweeps(T, R, policy, gamma, theta):
    """A policy makes a task with one action."""
    T, R = (policy[..., None] * T).sum(1, keepdims=True), (policy * R).sum(1, keepdims=True)
    values = [np.full(len(R), np.inf), np.zeros(len(R))]
    while not np.allclose(values[-1], values[-2], rtol=0, atol=theta):
        values.append(action_values(T, R, values[-1], gamma)[:, 0])
    return values[-1]


def evaluate_exactly(T, R, policy, gamma):
    """It solves for the action values."""
    onward = (T[..., None] * policy).reshape(R.size, R.size)
    Q = np.linalg.solve(np.identity(R.size) - gamma * onward, R.ravel())
    return (Q.reshape(R.shape) * policy).sum(axis=1)


def policy_iteration(T, R, policy, gamma):
    """As in the book, it evaluates by sweeps."""
    Q = action_values(T, R, evaluate_by_sweeps(T, R, policy, gamma, 1e-10), gamma)
    better = greedy_policy(Q) * 1.0
    if np.all(((better - policy) * Q).sum(axis=1) < 1e-8):
        return [policy]
    return [policy, *policy_iteration(T, R, better, gamma)]


def value_iteration(T, R, gamma, tol):
    """It sweeps over action values."""
    Q, sweeps = np.zeros(R.shape), 0
    while True:
        old, Q, sweeps = Q, action_values(T, R, Q.max(axis=1), gamma), sweeps + 1
        if gamma * np.abs(Q - old).max() < tol * (1 - gamma):
            return Q.max(axis=1), sweeps


def backward_induction(T, R, gamma, horizon):
    V, policies = [np.zeros(len(R))], []
    while len(policies) < horizon:
        Q = action_values(T, R, V[0], gamma)
        policies.insert(0, greedy_policy(Q))
        V.insert(0, (policies[0] * Q).sum(axis=1))
    return V, policies


def evaluate_with_limit(T, R, policy, gamma, horizon):
    """Forwards: it follows the chance of being in each state."""
    where, V = np.eye(len(R)), np.zeros(len(R))
    for t in range(horizon):
        V += gamma**t * where @ (policy * R).sum(axis=1)
        where = where @ np.einsum("sa,sat->st", policy, T)
    return V


def gambler_model(goal, p_heads):
    P = defaultdict(lambda: defaultdict(list))
    for s, a in np.ndindex(goal + 1, goal // 2):
        for chance, sign in [(p_heads, 1), (1 - p_heads, -1)]:
            to = s + sign * min(a + 1, s, goal - s)
            P[s][a].append((chance, to, float(to == goal != s), to in (0, goal)))
    return P
