"""Lab 7 in ordinary NumPy style: np.clip, np.outer, rng.normal, and a loop over the steps."""

import gymnasium as gym
import numpy as np


class PointWorld(gym.Env):
    def __init__(self):
        self.observation_space = gym.spaces.Box(low=-1, high=1, shape=(2,), dtype=np.float64)
        self.action_space = gym.spaces.Box(low=-0.025, high=0.025, shape=(2,), dtype=np.float64)

    def draw_start(self):
        point = np.zeros(2)
        while np.linalg.norm(point) <= 0.9:
            point = self.np_random.uniform(low=-1, high=1, size=2)
        return point

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        if options is not None and "start" in options:
            self.state = np.array(options["start"], dtype=float)
        else:
            self.state = self.draw_start()
        return self.state.copy(), {}

    def step(self, action):
        self.state = self.state + np.clip(action, -0.025, 0.025)
        if np.any(np.abs(self.state) > 1):
            self.state = self.draw_start()
        return self.state.copy(), self.reward(self.state), False, False, {}


class Chakra(PointWorld):
    def reward(self, position):
        return -np.linalg.norm(position)


class VishamC(PointWorld):
    def reward(self, position):
        return -(0.5 * position[0] ** 2 + 5 * position[1] ** 2)


def register_worlds():
    gym.register(id="Chakra-v0", entry_point=Chakra, max_episode_steps=40)
    gym.register(id="VishamC-v0", entry_point=VishamC, max_episode_steps=40)


def feature_vector(state):
    return np.array([state[0], state[1], 1.0])


def policy_mean(theta, state):
    return theta.T @ feature_vector(state)


def sample_action(theta, state, rng):
    return rng.normal(loc=policy_mean(theta, state), scale=1.0)


def log_prob(theta, state, action):
    return -0.5 * np.sum((action - policy_mean(theta, state)) ** 2) - np.log(2 * np.pi)


def grad_log_prob(theta, state, action):
    return np.outer(feature_vector(state), action - policy_mean(theta, state))


def rollout(env, theta, rng, seed=None):
    states, actions, rewards = [], [], []
    state, info = env.reset(seed=seed)
    done = False
    while not done:
        states.append(state)
        actions.append(sample_action(theta, state, rng))
        state, reward, terminated, truncated, info = env.step(actions[-1])
        rewards.append(reward)
        done = terminated or truncated
    return np.array(states), np.array(actions), np.array(rewards)


def rewards_to_go(rewards, gamma):
    returns = np.zeros(len(rewards) + 1)
    for t in reversed(range(len(rewards))):
        returns[t] = rewards[t] + gamma * returns[t + 1]
    return returns[:-1]


def baseline(returns):
    longest = max(len(r) for r in returns)
    return np.array([np.mean([r[t] for r in returns if t < len(r)]) for t in range(longest)])


def batch_gradient(theta, episodes, gamma, use_baseline=True):
    returns = [rewards_to_go(episode[2], gamma) for episode in episodes]
    b = baseline(returns)
    total = np.zeros_like(theta)
    for (states, actions, _), to_go in zip(episodes, returns, strict=True):
        for t in range(len(states)):
            advantage = to_go[t] - b[t] if use_baseline else to_go[t]
            total += grad_log_prob(theta, states[t], actions[t]) * advantage
    return total / len(episodes)


def normalize(gradient):
    return gradient / (np.sqrt(np.sum(gradient**2)) + 1e-8)


def train(
    env, theta, iterations, *, batch_size=50, step_size=0.1, gamma=0.9, use_baseline=True, seed=None
):
    rng = np.random.default_rng(seed)
    theta = theta.copy()
    curve = np.zeros(iterations)
    for i in range(iterations):
        episodes = [
            rollout(env, theta, rng, seed if i == j == 0 else None) for j in range(batch_size)
        ]
        theta += step_size * normalize(batch_gradient(theta, episodes, gamma, use_baseline))
        curve[i] = np.mean([episode[2].sum() for episode in episodes])
    return theta, curve
