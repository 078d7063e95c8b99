"""Single precision throughout, NumPy's global generator, and `np.isclose` for ties."""

import numpy as np

F = np.float32


def near_best(values):
    return np.random.choice(np.flatnonzero(np.isclose(values, np.max(values))))


class Estimator:
    def __init__(self, k, *, alpha=None, seed=None):
        self.k, self.alpha, self.Q, self.N = k, alpha, np.zeros(k, F), np.zeros(k, np.int32)

    def update(self, action, reward):
        self.N[action] += 1
        step = F(self.alpha or 1 / self.N[action])
        self.Q[action] = (1 - step) * self.Q[action] + step * F(reward)


class EpsilonGreedy(Estimator):
    def __init__(self, k, *, epsilon=0.1, initial=0.0, alpha=None, seed=None):
        super().__init__(k, alpha=alpha)
        self.epsilon = epsilon
        self.Q.fill(initial)

    def act(self):
        return np.random.randint(self.k) if np.random.rand() < self.epsilon else near_best(self.Q)


def ucb_scores(Q, N, c):
    with np.errstate(all="ignore"):
        scores = Q.astype(F) + F(c) * np.sqrt(np.log1p(F(N.sum())) / N.astype(F))
    return np.where(N > 0, scores, F("inf"))


class UCB(Estimator):
    def __init__(self, k, *, c=2.0, seed=None):
        super().__init__(k)
        self.c = c

    def act(self):
        return near_best(ucb_scores(self.Q, self.N, self.c))


def softmax(H):
    H = np.array(H, F)
    H -= H.max()
    return np.exp(H) / np.exp(H).sum()


class GradientBandit:
    def __init__(self, k, *, alpha=0.1, baseline=True, seed=None):
        self.alpha, self.baseline = F(alpha), baseline
        self.H, self.n, self.mean = np.zeros(k, F), 0, F(0)

    def act(self):
        return np.argmax(self.H + np.random.gumbel(size=len(self.H)))

    def update(self, action, reward):
        reward = F(reward)
        if self.baseline and self.n == 0:
            self.mean = reward
        direction = np.eye(len(self.H), dtype=F)[action] - softmax(self.H)
        self.H = self.H + self.alpha * (reward - self.mean) * direction
        if self.baseline:
            self.n += 1
            self.mean += (reward - self.mean) / F(self.n)


class Thompson:
    def __init__(self, k, *, seed=None):
        self.losses, self.wins = self.table = np.zeros((2, k), F)

    def act(self):
        return np.random.beta(*(1 + self.table)).astype(F).argmin()

    def update(self, action, reward):
        self.table[int(reward), action] += 1


def play(pull, agent, steps):
    actions, rewards = np.empty(steps, np.int16), np.empty(steps, F)
    for t in range(steps):
        actions[t] = agent.act()
        rewards[t] = pull(actions[t])
        agent.update(actions[t], rewards[t])
    return actions, rewards


def regret(means, actions):
    gaps = np.atleast_2d(means.max(-1, keepdims=True).astype(F) - means.astype(F))
    return (gaps * np.eye(gaps.shape[1], dtype=F)[actions]).sum(1).cumsum()


def weights(actions, propensities, target):
    return np.take_along_axis(target.astype(F), actions[:, None], 1)[:, 0] / propensities.astype(F)


def ips(actions, rewards, propensities, target):
    return weights(actions, propensities, target) @ rewards.astype(F) / F(len(rewards))


def snips(actions, rewards, propensities, target):
    w = weights(actions, propensities, target)
    return np.average(rewards.astype(F), weights=w) if w.any() else F(0)


def doubly_robust(actions, rewards, propensities, target, model):
    filled, rows = model.astype(F), np.arange(len(actions))
    filled[rows, actions] += (rewards.astype(F) - filled[rows, actions]) / propensities.astype(F)
    return np.einsum("ia,ia->i", target.astype(F), filled).mean()


class SlidingUCB(UCB):
    def __init__(self, k, *, c=2.0, window=100, seed=None):
        super().__init__(k, c=c)
        self.window, self.recent, self.sums = window, [], np.zeros(k, F)

    def count(self, action, reward, sign):
        self.N[action] += sign
        self.sums[action] += sign * F(reward)
        self.Q[action] = self.sums[action] / self.N[action] if self.N[action] else 0

    def update(self, action, reward):
        if len(self.recent) == self.window:
            self.count(*self.recent.pop(0), -1)
        self.recent.append((action, reward))
        self.count(action, reward, 1)


class LinUCB:
    """Keeps the inverse up to date, by Sherman and Morrison's formula."""

    def __init__(self, d, *, c=1.0):
        self.c, self.b = c, np.zeros(d, F)
        self.A, self.inverse = np.eye(d, dtype=F), np.eye(d, dtype=F)

    def update(self, x, reward):
        x = x.astype(F)
        y = self.inverse @ x
        self.inverse -= np.outer(y, y) / (1 + x @ y)
        self.A += x[:, None] * x
        self.b += F(reward) * x

    def scores(self, features):
        spread = features.astype(F) @ self.inverse
        return spread @ self.b + self.c * np.sqrt((spread * features).sum(1))
