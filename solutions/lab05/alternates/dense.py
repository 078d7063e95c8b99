"""Dense grids in single precision, clipped at the edges, and made coarser if they would not fit."""

import numpy as np


class FeatureEncoder:
    d = None

    def __init__(self, env):
        self.A = env.unwrapped.action_space.n
        self.w = np.zeros(self.d, dtype=np.float32)

    def Q(self, state, action):
        return np.dot(self.w, self.x(state, action))

    def get_Qs(self, state, info=None):
        try:
            mask = info["action_mask"].astype(bool)
        except (TypeError, KeyError):
            mask = np.full(self.A, True)
        pairs = [(a, self.Q(state, a)) for a in np.arange(self.A)[mask]]
        return tuple(zip(*pairs, strict=True))

    def get_optimal_action(self, state, info=None):
        actions, values = self.get_Qs(state, info)
        order = np.random.permutation(len(actions))
        return actions[order[np.argmax(np.take(values, order))]]


class OneHotEncoder(FeatureEncoder):
    def __init__(self, env):
        self.S = env.observation_space.n
        self.d = self.S * env.action_space.n
        super().__init__(env)

    def x(self, state, action):
        return np.kron(np.arange(self.S) == state, np.arange(self.A) == action).astype(np.float32)


class LinearQEncoder(FeatureEncoder):
    def __init__(self, env, tilings=8, max_size=2048):
        box, n_actions = env.observation_space, env.action_space.n
        if np.isinf([box.low, box.high]).any():
            raise ValueError("unbounded Box: wrap the environment so that its bounds are finite")
        bins = 8
        while tilings * n_actions * bins ** box.shape[0] > max_size:
            bins -= 1
        self.shape = (*[bins] * box.shape[0], tilings, n_actions)
        shifts = (np.arange(tilings) / tilings - 0.5)[:, None]
        self.borders = [
            lo + (hi - lo) * (np.arange(1, bins) + shifts) / bins
            for lo, hi in zip(box.low, box.high, strict=True)
        ]
        self.d = int(np.prod(self.shape))
        super().__init__(env)

    def x(self, state, action):
        cells = [(s >= edges).sum(axis=1) for s, edges in zip(state, self.borders, strict=True)]
        grid = np.zeros(self.shape, dtype=np.float32)
        grid[(*cells, np.arange(self.shape[-2]), action)] = 1
        return grid.reshape(-1)


class LinearAgent:
    def __init__(self, encoder, *, alpha=0.5, gamma=1.0, epsilon=0.1, seed=None):
        self.encoder, self.alpha, self.gamma, self.epsilon = encoder, alpha, gamma, epsilon
        self.random = np.random.RandomState(seed)

    def act(self, state, info=None):
        if self.random.rand() > self.epsilon:
            return self.encoder.get_optimal_action(state, info)
        actions = self.encoder.get_Qs(state, info)[0]
        return actions[self.random.randint(len(actions))]

    def update(
        self, state, action, reward, next_state, next_action, terminated, truncated, next_info=None
    ):
        if not terminated:
            reward += self.gamma * self.next_value(next_state, next_action, next_info)
        gradient = self.encoder.x(state, action)
        gradient *= self.alpha * (self.encoder.Q(state, action) - reward)
        self.encoder.w -= gradient


class SemiGradientSarsa(LinearAgent):
    def next_value(self, next_state, next_action, next_info=None):
        return self.encoder.x(next_state, next_action) @ self.encoder.w


class SemiGradientQLearning(LinearAgent):
    def next_value(self, next_state, next_action, next_info=None):
        return np.max(self.encoder.get_Qs(next_state, next_info)[1])


def train(env, agent, episodes, seed=None):
    totals = [0]
    state, info = env.reset(seed=seed)
    action = agent.act(state, info)
    while len(totals) <= episodes:
        after, reward, terminated, truncated, info = env.step(action)
        then = agent.act(after, info) if not terminated else None
        agent.update(state, action, reward, after, then, terminated, truncated, next_info=info)
        totals[-1] += reward
        state, action = after, then
        if terminated or truncated:
            totals.append(0)
            state, info = env.reset()
            action = agent.act(state, info)
    return totals[:-1]


def possible_values(q, reward, next_values, alpha, gamma):
    return [q + alpha * (reward + gamma * v - q) for v in reversed(next_values)]


def shortest_change(mark):
    north, east, south, west = "north", "east", "south", "west"
    return np.array(
        {
            "A": [south, east, west, north, west],
            "B": [north, east, west, south],
            "C": [south, east, west, east, south],
            "D": [north, east, east, south, north],
        }[mark]
    )


def better_way(method, cell, gamma):
    north, south = gamma ** (3 + sum(cell) - 1), gamma ** (5 - sum(cell) + 1)
    if method == "sarsa":
        south *= 0.97
    return ["south", "equal", "north"][int(np.sign(north - south)) + 1]
