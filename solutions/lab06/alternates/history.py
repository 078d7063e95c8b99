"""A generated solution that keeps a (row, column) state, and works traces out from the history."""

import gymnasium as gym
import numpy as np
from gymnasium.envs.registration import register

STARTS = [(5, 0), (6, 0), (10, 0), (11, 0)]
GOALS = {"A": (0, 11), "B": (2, 9), "C": (6, 7)}
DEPTH = np.zeros((12, 12), int)
DEPTH[2:7, 3:9] = DEPTH[7:9, 3:8] = 1
DEPTH[3:6, 4:8] = DEPTH[6:8, 4:7] = 2
DEPTH[4, 5:7] = DEPTH[5:7, 5] = 3


class PuddleWorld(gym.Env):
    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(self, goal="A", wind=True, render_mode=None):
        super().__init__()
        self.target = GOALS[goal]
        self.gust = 0.5 if wind else 0.0
        self.render_mode = render_mode
        self.action_space = gym.spaces.Discrete(4)
        self.observation_space = gym.spaces.Discrete(DEPTH.size)
        self.state = None

    def observe(self):
        return self.state[0] * 12 + self.state[1]

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.rng = self.np_random
        self.state = STARTS[int(self.rng.random() * 4)]
        if options and options.get("start") is not None:
            self.state = divmod(options["start"], 12)
        return self.observe(), {}

    def step(self, action):
        assert self.action_space.contains(action)
        blown, roll = self.rng.random(2)
        # A uniform choice with chance 2/15 leaves 0.9 for the intended move.
        way = self.rng.integers(4) if roll < 2 / 15 else action
        y, x = self.state
        y += int(way == 2 and y < 11) - int(way == 0 and y > 0)
        x += int(way == 1 and x < 11) - int(way == 3 and x > 0)
        x += int(blown < self.gust and x < 11)
        self.state = y, x
        if self.state == self.target:
            return self.observe(), 10, True, False, {}
        return self.observe(), -DEPTH[y, x], False, False, {}

    def render(self):
        if self.render_mode != "ansi":
            return None
        marks = dict.fromkeys(STARTS, "S") | {self.target: "G"} | {self.state: "@"}
        return "".join(
            "".join(marks.get((y, x), ".123"[DEPTH[y, x]]) for x in range(12)) + "\n"
            for y in range(12)
        )


def register_worlds():
    shared = {"entry_point": "lab06:PuddleWorld", "max_episode_steps": 1000}
    register("PuddleWorldA-v0", **shared)
    register("PuddleWorldB-v0", kwargs={"goal": "B"}, **shared)
    register("PuddleWorldC-v0", kwargs={"goal": "C", "wind": False}, **shared)


class Agent:
    def __init__(self, n_states, n_actions, *, alpha=0.1, gamma=0.9, epsilon=0.1, seed=None):
        self.Q = np.zeros((n_states, n_actions))
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon

    def act(self, state):
        best = self.Q[state] == self.Q[state].max()
        chances = self.epsilon / len(best) + (1 - self.epsilon) * best / best.sum()
        return min(np.searchsorted(chances.cumsum(), np.random.rand()), len(best) - 1)

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        future = 0 if terminated else self.future(next_state, next_action)
        change = self.alpha * (reward + self.gamma * future - self.Q[state, action])
        self.spread(change, (state, action), terminated or truncated)

    def spread(self, change, pair, last):
        self.Q[pair] += change


class QLearning(Agent):
    def future(self, state, action):
        return self.Q[state].max()


class Sarsa(Agent):
    def future(self, state, action):
        return self.Q[state, action]


class SarsaLambda(Sarsa):
    def __init__(self, n_states, n_actions, *, lam=0.9, replacing=False, **settings):
        super().__init__(n_states, n_actions, **settings)
        self.lam, self.replacing, self.visits = lam, replacing, []

    def spread(self, change, pair, last):
        self.visits.append(pair)
        served = set()
        for age, visit in enumerate(reversed(self.visits)):
            if not (self.replacing and visit in served):
                self.Q[visit] += change * (self.gamma * self.lam) ** age
            served.add(visit)
        if last:
            self.visits = []


def train(env, agent, episodes, seed=None):
    returns = []
    state, _ = env.reset(seed=seed)
    action, total = agent.act(state), 0
    while len(returns) < episodes:
        after, reward, terminated, truncated, _ = env.step(action)
        then = agent.act(after)
        agent.update(state, action, reward, after, then, terminated, truncated)
        state, action, total = after, then, total + reward
        if terminated or truncated:
            returns.append(total)
            state, _ = env.reset()
            action, total = agent.act(state), 0
    return tuple(returns)


def n_step_td(V, states, rewards, n, alpha, gamma):
    values, path = [*V, 0.0], [*states, -1]  # the last value is the terminal state's
    for t in range(len(states)):
        end = min(t + n, len(states))
        target = sum(gamma ** (k - t) * rewards[k] for k in range(t, end))
        target += gamma ** (end - t) * values[path[end]]
        values[path[t]] = (1 - alpha) * values[path[t]] + alpha * target
    return values[:-1]


def td_lambda(V, states, rewards, lam, alpha, gamma):
    values, path = [*V, 0.0], [*states, -1]
    for t, reward in enumerate(rewards):
        error = reward + gamma * values[path[t + 1]] - values[path[t]]
        for age in range(t + 1):
            values[path[t - age]] += alpha * error * (gamma * lam) ** age
    return values[:-1]
