"""As most students would write it: loops over states, and the book's pseudocode."""

import numpy as np


def discounted_return(rewards, gamma):
    total = 0
    for t, reward in enumerate(rewards):
        total += gamma**t * reward
    return total


def model_arrays(P):
    nS, nA = len(P), len(P[0])
    T, R = np.zeros((nS, nA, nS)), np.zeros((nS, nA))
    for s in P:
        for a in P[s]:
            for p, s2, r, done in P[s][a]:
                R[s][a] += p * r
                if not done:
                    T[s][a][s2] += p
    return T, R


def action_values(T, R, V, gamma):
    Q = np.zeros(R.shape)
    for s in range(len(V)):
        Q[s] = R[s] + gamma * np.dot(T[s], V)
    return Q


def greedy_policy(Q):
    pi = np.zeros(Q.shape)
    pi[np.arange(len(Q)), np.argmax(Q, axis=1)] = 1
    return pi


def evaluate_by_sweeps(T, R, policy, gamma, theta):
    V = np.zeros(T.shape[0])
    while True:
        delta = 0
        for s in range(len(V)):
            v = V[s]
            V[s] = np.dot(policy[s], R[s] + gamma * T[s] @ V)
            delta = max(delta, abs(v - V[s]))
        if delta < theta:
            break
    return V


def evaluate_exactly(T, R, policy, gamma):
    n = T.shape[0]
    A, b = np.eye(n), np.zeros(n)
    for s in range(n):
        A[s] -= gamma * policy[s] @ T[s]
        b[s] = policy[s] @ R[s]
    return np.linalg.solve(A, b)


def policy_iteration(T, R, policy, gamma):
    history = []
    stable = False
    while not stable:
        history.append(policy)
        V = evaluate_exactly(T, R, policy, gamma)
        Q = action_values(T, R, V, gamma)
        best, policy, stable = greedy_policy(Q), policy.astype(float), True
        for s in range(len(V)):
            if Q[s].max() > policy[s] @ Q[s] + 1e-8:
                policy[s], stable = best[s], False
    return history


def value_iteration(T, R, gamma, tol):
    V, sweeps, delta = np.zeros(T.shape[0]), 0, np.inf
    while delta >= tol * (1 - gamma) / gamma:
        new = np.max(action_values(T, R, V, gamma), axis=1)
        delta = np.max(np.abs(new - V))
        V = new
        sweeps += 1
    return V, sweeps


def backward_induction(T, R, gamma, horizon):
    values, policies = [np.zeros(T.shape[0])], []
    for _ in range(horizon):
        Q = action_values(T, R, values[-1], gamma)
        values.append(Q.max(axis=1))
        policies.append(greedy_policy(Q))
    return np.array(values[::-1]), np.array(policies[::-1])


def evaluate_with_limit(T, R, policy, gamma, horizon):
    V = np.zeros(T.shape[0])
    for _ in range(horizon):
        V = np.sum(action_values(T, R, V, gamma) * policy, axis=1)
    return V


def gambler_model(goal, p_heads):
    P = {s: {} for s in range(goal + 1)}
    for s in P:
        for a in range(goal // 2):
            bet = min(a + 1, s, goal - s)
            if bet == 0:
                P[s][a] = [(1.0, s, 0, True)]
                continue
            P[s][a] = [
                (p_heads, s + bet, int(s + bet == goal), s + bet == goal),
                (1 - p_heads, s - bet, 0, s == bet),
            ]
    return P


def route_settings(route):
    if route == "near":
        return 0.5, -4
    if route == "far by the cliff":
        return 0.5, 0
    if route == "far by the top":
        return 0.95, 0
    if route == "jump":
        return 0.9, -20
    return 0.9, 20
