"""A generated correct program in ordinary NumPy style: `rng.choice`, and `np.max` on rows."""

import heapq
from collections import defaultdict

import numpy as np


class Planner:
    def __init__(
        self,
        n_states,
        n_actions,
        *,
        planning_steps=10,
        alpha=1.0,
        gamma=0.99,
        epsilon=0.1,
        seed=None,
    ):
        self.Q = np.zeros((n_states, n_actions))
        self.n_actions = n_actions
        self.planning_steps = planning_steps
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon
        self.rng = np.random.default_rng(seed)
        self.updates = 0
        self.model = {}
        self.seen = []

    def act(self, state):
        if self.rng.random() < self.epsilon:
            return int(self.rng.integers(self.n_actions))
        return int(self.rng.choice(np.flatnonzero(self.Q[state] == np.max(self.Q[state]))))

    def target(self, r, s2, done):
        return r if done else r + self.gamma * np.max(self.Q[s2])

    def learn(self, s, a, r, s2, done):
        self.Q[s, a] += self.alpha * (self.target(r, s2, done) - self.Q[s, a])
        self.updates += 1

    def random_pair(self):
        return self.seen[self.rng.integers(len(self.seen))]

    def count(self, s, a, outcome):
        if (s, a) not in self.model:
            self.model[s, a] = defaultdict(int)
            self.seen.append((s, a))
        self.model[s, a][outcome] += 1


class DynaQ(Planner):
    def observe(self, state, action, reward, next_state, terminated):
        self.learn(state, action, reward, next_state, terminated)
        if (state, action) not in self.model:
            self.seen.append((state, action))
        self.model[state, action] = (reward, next_state, terminated)
        for _ in range(self.planning_steps):
            s, a = self.random_pair()
            self.learn(s, a, *self.model[s, a])


class PrioritizedSweeping(Planner):
    def __init__(self, *args, threshold=1e-4, **kwargs):
        super().__init__(*args, **kwargs)
        self.threshold = threshold
        self.heap = []
        self.pushes = 0
        self.parents = defaultdict(set)

    def error(self, s, a):
        return abs(self.target(*self.model[s, a]) - self.Q[s, a])

    def push(self, s, a):
        p = self.error(s, a)
        if p > self.threshold:
            self.pushes += 1
            heapq.heappush(self.heap, (-p, self.pushes, s, a))

    def observe(self, state, action, reward, next_state, terminated):
        self.model[state, action] = (reward, next_state, terminated)
        if not terminated:
            self.parents[next_state].add((state, action))
        self.push(state, action)
        n = 0
        while self.heap and n < self.planning_steps:
            _, _, s, a = heapq.heappop(self.heap)
            if self.error(s, a) > self.threshold:
                self.learn(s, a, *self.model[s, a])
                n += 1
                for parent in self.parents[s]:
                    self.push(*parent)


class ExpectedDyna(Planner):
    def observe(self, state, action, reward, next_state, terminated):
        self.learn(state, action, reward, next_state, terminated)
        self.count(state, action, (reward, next_state, terminated))
        for _ in range(self.planning_steps):
            s, a = self.random_pair()
            total = sum(self.model[s, a].values())
            self.Q[s, a] = sum(n / total * self.target(*o) for o, n in self.model[s, a].items())
            self.updates += 1


def greedy_return(P, Q, starts, max_steps=200):
    returns = []
    for s in starts:
        G, done, t = 0, False, 0
        while not done and t < max_steps:
            _, s, r, done = P[s][int(np.argmax(Q[s]))][0]
            G, t = G + r, t + 1
        returns.append(G)
    return np.mean(returns)


def q_value(P, V, s, a, gamma):
    return sum(p * (r + gamma * V[s2] * (not done)) for p, s2, r, done in P[s][a])


def q_values(P, V, s, gamma):
    return np.array([q_value(P, V, s, a, gamma) for a in P[s]])


def policy_value(P, policy, gamma):
    V = np.zeros(len(P))
    while True:
        new = np.array([q_value(P, V, s, policy[s], gamma) for s in P])
        if np.max(np.abs(new - V)) < 1e-12:
            return new
        V = new


def add_card(total, ace, card):
    aces = int(ace) + (card == 1)
    total += 11 if card == 1 else card
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0


class BlackjackSimulator:
    def __init__(self, dealer_card, draw):
        self.dealer_card, self.draw = dealer_card, draw

    def hit(self, hand):
        return add_card(*hand, self.draw())

    def stick(self, hand):
        total, ace = add_card(0, False, self.dealer_card)
        while total < 17:
            total, ace = add_card(total, ace, self.draw())
        return 1 if total > 21 else int(np.sign(hand[0] - total))


def rollout(simulator, hand, base_policy, m):
    returns = np.zeros((2, m))
    for first in range(2):
        for i in range(m):
            h, a = hand, first
            while a == 1 and h[0] <= 21:
                h = simulator.hit(h)
                a = base_policy(h)
            returns[first, i] = -1 if h[0] > 21 else simulator.stick(h)
    means = returns.mean(axis=1)
    return int(np.argmax(means)), means


def uct(simulator, hand, simulations, c=1.0):
    N, W = defaultdict(lambda: np.zeros(2)), defaultdict(lambda: np.zeros(2))
    for _ in range(simulations):
        h, path, G = hand, [], -1
        while h[0] <= 21:
            if np.any(N[h] == 0):
                a = np.random.choice(np.flatnonzero(N[h] == 0))
            else:
                a = np.argmax(W[h] / N[h] + c * np.sqrt(np.log(N[h].sum()) / N[h]))
            path.append((h, a))
            if a == 0:
                G = simulator.stick(h)
                break
            h = simulator.hit(h)
        for h, a in path:
            N[h][a] += 1
            W[h][a] += G
    return np.argmax(N[hand]), N[hand], W[hand] / np.maximum(N[hand], 1)


def optimistic_bound(desc, gamma):
    width, letters = len(desc[0]), "".join(desc)
    gr, gc = divmod(letters.index("G"), width)
    V = np.zeros(len(letters))
    for s, letter in enumerate(letters):
        if letter not in "HG":
            V[s] = gamma ** (abs(s // width - gr) + abs(s % width - gc) - 1)
    return V


def sweep(P, V, states, gamma):
    for s in states:
        V[s] = np.max(q_values(P, V, s, gamma))


def rtdp_trial(P, V, start, gamma, rng, max_steps=2000, solved=()):
    s, visited = start, []
    for _ in range(max_steps):
        if s in solved:
            break
        q = q_values(P, V, s, gamma)
        V[s] = np.max(q)
        visited.append(s)
        outcomes = P[s][int(np.argmax(q))]
        _, s, _, done = outcomes[rng.choice(len(outcomes), p=[o[0] for o in outcomes])]
        if done:
            break
    return visited


class DynaQPlus(Planner):
    def __init__(self, *args, kappa=1e-3, **kwargs):
        super().__init__(*args, **kwargs)
        self.kappa, self.t, self.last = kappa, 0, np.zeros(self.Q.shape)

    def observe(self, state, action, reward, next_state, terminated):
        self.t += 1
        self.learn(state, action, reward, next_state, terminated)
        for a in range(self.n_actions):
            self.model.setdefault((state, a), (0, state, False))
        self.model[state, action] = (reward, next_state, terminated)
        self.last[state, action] = self.t
        self.seen = list(self.model)
        for _ in range(self.planning_steps):
            s, a = self.random_pair()
            r, s2, done = self.model[s, a]
            self.learn(s, a, r + self.kappa * np.sqrt(self.t - self.last[s, a]), s2, done)


class SampleDyna(Planner):
    def observe(self, state, action, reward, next_state, terminated):
        self.learn(state, action, reward, next_state, terminated)
        self.count(state, action, (reward, next_state, terminated))
        for _ in range(self.planning_steps):
            s, a = self.random_pair()
            outcomes, n = list(self.model[s, a]), np.array(list(self.model[s, a].values()))
            for i in self.rng.choice(len(n), size=3, p=n / n.sum()):
                self.learn(s, a, *outcomes[i])


def labeled_rtdp_trial(P, V, solved, start, gamma, rng, tolerance=1e-4, max_steps=2000):
    visited = rtdp_trial(P, V, start, gamma, rng, max_steps, solved)
    for root in visited[::-1]:
        ok, stack, closed = True, [root] * (root not in solved), []
        while stack:
            s = stack.pop()
            closed.append(s)
            q = q_values(P, V, s, gamma)
            if abs(np.max(q) - V[s]) > tolerance:
                ok = False
                continue
            for _, s2, _, done in P[s][int(np.argmax(q))]:
                if not (done or s2 in solved or s2 in stack or s2 in closed):
                    stack.append(s2)
        if not ok:
            sweep(P, V, closed, gamma)
            return visited + closed
        solved.update(closed)
    return visited
