"""Ordinary NumPy: dense tiles folded into the table, and one draw from the policy."""

import numpy as np


class FeatureEncoder:
    def __init__(self, env):
        self.env = env
        self.w = np.zeros(self.d)
        self.rng = np.random.default_rng()

    def Q(self, state, action):
        return self.x(state, action) @ self.w

    def get_Qs(self, state, info=None):
        mask = (info or {}).get("action_mask", np.ones(self.env.action_space.n))
        actions = np.flatnonzero(mask)
        return actions, np.array([self.Q(state, a) for a in actions])

    def get_optimal_action(self, state, info=None):
        actions, qs = self.get_Qs(state, info)
        return self.rng.choice(actions[qs == qs.max()])


class OneHotEncoder(FeatureEncoder):
    @property
    def d(self):
        return self.env.observation_space.n * self.env.action_space.n

    def x(self, state, action):
        table = np.zeros((self.env.action_space.n, self.env.observation_space.n))
        table[action, state] = 1
        return table.ravel()


class LinearQEncoder(FeatureEncoder):
    def __init__(self, env, tilings=8, max_size=2048):
        space = env.observation_space
        if not (np.isfinite(space.low).all() and np.isfinite(space.high).all()):
            raise ValueError("the observation space must be bounded")
        self.low, self.width = space.low, (space.high - space.low) / 8
        k = len(self.low)
        self.offsets = np.outer(np.arange(tilings), 2 * np.arange(k) + 1) % tilings / tilings
        self.strides = 9 ** np.arange(k)
        self.starts = np.arange(tilings) * 9**k
        self.per_action = tilings * 9**k
        self.d = min(self.per_action * env.action_space.n, max_size)
        super().__init__(env)

    def x(self, state, action):
        cells = np.floor((state - self.low) / self.width + self.offsets).astype(int)
        indices = action * self.per_action + self.starts + cells @ self.strides
        features = np.zeros(self.d)
        features[indices % self.d] = 1
        return features


class LinearAgent:
    def __init__(self, encoder, *, alpha=0.5, gamma=1.0, epsilon=0.1, seed=None):
        self.encoder, self.alpha, self.gamma, self.epsilon = encoder, alpha, gamma, epsilon
        self.rng = np.random.default_rng(seed)

    def act(self, state, info=None):
        actions, qs = self.encoder.get_Qs(state, info)
        best = qs == np.max(qs)
        probs = self.epsilon / len(actions) + (1 - self.epsilon) * best / best.sum()
        return self.rng.choice(actions, p=probs)

    def update(
        self, state, action, reward, next_state, next_action, terminated, truncated, next_info=None
    ):
        future = 0 if terminated else self.next_value(next_state, next_action, next_info)
        x = self.encoder.x(state, action)
        delta = reward + self.gamma * future - x @ self.encoder.w
        self.encoder.w = self.encoder.w + self.alpha * delta * x


class SemiGradientSarsa(LinearAgent):
    def next_value(self, next_state, next_action, next_info=None):
        return self.encoder.Q(next_state, next_action)


class SemiGradientQLearning(LinearAgent):
    def next_value(self, next_state, next_action, next_info=None):
        return self.encoder.get_Qs(next_state, next_info)[1].max()


def train(env, agent, episodes, seed=None):
    returns = np.zeros(episodes)
    for i in range(episodes):
        state, info = env.reset(seed=seed) if i == 0 else env.reset()
        action = agent.act(state, info)
        done = False
        while not done:
            new_state, reward, terminated, truncated, info = env.step(action)
            new_action = agent.act(new_state, info)
            agent.update(state, action, reward, new_state, new_action, terminated, truncated, info)
            returns[i] += reward
            state, action, done = new_state, new_action, terminated or truncated
    return returns


def possible_values(q, reward, next_values, alpha, gamma):
    return (1 - alpha) * q + alpha * (reward + gamma * np.array(next_values))


def shortest_change(mark):
    routes = {"A": "SEWNW", "B": "NEWS", "C": "SEWES", "D": "NEESN"}
    names = {"N": "north", "E": "east", "S": "south", "W": "west"}
    return [names[letter] for letter in routes[mark]]


def better_way(method, cell, gamma):
    if method == "sarsa":
        return "north"
    if gamma == 1 or cell == (2, 0):
        return "equal"
    return "north" if cell == (1, 0) else "south"
