"""Arrays and masks, single precision, NumPy's global generator, and given code rewritten.

The agents are abstract, the loop calls helpers of theirs, and double Q swaps its tables' names.
"""

from abc import ABC, abstractmethod

import gymnasium as gym
import numpy as np


def epsilon_greedy_probs(q, epsilon):
    ties = np.isclose(q, np.max(q), rtol=0, atol=1e-8).astype(np.float32)
    return (1 - epsilon) * ties / ties.sum() + epsilon / ties.size


class Agent(ABC):
    def __init__(self, n_states, n_actions, *, alpha=0.5, gamma=1.0, epsilon=0.1, seed=None):
        self.Q = np.zeros((n_states, n_actions), np.float32)
        self.visits = np.zeros((n_states, n_actions))
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon
        self.schedule = alpha if callable(alpha) else lambda n: alpha
        self.episodes = 0

    def begin_episode(self):
        self.episodes += 1

    def values(self, state):
        return self.Q[state]

    def act(self, state):
        edges = epsilon_greedy_probs(self.values(state), self.epsilon).cumsum()
        return edges[:-1].searchsorted(np.random.rand(), side="right")

    def step_size(self, state, action):
        self.visits[state, action] += 1
        return self.schedule(self.visits[state, action])

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        future = (1 - terminated) * self.gamma * self.next_value(next_state, next_action)
        error = reward + future - self.Q[state, action]
        self.Q[state, action] += self.step_size(state, action) * error

    @abstractmethod
    def next_value(self, next_state, next_action): ...


class Sarsa(Agent):
    def next_value(self, next_state, next_action):
        return self.Q[next_state].take(next_action)


class ExpectedSarsa(Agent):
    def next_value(self, next_state, next_action):
        return self.values(next_state) @ epsilon_greedy_probs(self.Q[next_state], self.epsilon)


class QLearning(Agent):
    def next_value(self, next_state, next_action):
        return self.values(next_state) @ epsilon_greedy_probs(self.Q[next_state], 0)


class DoubleQLearning(Agent):
    def __init__(self, *shape, **options):
        super().__init__(*shape, **options)
        self.Q2, self.visits2 = self.Q.copy(), self.visits.copy()

    def values(self, state):
        return np.add(self.Q[state], self.Q2[state])

    def next_value(self, next_state, next_action):
        last_best = -1 - self.Q[next_state, ::-1].argmax()
        return self.Q2[next_state, last_best]

    def update(self, *args, **kwargs):
        if np.random.randint(2):
            self.Q, self.Q2, self.visits, self.visits2 = self.Q2, self.Q, self.visits2, self.visits
        super().update(*args, **kwargs)


class MonteCarlo(Agent):
    def __init__(self, *shape, **options):
        super().__init__(*shape, **options)
        self.schedule = np.reciprocal
        self.trail = []

    def next_value(self, next_state, next_action):
        return 0.0

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        self.trail.append((state * self.Q.shape[1] + action, reward))
        if terminated | truncated:
            cells, rewards = zip(*self.trail, strict=True)
            self.trail = []
            discounts = self.gamma ** np.arange(len(rewards))
            for cell, t in zip(*np.unique(cells, return_index=True), strict=True):
                G = discounts[: len(rewards) - t] @ rewards[t:]
                super().update(*divmod(cell, self.Q.shape[1]), G, 0, 0, True, False)


def train(env, agent, episodes, seed=None):
    assert agent.Q.shape == (env.observation_space.n, env.action_space.n)
    returns = np.zeros(episodes, np.float32)
    state, _ = env.reset(seed=seed)
    for k in range(episodes):
        agent.begin_episode()
        action, flags = agent.act(state), [False]
        while not any(flags):
            next_state, reward, *flags, _ = env.step(action)
            next_action = agent.act(next_state)
            agent.update(state, action, np.float32(reward), next_state, next_action, *flags)
            returns[k] += reward
            state, action = next_state, next_action
        print(f"episode {k}: {returns[k]}")
        state, _ = env.reset()
    return returns


def evaluate(env, policy, seeds, max_steps=1000):
    env = gym.wrappers.RecordEpisodeStatistics(gym.wrappers.TimeLimit(env, max_steps))
    scores = np.empty(len(seeds))
    for k, seed in enumerate(seeds):
        state, info = env.reset(seed=seed)
        while "episode" not in info:
            state, *_, info = env.step(policy(state))
        scores[k] = info["episode"]["r"]
    return scores.mean()


def value_iteration(P, gamma, epsilon=0.0, tol=1e-10):
    shape = len(P), len(P[0])
    T, R = np.zeros((*shape, len(P))), np.zeros(shape)
    for s, a in np.ndindex(shape):
        p, successors, r, ended = map(np.array, zip(*P[s][a], strict=True))
        np.add.at(T[s, a], successors, p * ~ended)
        R[s, a] = p @ r
    old, new = np.full(shape, np.inf), R
    while np.abs(new - old).max() >= tol:
        old, new = new, R + gamma * T @ ((1 - epsilon) * new.max(1) + epsilon * new.mean(1))
    return new.astype(np.float32)


HITS = np.ones((22, 11, 2), np.int8)
HITS[17:, :, 0] = HITS[13:, 2:4, 0] = HITS[12:, 4:7, 0] = 0
HITS[19:, :, 1] = HITS[18:, 2:9, 1] = 0


def blackjack_policy(player_sum, dealer_card, usable_ace):
    return HITS[player_sum, dealer_card, usable_ace]


def blackjack_state(player_sum, dealer_card, usable_ace):
    return np.dot([player_sum, dealer_card, usable_ace], [22, 2, 1])


def set_hands(env, player_sum, dealer_card, usable_ace):
    thirds = [(player_sum + k) // 3 for k in range(3)]
    env.unwrapped.player = [1] * (player_sum - 10) if usable_ace else thirds
    env.unwrapped.dealer = [dealer_card]  # the dealer draws the second card when it is needed


def exploring_starts(env, agent, episodes, seed=None):
    for k, start in enumerate(np.random.randint(400, size=episodes)):
        env.reset(seed=None if k else seed)
        *hand, action = np.add(np.unravel_index(start, (10, 10, 2, 2)), [12, 1, 0, 0])
        set_hands(env, *hand)
        agent.begin_episode()
        state, flags = blackjack_state(*hand), [False]
        while not any(flags):
            hand, reward, *flags, _ = env.step(action)
            next_state = blackjack_state(*hand)
            agent.update(state, action, reward, next_state, 0, *flags)
            state, action = next_state, agent.act(next_state)


class MaximizationBias(gym.Env):
    NEXT = np.array([[1, 2] * 5, [2] * 10])

    def __init__(self):
        self.observation_space, self.action_space = map(gym.spaces.Discrete, (3, 10))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed, options=options)
        self.at = np.int64(0)
        return self.at, {}

    def step(self, action):
        reward = self.at * self.np_random.normal(-0.1)
        self.at = self.NEXT[self.at, action]
        return self.at, reward, bool(self.at == 2), False, {}
