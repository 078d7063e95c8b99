"""A generated correct program built on arrays: single precision, dense models, batches, caches."""

from functools import cache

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
        shape = n_states, n_actions
        self.Q = np.zeros(shape, np.float32)
        self.updates = np.int64(0)
        self.n, self.alpha, self.gamma, self.epsilon = planning_steps, alpha, gamma, epsilon
        self.rng = np.random.default_rng(seed)
        self.R, self.S = np.zeros(shape), np.zeros(shape, int)
        self.live, self.tries = np.zeros(shape), np.zeros(shape, int)

    def act(self, state):
        best = self.Q[state] == self.Q[state].max()
        chances = self.epsilon / len(best) + (1 - self.epsilon) * best / best.sum()
        return self.rng.multinomial(1, chances).argmax()

    def store(self, s, a, reward, next_state, terminated):
        self.R[s, a], self.S[s, a], self.live[s, a] = reward, next_state, not terminated
        self.tries[s, a] += 1

    def delta(self, s, a):
        future = self.Q[self.S[s, a]].max(axis=-1)
        return self.R[s, a] + self.gamma * self.live[s, a] * future - self.Q[s, a]

    def replay(self, s, a):
        self.Q[s, a] += self.alpha * self.delta(s, a)
        self.updates += 1

    def batch(self):
        return self.rng.choice(np.argwhere(self.tries), self.n)


class DynaQ(Planner):
    def observe(self, state, action, reward, next_state, terminated):
        self.store(state, action, reward, next_state, terminated)
        self.replay(state, action)
        for s, a in self.batch():
            self.replay(s, a)


class ExpectedDyna(Planner):
    def __init__(self, n_states, n_actions, **options):
        super().__init__(n_states, n_actions, **options)
        self.paid = np.zeros((n_states, n_actions))
        self.moves = np.zeros((n_states, n_actions, n_states))

    def observe(self, state, action, reward, next_state, terminated):
        self.store(state, action, reward, next_state, terminated)
        self.replay(state, action)
        self.paid[state, action] += reward
        self.moves[state, action, next_state] += not terminated
        for s, a in self.batch():
            total = self.paid[s, a] + self.gamma * self.moves[s, a] @ self.Q.max(axis=1)
            self.Q[s, a] = total / self.tries[s, a]
        self.updates += self.n


class PrioritizedSweeping(Planner):
    def __init__(self, n_states, n_actions, *, threshold=1e-4, **options):
        super().__init__(n_states, n_actions, **options)
        self.threshold, self.priority = threshold, np.zeros((n_states, n_actions))

    def raise_priorities(self, s, a):
        size = np.abs(self.delta(s, a))
        self.priority[s, a] = np.maximum(self.priority[s, a], size * (size > self.threshold))

    def observe(self, state, action, reward, next_state, terminated):
        self.store(state, action, reward, next_state, terminated)
        self.raise_priorities(state, action)
        left = self.n
        while left and self.priority.any():
            s, a = np.unravel_index(self.priority.argmax(), self.Q.shape)
            self.priority[s, a] = 0
            if abs(self.delta(s, a)) > self.threshold:
                self.replay(s, a)
                left -= 1
                self.raise_priorities(*np.nonzero((s == self.S) & (self.live > 0)))


_dense = {}


def dense(P):
    """Expected rewards, and the chances of going on to each state."""
    if id(P) not in _dense:
        R, T = np.zeros((len(P), len(P[0]))), np.zeros((len(P), len(P[0]), len(P)))
        for s, a in np.ndindex(R.shape):
            for p, s2, r, done in P[s][a]:
                R[s, a] += p * r
                T[s, a, s2] += p * (not done)
        _dense[id(P)] = P, R, T
    return _dense[id(P)][1:]


def following(P, policy):
    return (table[np.arange(len(P)), policy] for table in dense(P))


def greedy_return(P, Q, starts, max_steps=200):
    R, T = following(P, Q.argmax(axis=1))
    G = np.zeros(len(P))
    for _ in range(max_steps):
        G = R + T @ G
    return G[list(starts)].mean()


def policy_value(P, policy, gamma):
    R, T = following(P, policy)
    return np.linalg.inv(np.identity(len(P)) - gamma * T) @ R


@cache
def plus(hand, card):
    low = hand[0] - 10 * hand[1] + card
    soft = np.bool_((hand[1] or card == 1) and low < 12)
    return np.int64(low + 10 * soft), soft


class BlackjackSimulator:
    def __init__(self, dealer_card, draw):
        self.showing, self.deal = plus((0, False), dealer_card), draw

    def hit(self, hand):
        return plus(hand, self.deal())

    def stick(self, hand):
        dealer = self.showing
        while dealer[0] < 17:
            dealer = plus(dealer, self.deal())
        return np.sign(hand[0] - dealer[0] % 22 * (dealer[0] < 22))


def rollout(simulator, hand, base_policy, m):
    """All m hands advance together, one card at a time."""
    policy, hitting, standing, busts = cache(base_policy), [hand] * m, [], 0
    while hitting:
        alive = [after for after in map(simulator.hit, hitting) if after[0] < 22]
        busts += len(hitting) - len(alive)
        standing += [each for each in alive if not policy(each)]
        hitting = [each for each in alive if policy(each)]
    hit = sum(map(simulator.stick, standing)) - busts
    means = np.array([sum(map(simulator.stick, [hand] * m)), hit], np.float32) / m
    return means.argmax(), means


def uct(simulator, hand, simulations, c=1.0):
    n, mean = np.zeros((22, 2, 2), int), np.zeros((22, 2, 2))
    rng = np.random.default_rng()
    for _ in range(simulations):
        now, route, payoff = hand, [], None
        while payoff is None:
            at = now[0], int(now[1])
            bonus = c * np.sqrt(np.log1p(n[at].sum()) / np.maximum(n[at], 1))
            scores = np.where(n[at], mean[at] + bonus, np.inf)
            action = rng.integers(2) if scores[0] == scores[1] else scores.argmax()
            route.append((*at, action))
            if action == 0:
                payoff = simulator.stick(now)
            elif (now := simulator.hit(now))[0] > 21:
                payoff = -1
        for edge in route:
            n[edge] += 1
            mean[edge] += (payoff - mean[edge]) / n[edge]
    root = hand[0], int(hand[1])
    return n[root].argmax(), n[root], mean[root]


def optimistic_bound(desc, gamma):
    grid = np.asarray(desc, dtype="c")
    away = np.abs(np.argwhere(grid == grid) - np.argwhere(grid == b"G")).sum(axis=1)
    return np.where(np.isin(grid.ravel(), [b"S", b"F"]), gamma ** (away - 1.0), 0)


def sweep(P, V, states, gamma):
    R, T = dense(P)
    for s in states:
        V[s] = (R[s] + gamma * T[s] @ V).max()
    return V


def rtdp_trial(P, V, start, gamma, rng, max_steps=2000):
    (R, T), s, done, states = dense(P), start, False, []
    while not done and len(states) < max_steps:
        q = R[s] + gamma * T[s] @ V
        V[s] = q.max()
        states.append(s)
        outcomes = P[s][rng.permutation(np.flatnonzero(q == q.max()))[0]]
        _, s, _, done = outcomes[rng.multinomial(1, [o[0] for o in outcomes]).argmax()]
    return np.array(states)


# The optional questions are left as the skeleton has them.


class DynaQPlus(Planner):
    def __init__(self, *sizes, kappa=1e-3, **options):
        super().__init__(*sizes, **options)

    def observe(self, *step):
        raise NotImplementedError


class SampleDyna(Planner):
    def observe(self, *step):
        raise NotImplementedError


def labeled_rtdp_trial(P, V, solved, start, gamma, rng, tolerance=1e-4, max_steps=2000):
    raise NotImplementedError
