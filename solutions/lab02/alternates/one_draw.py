"""Each agent states its policy's chances, and one shared `act` makes a single draw from them."""

import numpy as np


class Policy:
    def __init__(self, k, seed):
        self.arms, self.rng = np.arange(k), np.random.RandomState(seed)

    def act(self):
        edges = np.cumsum(self.chances())
        return int(np.searchsorted(edges, self.rng.rand() * edges[-1], side="right"))


def shared_by_best(values):
    best = np.asarray(values) >= np.max(values) - 1e-8
    return best / best.sum()


class Estimator(Policy):
    def __init__(self, k, *, alpha=None, seed=None):
        super().__init__(k, seed)
        self.alpha, self.Q, self.N = alpha, np.zeros(k), np.zeros(k, int)

    def update(self, action, reward):
        pulled = self.arms == action
        self.N = self.N + pulled
        steps = pulled / self.N.clip(1) if self.alpha is None else pulled * self.alpha
        self.Q = self.Q + steps * (reward - self.Q)


class EpsilonGreedy(Estimator):
    def __init__(self, k, *, epsilon=0.1, initial=0.0, alpha=None, seed=None):
        super().__init__(k, alpha=alpha, seed=seed)
        self.epsilon, self.Q = epsilon, initial * np.ones(k)

    def chances(self):
        return self.epsilon / self.arms.size + (1 - self.epsilon) * shared_by_best(self.Q)


def ucb_scores(Q, N, c):
    return (Q + c * np.ma.sqrt(np.log(N.sum() + 1) / np.ma.masked_equal(N, 0))).filled(np.inf)


class UCB(Estimator):
    def __init__(self, k, *, c=2.0, seed=None):
        super().__init__(k, seed=seed)
        self.c = c

    def chances(self):
        if not self.N.all():
            return self.N == 0
        return shared_by_best(self.Q + self.c * (np.log(self.N.sum() + 1) / self.N) ** 0.5)


def softmax(H):
    return np.exp(H - np.logaddexp.reduce(H.astype(float)))


class GradientBandit(Policy):
    def __init__(self, k, *, alpha=0.1, baseline=True, seed=None):
        super().__init__(k, seed)
        self.alpha, self.baseline, self.H = alpha, baseline, np.zeros(k)
        self.rewards = Estimator(1)

    def chances(self):
        return softmax(self.H)

    def update(self, action, reward):
        usual = self.rewards.Q[0] if self.rewards.N[0] else reward
        advantage = reward - usual * self.baseline
        self.H += self.alpha * advantage * ((self.arms == action) - self.chances())
        self.rewards.update(0, reward)


class Thompson(Policy):
    def __init__(self, k, *, seed=None):
        super().__init__(k, seed)
        self.wins, self.losses = np.zeros(k, int), np.zeros(k, int)

    def chances(self):
        return shared_by_best(self.rng.beta(self.wins + 1, self.losses + 1))

    def update(self, action, reward):
        self.wins[action] += reward > 0.5
        self.losses[action] += reward < 0.5


def play(pull, agent, steps):
    def step():
        agent.update(action := agent.act(), reward := pull(action))
        return action, reward

    record = np.array([step() for _ in range(steps)])
    return [record[:, 0].astype(int), record[:, 1]]


def regret(means, actions):
    pulled = np.equal.outer(actions, np.arange(means.shape[-1]))
    return np.add.accumulate(means.max(axis=-1) - (pulled * means).sum(axis=1))


def doubly_robust(actions, rewards, propensities, target, model):
    pulled = np.equal.outer(actions, np.arange(target.shape[1]))
    filled = model + pulled * (rewards[:, None] - model) / propensities[:, None]
    return np.vdot(target, filled) / len(actions)


def ips(actions, rewards, propensities, target):
    w = np.diag(target[:, actions]) / propensities
    return w.dot(rewards) / w.size


def snips(actions, rewards, propensities, target):
    w = np.diag(target[:, actions]) / propensities
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(w.dot(rewards) / w.sum())


class LinUCB:
    def __init__(self, d, *, c=1.0):
        self.c, self.A, self.b = c, np.identity(d), np.zeros(d)

    def update(self, x, reward):
        self.A, self.b = self.A + np.tensordot(x, x, 0), self.b + x * reward

    def scores(self, features):
        whitened = np.linalg.solve(np.linalg.cholesky(self.A), features.T)
        bonus = np.linalg.norm(whitened, axis=0)
        return features @ np.linalg.solve(self.A, self.b) + self.c * bonus
