"""No NumPy at all: lists, Gaussian elimination, and stricter stopping rules than are asked for."""

import random


def dot(xs, ys):
    return float(sum(x * y for x, y in zip(xs, ys, strict=True)))


def discounted_return(rewards, gamma):
    if len(rewards) == 0:
        return 0
    return rewards[0] + gamma * discounted_return(rewards[1:], gamma)


def model_arrays(P):
    states, actions = range(len(P)), range(len(P[0]))

    def chance(s, a, to):
        return sum(p for p, s2, _, over in P[s][a] if s2 == to and not over)

    T = [[[chance(s, a, to) for to in states] for a in actions] for s in states]
    return [T, [[sum(one[0] * one[2] for one in P[s][a]) for a in actions] for s in states]]


def one_state(T, R, V, gamma, s):
    return [float(R[s][a]) + gamma * dot(T[s][a], V) for a in range(len(R[s]))]


def action_values(T, R, V, gamma):
    return [one_state(T, R, V, gamma, s) for s in range(len(R))]


def greedy_policy(Q):
    policy = []
    for row in Q:
        chosen = random.choice([a for a, q in enumerate(row) if q >= max(row) - 1e-9])
        policy.append([int(a == chosen) for a in range(len(row))])
    return policy


def evaluate_by_sweeps(T, R, policy, gamma, theta):
    V = [0.0] * len(R)
    while True:
        old = V[:]
        for s in reversed(range(len(V))):
            V[s] = dot(policy[s], one_state(T, R, V, gamma, s))
        if all(abs(a - b) < theta for a, b in zip(old, V, strict=True)):
            return V


def evaluate_exactly(T, R, policy, gamma):
    n = len(R)
    rows = [
        [(s == to) - gamma * dot(policy[s], [row[to] for row in T[s]]) for to in range(n)]
        + [dot(policy[s], R[s])]
        for s in range(n)
    ]
    for i in range(n):
        rows[i] = [x / rows[i][i] for x in rows[i]]
        for j in range(n):
            if j != i:
                rows[j] = [x - rows[j][i] * y for x, y in zip(rows[j], rows[i], strict=True)]
    return [row[-1] for row in rows]


def policy_iteration(T, R, policy, gamma):
    """It stops when a policy comes round again."""
    seen, policy = [], [list(row) for row in policy]
    while policy not in seen:
        seen.append(policy)
        Q = action_values(T, R, evaluate_exactly(T, R, policy, gamma), gamma)
        policy = [[int(a == row.index(max(row))) for a in range(len(row))] for row in Q]
    return tuple(seen)


def value_iteration(T, R, gamma, tol):
    V, sweeps = [0.0] * len(R), 0
    while True:
        sweeps, delta = sweeps + 1, 0
        for s in range(len(V)):
            best = max(one_state(T, R, V, gamma, s))
            delta, V[s] = max(delta, abs(best - V[s])), best
        if delta < tol * (1 - gamma) / (2 * gamma):
            return [V, sweeps]


def backward_induction(T, R, gamma, horizon):
    if horizon == 0:
        return [[0] * len(R)], []
    V, policies = backward_induction(T, R, gamma, horizon - 1)
    Q = action_values(T, R, V[0], gamma)
    return [[max(row) for row in Q], *V], [greedy_policy(Q), *policies]


def evaluate_with_limit(T, R, policy, gamma, horizon):
    if horizon == 0:
        return [0] * len(R)
    later = evaluate_with_limit(T, R, policy, gamma, horizon - 1)
    return [dot(policy[s], one_state(T, R, later, gamma, s)) for s in range(len(R))]


def gambler_model(goal, p_heads):
    def outcomes(s, stake):
        if not 0 < s < goal:
            return [[1, 0, 0, 1]]
        stake = min(stake, s, goal - s)
        flips = [(1 - p_heads, s - stake), (p_heads, s + stake)]
        return [[p, to, to == goal, to % goal == 0] for p, to in flips if p > 0]

    return [[outcomes(s, stake) for stake in range(1, goal // 2 + 1)] for s in range(goal + 1)]


def route_settings(route):
    return {
        "near": [0.99, -8],
        "far by the cliff": [0.5, 0],
        "far by the top": [0.95, 0],
        "jump": [0.1, -20],
        "stay": [0.1, 20],
    }[route]
