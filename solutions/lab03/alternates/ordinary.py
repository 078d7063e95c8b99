"""Ordinary NumPy style: `rng.choice`, and reductions on single rows."""

import gymnasium as gym
import numpy as np


def epsilon_greedy_probs(q, epsilon):
    q = np.asarray(q)
    best = q == np.max(q)
    return epsilon / len(q) + (1 - epsilon) * best / best.sum()


class Agent:
    def __init__(self, n_states, n_actions, *, alpha=0.5, gamma=1.0, epsilon=0.1, seed=None):
        self.n_actions = n_actions
        self.Q = np.zeros((n_states, n_actions))
        self.N = np.zeros((n_states, n_actions), dtype=int)
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon
        self.rng = np.random.default_rng(seed)

    def values(self, state):
        return self.Q[state]

    def act(self, state):
        if self.rng.random() < self.epsilon:
            return int(self.rng.integers(self.n_actions))
        q = self.values(state)
        return int(self.rng.choice(np.flatnonzero(q == np.max(q))))

    def step_size(self, state, action):
        self.N[state, action] += 1
        return self.alpha(self.N[state, action]) if callable(self.alpha) else self.alpha

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        if terminated:
            target = reward
        else:
            target = reward + self.gamma * self.next_value(next_state, next_action)
        self.Q[state, action] += self.step_size(state, action) * (target - self.Q[state, action])

    def next_value(self, next_state, next_action):
        raise NotImplementedError


class Sarsa(Agent):
    def next_value(self, next_state, next_action):
        return self.Q[next_state, next_action]


class ExpectedSarsa(Agent):
    def next_value(self, next_state, next_action):
        q = self.Q[next_state]
        return np.dot(epsilon_greedy_probs(q, self.epsilon), q)


class QLearning(Agent):
    def next_value(self, next_state, next_action):
        return np.max(self.Q[next_state])


class DoubleQLearning(Agent):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.Q2 = np.zeros_like(self.Q)
        self.N2 = np.zeros_like(self.N)

    def values(self, state):
        return self.Q[state] + self.Q2[state]

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        if self.rng.random() < 0.5:
            A, B, N = self.Q, self.Q2, self.N
        else:
            A, B, N = self.Q2, self.Q, self.N2
        N[state, action] += 1
        alpha = self.alpha(N[state, action]) if callable(self.alpha) else self.alpha
        target = reward
        if not terminated:
            target += self.gamma * B[next_state, np.argmax(A[next_state])]
        A[state, action] += alpha * (target - A[state, action])


class MonteCarlo(Agent):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.episode = []

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        self.episode.append((state, action, reward))
        if terminated or truncated:
            pairs = [(s, a) for s, a, _ in self.episode]
            G = 0.0
            for t in range(len(self.episode) - 1, -1, -1):
                s, a, r = self.episode[t]
                G = self.gamma * G + r
                if (s, a) not in pairs[:t]:
                    self.N[s, a] += 1
                    self.Q[s, a] += (G - self.Q[s, a]) / self.N[s, a]
            self.episode = []


def train(env, agent, episodes, seed=None):
    returns = np.zeros(episodes)
    for i in range(episodes):
        state, _ = env.reset(seed=seed) if i == 0 else env.reset()
        action = agent.act(state)
        done = False
        while not done:
            next_state, reward, terminated, truncated, _ = env.step(action)
            next_action = agent.act(next_state)
            agent.update(state, action, reward, next_state, next_action, terminated, truncated)
            returns[i] += reward
            state, action = next_state, next_action
            done = terminated or truncated
    return returns


def evaluate(env, policy, seeds, max_steps=1000):
    returns = []
    for seed in seeds:
        state, _ = env.reset(seed=int(seed))
        total = 0
        for _ in range(max_steps):
            state, reward, terminated, truncated, _ = env.step(policy(state))
            total += reward
            if terminated or truncated:
                break
        returns.append(total)
    return np.mean(returns)


def value_iteration(P, gamma, epsilon=0.0, tol=1e-10):
    Q = np.zeros((len(P), len(P[0])))
    while True:
        delta = 0
        for s in P:
            for a in P[s]:
                value = 0
                for p, s2, r, done in P[s][a]:
                    v = (1 - epsilon) * np.max(Q[s2]) + epsilon * np.mean(Q[s2])
                    value += p * (r + gamma * v * (not done))
                delta = max(delta, abs(value - Q[s, a]))
                Q[s, a] = value
        if delta < tol:
            return Q


STICK_FROM = np.array([[17, 13, 13, 12, 12, 12, 17, 17, 17, 17], [19] + [18] * 7 + [19, 19]])


def blackjack_policy(player_sum, dealer_card, usable_ace):
    return int(player_sum < STICK_FROM[usable_ace, dealer_card - 1])


def blackjack_state(player_sum, dealer_card, usable_ace):
    return np.ravel_multi_index((player_sum, dealer_card, usable_ace), (32, 11, 2))


def set_hands(env, player_sum, dealer_card, usable_ace):
    game = env.unwrapped
    game.player = [1, player_sum - 11] if usable_ace else [5, 5, player_sum - 10]
    if not usable_ace and player_sum == 21:
        game.player = [7, 7, 7]
    game.dealer = [dealer_card, game.dealer[1]]


def exploring_starts(env, agent, episodes, seed=None):
    rng = np.random.default_rng(seed)
    for i in range(episodes):
        env.reset(seed=seed if i == 0 else None)
        total, card, ace, action = rng.integers([12, 1, 0, 0], [22, 11, 2, 2])
        set_hands(env, total, card, ace)
        state = blackjack_state(total, card, ace)
        done = False
        while not done:
            observation, reward, terminated, truncated, _ = env.step(action)
            next_state = blackjack_state(*observation)
            next_action = agent.act(next_state)
            agent.update(state, action, reward, next_state, next_action, terminated, truncated)
            state, action, done = next_state, next_action, terminated or truncated


class MaximizationBias(gym.Env):
    def __init__(self):
        self.observation_space = gym.spaces.Discrete(3)
        self.action_space = gym.spaces.Discrete(10)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.s = 0
        return 0, {}

    def step(self, action):
        reward = self.np_random.normal(-0.1, 1) if self.s == 1 else 0.0
        self.s = 1 if self.s == 0 and action % 2 == 0 else 2
        return self.s, reward, self.s == 2, False, {}
