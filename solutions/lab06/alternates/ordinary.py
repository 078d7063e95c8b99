"""A generated solution in ordinary NumPy style: rng.choice, np.clip and np.max on rows."""

import gymnasium as gym
import numpy as np
from gymnasium import spaces

MAP = [
    "...........A",
    "............",
    "...111111B..",
    "...122221...",
    "...123321...",
    "S..123221...",
    "S..1232C1...",
    "...12221....",
    "...11111....",
    "............",
    "S...........",
    "S...........",
]
DIRECTIONS = np.array([[-1, 0], [0, 1], [1, 0], [0, -1]])


class PuddleWorld(gym.Env):
    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(self, goal="A", wind=True, render_mode=None):
        self.goal, self.wind, self.render_mode = goal, wind, render_mode
        self.observation_space = spaces.Discrete(144)
        self.action_space = spaces.Discrete(4)
        self.grid = np.array([list(line) for line in MAP])
        self.starts = np.flatnonzero(self.grid == "S")
        self.rewards = np.zeros((12, 12))
        for depth in (1, 2, 3):
            self.rewards[self.grid == str(depth)] = -depth
        self.rewards[self.grid == "C"] = -1
        self.rewards[self.grid == goal] = 10
        self.state = 0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        if options is not None and "start" in options:
            self.state = int(options["start"])
        else:
            self.state = int(self.np_random.choice(self.starts))
        return self.state, {}

    def step(self, action):
        probs = np.full(4, 0.1 / 3)
        probs[action] = 0.9
        direction = self.np_random.choice(4, p=probs)
        position = np.array(divmod(self.state, 12)) + DIRECTIONS[direction]
        row, col = np.clip(position, 0, 11)
        if self.wind and self.np_random.random() < 0.5 and col < 11:
            col += 1
        self.state = int(row * 12 + col)
        terminated = bool(self.grid[row, col] == self.goal)
        return self.state, float(self.rewards[row, col]), terminated, False, {}

    def render(self):
        canvas = self.grid.copy()
        canvas[canvas == self.goal] = "G"
        canvas[canvas == "C"] = "1"
        canvas[np.isin(canvas, ["A", "B"])] = "."
        canvas.flat[self.state] = "@"
        return "\n".join("".join(line) for line in canvas) + "\n"


def register_worlds():
    for goal in "ABC":
        gym.register(
            id=f"PuddleWorld{goal}-v0",
            entry_point=f"{__name__}:PuddleWorld",
            kwargs={"goal": goal, "wind": goal != "C"},
            max_episode_steps=1000,
        )


class Agent:
    def __init__(self, n_states, n_actions, *, alpha=0.1, gamma=0.9, epsilon=0.1, seed=None):
        self.Q = np.zeros((n_states, n_actions))
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon
        self.rng = np.random.default_rng(seed)

    def act(self, state):
        if self.rng.random() < self.epsilon:
            return int(self.rng.integers(self.Q.shape[1]))
        return int(self.rng.choice(np.flatnonzero(self.Q[state] == np.max(self.Q[state]))))


class QLearning(Agent):
    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        target = reward + self.gamma * np.max(self.Q[next_state]) * (not terminated)
        self.Q[state, action] += self.alpha * (target - self.Q[state, action])


class Sarsa(Agent):
    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        target = reward if terminated else reward + self.gamma * self.Q[next_state, next_action]
        self.Q[state, action] = (1 - self.alpha) * self.Q[state, action] + self.alpha * target


class SarsaLambda(Agent):
    def __init__(self, n_states, n_actions, *, lam=0.9, replacing=False, **kwargs):
        super().__init__(n_states, n_actions, **kwargs)
        self.lam, self.replacing = lam, replacing
        self.E = np.zeros((n_states, n_actions))

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        delta = reward - self.Q[state, action]
        if not terminated:
            delta += self.gamma * self.Q[next_state, next_action]
        self.E = self.gamma * self.lam * self.E
        self.E[state, action] = 1 if self.replacing else self.E[state, action] + 1
        self.Q = self.Q + self.alpha * delta * self.E
        if terminated or truncated:
            self.E = np.zeros_like(self.E)


def train(env, agent, episodes, seed=None):
    returns = np.zeros(episodes)
    for episode in range(episodes):
        s, _ = env.reset(seed=seed if episode == 0 else None)
        a = agent.act(s)
        while True:
            s2, r, terminated, truncated, _ = env.step(a)
            a2 = None if terminated else agent.act(s2)
            agent.update(s, a, r, s2, a2, terminated, truncated)
            returns[episode] += r
            if terminated or truncated:
                break
            s, a = s2, a2
    return returns


def n_step_td(V, states, rewards, n, alpha, gamma):
    V, T = np.array(V), len(states)
    for t in range(T + n - 1):
        tau = t - n + 1
        if tau >= 0:
            window = np.array(rewards[tau : min(tau + n, T)])
            G = np.sum(gamma ** np.arange(len(window)) * window)
            if tau + n < T:
                G += gamma**n * V[states[tau + n]]
            V[states[tau]] += alpha * (G - V[states[tau]])
    return V


def td_lambda(V, states, rewards, lam, alpha, gamma):
    E = np.zeros(len(V))
    for s, r, s2 in zip(states, rewards, [*states[1:], None], strict=True):
        E = gamma * lam * E + np.eye(len(V))[s]
        target = r if s2 is None else r + gamma * V[s2]
        V = V + alpha * (target - V[s]) * E
    return V
