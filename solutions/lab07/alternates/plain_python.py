"""Lab 7 in lists and the `random` module, with polar starts and a clock inside the world."""

import math
import random

import gymnasium as gym
import numpy as np


class PointWorld(gym.Env):
    def __init__(self):
        self.observation_space = gym.spaces.Box(-np.ones(2), np.ones(2), dtype=float)
        self.action_space = gym.spaces.Box(-0.025, 0.025, (2,))

    def draw_start(self):
        while True:  # uniform on the ring that reaches the corners, and then cut to the square
            radius = math.sqrt(self.np_random.uniform(0.81, 2))
            angle = self.np_random.uniform(0, math.tau)
            point = [radius * math.cos(angle), radius * math.sin(angle)]
            if max(map(abs, point)) <= 1:
                return point

    def reset(self, seed=None, options=None):
        gym.Env.reset(self, seed=seed)
        chosen = (options or {}).get("start")
        self.state = list(self.draw_start() if chosen is None else chosen)
        self.clock = 0
        return np.array(self.state), {}

    def step(self, action):
        self.clock += 1
        for axis in range(2):
            self.state[axis] += sorted([-0.025, float(action[axis]), 0.025])[1]
        if not all(-1 <= value <= 1 for value in self.state):
            self.state = list(self.draw_start())
        return np.array(self.state), self.reward(self.state), False, self.clock >= 40, {}


class Chakra(PointWorld):
    @staticmethod
    def reward(position):
        return -math.dist(position, (0, 0))


class VishamC(Chakra):
    @staticmethod
    def reward(position):
        return -sum(w * value**2 for w, value in zip((0.5, 5), position, strict=True))


def register_worlds():
    if "Chakra-v0" not in gym.registry:
        gym.register("Chakra-v0", lambda: Chakra())
        gym.register("VishamC-v0", lambda: VishamC())


def policy_mean(theta, state):
    return [theta[0][j] * state[0] + theta[1][j] * state[1] + theta[2][j] for j in range(2)]


def sample_action(theta, state, rng):
    return tuple(random.gauss(mean, 1) for mean in policy_mean(theta=theta, state=state))


def gaps(theta, state, action):
    return [a - mean for a, mean in zip(action, policy_mean(theta, state), strict=True)]


def log_prob(theta, state, action):
    return sum(-(gap**2) / 2 - math.log(math.tau) / 2 for gap in gaps(theta, state, action))


def grad_log_prob(theta, state, action):
    across, up = gaps(theta, state, action)
    return [[feature * across, feature * up] for feature in (state[0], state[1], 1)]


def rollout(env, theta, rng, seed=None):
    state = (env.reset() if seed is None else env.reset(seed=seed))[0]
    steps, over = [], False
    while not over:
        action = sample_action(state=state, theta=theta, rng=rng)
        outcome = env.step(action)
        steps.append((list(state), action, outcome[1]))
        state, over = outcome[0], any(outcome[2:4])
    return [list(column) for column in zip(*steps, strict=True)]


def rewards_to_go(rewards, gamma):
    return [sum(gamma**k * r for k, r in enumerate(rewards[t:])) for t in range(len(rewards))]


def baseline(returns):
    means, counts = [], []
    for episode in returns:
        for t, value in enumerate(episode):
            if t == len(means):
                means.append(0)
                counts.append(0)
            counts[t] += 1
            means[t] += (value - means[t]) / counts[t]
    return means


def batch_gradient(theta, episodes, gamma, use_baseline=True):
    returns = [rewards_to_go(gamma=gamma, rewards=rewards) for *_, rewards in episodes]
    usual = baseline(returns) if use_baseline else [0] * max(map(len, returns))
    total = [[0, 0], [0, 0], [0, 0]]
    for (states, actions, _), to_go in zip(episodes, returns, strict=True):
        for state, action, value, b in zip(states, actions, to_go, usual, strict=False):
            for row, part in zip(total, grad_log_prob(theta, state, action), strict=True):
                for j in range(2):
                    row[j] += part[j] * (value - b) / len(episodes)
    return total


def normalize(gradient):
    length = math.hypot(*(entry for row in gradient for entry in row))
    return [[entry / (length + 1e-8) for entry in row] for row in gradient]


def train(
    env, theta, iterations, *, batch_size=50, step_size=0.1, gamma=0.9, use_baseline=True, seed=None
):
    random.seed(seed)
    env.reset(seed=seed)
    weights, curve = [list(map(float, row)) for row in theta], []
    while len(curve) < iterations:
        batch = [rollout(env=env, theta=weights, rng=None) for _ in range(batch_size)]
        unit = normalize(batch_gradient(weights, batch, gamma=gamma, use_baseline=use_baseline))
        for i in range(3):
            for j in range(2):
                weights[i][j] += step_size * unit[i][j]
        curve.append(sum(sum(episode[2]) for episode in batch) / batch_size)
    return [weights, curve]
