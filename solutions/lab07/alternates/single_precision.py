"""Lab 7 in float32 and whole-array operations, with functions that hardly call one another."""

from collections import namedtuple

import gymnasium as gym
import numpy as np

F = np.float32
Path = namedtuple("Path", "states actions rewards")


class PointWorld(gym.Env):
    metadata = {"render_modes": []}  # noqa: RUF012

    def __init__(self, render_mode=None):
        self.action_space = gym.spaces.Box(F(-0.025), F(0.025), (2,))
        self.observation_space = gym.spaces.Box(F(-1), F(1), (2,))

    def draw_start(self):
        points = self.np_random.uniform(-1, 1, (80, 2)).astype(F)
        return points[np.argmax((points**2).sum(axis=1) > 0.81)]

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.state = np.array((options or {}).get("start", self.draw_start()), F)
        return self.state, {}

    def step(self, action):
        box = self.action_space
        self.state = (self.state + np.minimum(np.maximum(action, box.low), box.high)).astype(F)
        if abs(self.state).max() > 1:
            self.reset()
        return self.state, self.reward(self.state), False, False, {}


class Chakra(PointWorld):
    def reward(self, position):
        return -np.hypot(*F(position))


class VishamC(PointWorld):
    def __init__(self):
        super().__init__()
        self.weights = F([0.5, 5])

    def reward(self, position):
        return -self.weights @ np.square(position)


def register_worlds():
    for name in ("Chakra", "VishamC"):
        gym.register(f"{name}-v0", f"{__name__}:{name}", max_episode_steps=40)


def features(states):
    return np.concatenate([states, np.ones((*np.shape(states)[:-1], 1))], axis=-1).astype(F)


def policy_mean(theta, state):
    return features(state) @ F(theta)


def sample_action(theta, state, rng):
    return policy_mean(theta, state) + np.random.randn(2).astype(F)


def log_prob(theta, state, action):
    return -np.square(F(action) - policy_mean(theta, state)).sum() / 2 - F(np.log(2 * np.pi))


def grad_log_prob(theta, state, action):
    return features(state)[..., None] * (F(action) - policy_mean(theta, state))[..., None, :]


def rollout(env, theta, rng, seed=None):
    states, actions, rewards = [env.reset(seed=seed)[0]], [], []
    while True:
        actions.append(features(states[-1]) @ theta + rng.normal(size=2))
        state, reward, *flags, _ = env.step(actions[-1])
        rewards.append(reward)
        if any(flags):
            return Path(F(states), F(actions), F(rewards))
        states.append(state)


def rewards_to_go(rewards, gamma):
    times = np.arange(len(rewards))
    return F(np.triu(gamma ** abs(times - times[:, None])) @ rewards)


def baseline(returns):
    table = np.full((len(returns), max(map(len, returns))), np.nan, F)
    for row, values in zip(table, returns, strict=True):
        row[: len(values)] = values
    return np.nanmean(table, axis=0)


def batch_gradient(theta, episodes, gamma, use_baseline=True):
    paths = [Path(*episode) for episode in episodes]
    returns = [rewards_to_go(path.rewards, gamma) for path in paths]
    usual = use_baseline * baseline(returns)
    terms = [
        np.tensordot(to_go - usual[: len(to_go)], grad_log_prob(theta, *path[:2]), 1)
        for path, to_go in zip(paths, returns, strict=True)
    ]
    return np.mean(terms, axis=0)


def normalize(gradient):
    return F(gradient) / (np.linalg.norm(F(gradient).ravel()) + F(1e-8))


def train(
    env, theta, iterations, *, batch_size=50, step_size=0.1, gamma=0.9, use_baseline=True, seed=None
):
    rng, seeds, theta, curve = np.random.default_rng(seed), iter([seed]), F(theta), []
    for _ in range(iterations):
        paths = [rollout(env, theta, rng, seed=next(seeds, None)) for _ in range(batch_size)]
        curve.append(np.concatenate([path.rewards for path in paths]).sum() / batch_size)
        gradient = batch_gradient(theta, paths[::-1], gamma, use_baseline)
        theta = F(theta + step_size * gradient / (np.linalg.norm(gradient) + 1e-8))
    return theta, F(curve)
