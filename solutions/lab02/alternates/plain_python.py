"""No NumPy: lists, the global generator, and averages that are worked out from all the rewards."""

import math
import random


def any_best(values):
    order = random.sample(range(len(values)), len(values))
    return max(order, key=lambda a: values[a])


def drawn(chances):
    left = random.random()
    for arm, chance in enumerate(chances):
        left -= chance
        if left < 0:
            return arm
    return len(chances) - 1


class Estimator:
    def __init__(self, k, *, alpha=None, seed=None):
        self.alpha, self.Q, self.N = alpha, [0.0] * k, [0] * k
        self.paid = [[] for _ in range(k)]

    def update(self, action, reward):
        self.paid[action].append(reward)
        self.N[action] = len(self.paid[action])
        if self.alpha:
            self.Q[action] = (1 - self.alpha) * self.Q[action] + self.alpha * reward
        else:
            self.Q[action] = sum(self.paid[action]) / self.N[action]


class EpsilonGreedy(Estimator):
    def __init__(self, k, *, epsilon=0.1, initial=0.0, alpha=None, seed=None):
        super().__init__(k, alpha=alpha)
        self.epsilon, self.Q = epsilon, [initial] * k

    def act(self):
        greedy, other = any_best(self.Q), random.randrange(len(self.Q))
        return greedy if random.random() >= self.epsilon else other


def ucb_scores(Q, N, c):
    log = math.log(1 + sum(N))
    return [q + c * (log / n) ** 0.5 if n else math.inf for q, n in zip(Q, N, strict=True)]


class UCB(Estimator):
    def __init__(self, k, *, c=2.0, seed=None):
        super().__init__(k)
        self.c = c

    def act(self):
        untried = [a for a, n in enumerate(self.N) if n == 0]
        if untried:
            return random.choice(untried)
        return any_best(ucb_scores(Q=self.Q, N=self.N, c=self.c))


def softmax(H):
    top = max(H)
    log_total = math.log(sum(math.exp(h - top) for h in H))
    return tuple(math.exp(h - top - log_total) for h in H)


class GradientBandit:
    def __init__(self, k, *, alpha=0.1, baseline=True, seed=None):
        self.alpha, self.baseline, self.H, self.paid = alpha, baseline, [0.0] * k, []

    def act(self):
        return drawn(softmax(self.H))

    def update(self, action, reward):
        earlier = self.paid or [reward]
        step = self.alpha * (reward - (sum(earlier) / len(earlier) if self.baseline else 0))
        self.H = [h - step * p for h, p in zip(self.H, softmax(self.H), strict=True)]
        self.H[action] += step
        self.paid.append(reward)


class Thompson:
    def __init__(self, k, *, seed=None):
        self.wins, self.losses = [0] * k, [0] * k

    def act(self):
        def odds(arm):
            won = random.gammavariate(self.wins[arm] + 1, 1)
            return won / random.gammavariate(self.losses[arm] + 1, 1)

        return max(range(len(self.wins)), key=odds)

    def update(self, action, reward):
        (self.wins if reward else self.losses)[action] += 1


def play(pull, agent, steps):
    history = []
    while len(history) < steps:
        arm = agent.act()
        history.append((arm, pull(arm)))
        agent.update(action=arm, reward=history[-1][1])
    return tuple(zip(*history, strict=True))


def regret(means, actions):
    totals, best, earned = [], 0, 0
    for t, arm in enumerate(actions):
        row = means[t] if hasattr(means[0], "__len__") else means
        best, earned = best + max(row), earned + row[arm]
        totals.append(best - earned)
    return totals


def weights(actions, propensities, target):
    return [row[a] / p for a, p, row in zip(actions, propensities, target, strict=True)]


def dot(xs, ys):
    return math.fsum(x * y for x, y in zip(xs, ys, strict=True))


def ips(actions, rewards, propensities, target):
    return dot(weights(actions, propensities, target), rewards) / len(rewards)


def snips(actions, rewards, propensities, target):
    w = weights(actions, propensities, target)
    return dot(w, rewards) / sum(w) if any(w) else 0


def doubly_robust(actions, rewards, propensities, target, model):
    predicted = [row[a] for row, a in zip(model, actions, strict=True)]
    direct = sum(map(dot, target, model)) / len(model)
    log = propensities, target
    return direct + ips(actions, rewards, *log) - ips(actions, predicted, *log)


class Exp3:
    def __init__(self, k, *, gamma=0.1, seed=None):
        self.gamma, self.H = gamma, [0.0] * k

    def probabilities(self):
        return [p + self.gamma * (1 / len(self.H) - p) for p in softmax(self.H)]

    def act(self):
        if random.random() < self.gamma:
            return random.randrange(len(self.H))
        return drawn(softmax(self.H))

    def update(self, action, reward):
        self.H[action] += self.gamma * reward / (len(self.H) * self.probabilities()[action])


class SlidingUCB(UCB):
    def __init__(self, k, *, c=2.0, window=100, seed=None):
        super().__init__(k, c=c)
        self.window, self.history = window, []

    def update(self, action, reward):
        self.history = [*self.history, (action, reward)][-self.window :]
        paid = [[r for a, r in self.history if a == arm] for arm in range(len(self.Q))]
        self.N = [len(rewards) for rewards in paid]
        self.Q = [sum(rewards) / max(len(rewards), 1) for rewards in paid]
