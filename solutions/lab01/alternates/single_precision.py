"""Vectorised, in single precision. Tied actions share their chance."""

import numpy as np

f32 = np.float32


def discounted_return(rewards, gamma):
    return f32(rewards) @ f32(gamma ** np.arange(len(rewards)))


def model_arrays(P):
    rows = [(s, a, *one) for s, row in P.items() for a, listed in row.items() for one in listed]
    s, a, p, to, r, over = map(np.array, zip(*rows, strict=True))
    T = np.zeros((len(P), len(P[0]), len(P)), f32)
    R = np.zeros(T.shape[:2], f32)
    np.add.at(T, (s, a, to), np.where(over, 0, p))
    np.add.at(R, (s, a), p * r)
    return T, R


def action_values(T, R, V, gamma):
    return f32(R) + f32(gamma) * np.einsum("sat,t->sa", f32(T), f32(V))


def greedy_policy(Q):
    best = np.isclose(Q, np.max(Q, axis=-1, keepdims=True))
    return f32(best / best.sum(axis=-1, keepdims=True))


def chain(T, R, policy):
    return f32(np.einsum("sa,sat->st", policy, T)), f32(np.einsum("sa,sa->s", policy, R))


def evaluate_by_sweeps(T, R, policy, gamma, theta):
    moves, step = chain(T, R, policy)
    V = step.copy()
    while np.abs(step).max() >= theta:
        step = f32(gamma) * moves @ step
        V += step
    return V


def evaluate_exactly(T, R, policy, gamma):
    moves, pay = chain(T, R, policy)
    return np.linalg.inv(np.eye(len(pay), dtype=f32) - f32(gamma) * moves) @ pay


def policy_iteration(T, R, policy, gamma):
    """It stops when the values no longer rise, so it lists an optimal policy twice."""
    policies, before = [policy], -np.inf
    while True:
        V = evaluate_exactly(T=T, R=R, policy=policies[-1], gamma=gamma)
        if V.sum(dtype=float) <= before + 1e-8:
            return np.stack(policies)
        before = V.sum(dtype=float)
        policies.append(greedy_policy(action_values(T, R, V, gamma)))


def value_iteration(T, R, gamma, tol):
    V = np.zeros(len(R), f32)
    for sweep in np.arange(1, 100_000):
        old, V = V, action_values(T, R, V, gamma).max(axis=1)
        if np.linalg.norm(V - old, np.inf) < tol * (1 - gamma):
            return V, sweep


def backward_induction(T, R, gamma, horizon):
    V, Q = np.zeros((horizon + 1, len(R)), f32), np.empty((horizon, *R.shape), f32)
    for t in range(horizon - 1, -1, -1):
        Q[t] = action_values(T, R, V[t + 1], gamma)
        V[t] = Q[t].max(axis=1)
    return V, greedy_policy(Q)


def evaluate_with_limit(T, R, policy, gamma, horizon):
    moves, pay = chain(T, R, policy)
    terms = (np.linalg.matrix_power(f32(gamma) * moves, k) @ pay for k in range(horizon))
    return sum(terms, np.zeros_like(pay))


def gambler_model(goal, p_heads):
    def outcomes(s, stake):
        to = s + stake * np.array([1, -1])
        paid = f32((to == goal) & (stake > 0))
        return list(zip(f32([p_heads, 1 - p_heads]), to, paid, to % goal == 0, strict=True))

    stakes = np.arange(goal // 2) + 1
    return {
        s: {a: outcomes(s, stake) for a, stake in enumerate(stakes.clip(0, min(s, goal - s)))}
        for s in range(goal + 1)
    }
