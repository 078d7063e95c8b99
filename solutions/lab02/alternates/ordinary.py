"""As most students would write it: NumPy's generator, loops over arms, and shared helpers."""

import numpy as np


def random_argmax(values, rng):
    best = np.where(values == np.max(values))[0]
    return int(best[rng.integers(len(best))])


class Estimator:
    def __init__(self, k, *, alpha=None, seed=None):
        self.k, self.alpha = k, alpha
        self.Q, self.N = np.zeros(k), np.zeros(k)
        self.rng = np.random.default_rng(seed)

    def update(self, action, reward):
        self.N[action] += 1
        if self.alpha is None:
            self.Q[action] += (reward - self.Q[action]) / self.N[action]
        else:
            self.Q[action] += self.alpha * (reward - self.Q[action])


class EpsilonGreedy(Estimator):
    def __init__(self, k, *, epsilon=0.1, initial=0.0, alpha=None, seed=None):
        super().__init__(k, alpha=alpha, seed=seed)
        self.epsilon = epsilon
        self.Q += initial

    def act(self):
        if self.rng.random() < self.epsilon:
            return self.rng.integers(self.k)
        return random_argmax(self.Q, self.rng)


def ucb_scores(Q, N, c):
    t = np.sum(N) + 1
    scores = np.zeros(len(Q))
    for a in range(len(Q)):
        scores[a] = np.inf if N[a] == 0 else Q[a] + c * np.sqrt(np.log(t) / N[a])
    return scores


class UCB(Estimator):
    def __init__(self, k, *, c=2.0, seed=None):
        super().__init__(k, seed=seed)
        self.c = c

    def act(self):
        return random_argmax(ucb_scores(self.Q, self.N, self.c), self.rng)


def softmax(H):
    e = np.exp(H - np.max(H))
    return e / np.sum(e)


class GradientBandit:
    def __init__(self, k, *, alpha=0.1, baseline=True, seed=None):
        self.k, self.alpha, self.baseline = k, alpha, baseline
        self.H, self.n, self.total = np.zeros(k), 0, 0.0
        self.rng = np.random.default_rng(seed)

    def act(self):
        return self.rng.choice(self.k, p=softmax(self.H))

    def update(self, action, reward):
        average = self.total / self.n if self.n else reward
        advantage = reward - average if self.baseline else reward
        pi = softmax(self.H)
        for a in range(self.k):
            if a == action:
                self.H[a] += self.alpha * advantage * (1 - pi[a])
            else:
                self.H[a] -= self.alpha * advantage * pi[a]
        self.n += 1
        self.total += reward


class Thompson:
    def __init__(self, k, *, seed=None):
        self.wins, self.losses = np.zeros(k), np.zeros(k)
        self.rng = np.random.default_rng(seed)

    def act(self):
        return np.argmax(self.rng.beta(self.wins + 1, self.losses + 1))

    def update(self, action, reward):
        self.wins[action] += reward
        self.losses[action] += 1 - reward


def play(pull, agent, steps):
    actions, rewards = np.zeros(steps, dtype=int), np.zeros(steps)
    for t in range(steps):
        actions[t] = agent.act()
        rewards[t] = pull(actions[t])
        agent.update(actions[t], rewards[t])
    return actions, rewards


def regret(means, actions):
    if means.ndim == 1:
        return np.cumsum(means.max() - means[actions])
    return np.cumsum([row.max() - row[a] for row, a in zip(means, actions, strict=True)])


def ips(actions, rewards, propensities, target):
    return np.mean(rewards * target[range(len(actions)), actions] / propensities)


def snips(actions, rewards, propensities, target):
    mean_weight = ips(actions, np.ones(len(actions)), propensities, target)
    return ips(actions, rewards, propensities, target) / mean_weight if mean_weight else 0


def doubly_robust(actions, rewards, propensities, target, model):
    errors = rewards - model[range(len(actions)), actions]
    return (target * model).sum() / len(actions) + ips(actions, errors, propensities, target)


class Exp3:
    def __init__(self, k, *, gamma=0.1, seed=None):
        self.k, self.gamma, self.H = k, gamma, np.zeros(k)
        self.rng = np.random.default_rng(seed)

    def probabilities(self):
        return self.gamma * np.ones(self.k) / self.k + (1 - self.gamma) * softmax(self.H)

    def act(self):
        return self.rng.choice(self.k, p=self.probabilities())

    def update(self, action, reward):
        self.H[action] += self.gamma * reward / (self.k * self.probabilities()[action])


class SlidingUCB(UCB):
    def __init__(self, k, *, c=2.0, window=100, seed=None):
        super().__init__(k, c=c, seed=seed)
        self.window, self.history = window, []

    def update(self, action, reward):
        self.history = [*self.history, (action, reward)][-self.window :]
        for a in range(self.k):
            rewards = [r for arm, r in self.history if arm == a]
            self.N[a] = len(rewards)
            self.Q[a] = np.mean(rewards) if rewards else 0


class LinUCB:
    def __init__(self, d, *, c=1.0):
        self.c, self.A, self.b = c, np.identity(d), np.zeros(d)

    def update(self, x, reward):
        self.A = self.A + np.outer(x, x)
        self.b = self.b + reward * x

    def scores(self, features):
        theta = np.linalg.solve(self.A, self.b)
        bonuses = [np.sqrt(np.dot(x, np.linalg.solve(self.A, x))) for x in features]
        return features @ theta + self.c * np.array(bonuses)
