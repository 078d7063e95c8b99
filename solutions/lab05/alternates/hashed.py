"""Every tile is hashed straight into the table, collisions and all. Lists, keywords and helpers."""

import math
import random


class FeatureEncoder:
    def __init__(self, env):
        import numpy

        self.zeros = numpy.zeros
        self.space, self.all_actions = env.observation_space, list(range(env.action_space.n))
        self.w = self.zeros(self.d)

    def allowed(self, info):
        if not info or info.get("action_mask") is None:
            return self.all_actions[::-1]
        return [a for a, ok in enumerate(info["action_mask"]) if ok == 1][::-1]

    def Q(self, state, action):
        return (self.w * self.x(state=state, action=action)).sum()

    def get_Qs(self, state, info=None):
        actions = self.allowed(info)
        return [actions, [self.Q(state=state, action=a) for a in actions]]

    def get_optimal_action(self, state, info=None):
        actions, values = self.get_Qs(state=state, info=info)
        if not actions:
            raise ValueError("no legal action")
        if values.count(max(values)) == 1:
            return actions[values.index(max(values))]
        return random.choice([a for i, a in enumerate(actions) if max(values) - values[i] < 1e-9])


class OneHotEncoder(FeatureEncoder):
    def __init__(self, env):
        self.d = int(env.observation_space.n * env.action_space.n)
        self.slots = {}
        super().__init__(env)

    def x(self, state, action):
        vector = self.zeros(self.d, dtype=bool)
        vector[self.slots.setdefault((state, action), len(self.slots))] = True
        return vector


class LinearQEncoder(FeatureEncoder):
    def __init__(self, env, tilings=8, max_size=2048):
        self.n, self.d = tilings, max_size
        super().__init__(env)
        self.spans = [float(b) - float(a) for a, b in zip(self.space.low, self.space.high)]  # noqa: B905
        if any(math.isinf(span) for span in self.spans):
            raise ValueError("cannot tile an infinite space")

    def x(self, state, action):
        # No need to subtract the lower bound: a hash takes negative coordinates too.
        scaled = [self.n * float(state[i]) / span for i, span in enumerate(self.spans)]
        vector = self.zeros(self.d)
        for t in range(self.n):
            key = (t, int(action), *(math.floor(s - t / self.n) for s in scaled))
            vector[hash(key) % self.d] += 1
        return vector


class LinearAgent:
    def __init__(self, encoder, *, alpha=0.5, gamma=1.0, epsilon=0.1, seed=None):
        self.encoder, self.alpha, self.gamma, self.epsilon = encoder, alpha, gamma, epsilon

    def act(self, state, info=None):
        greedy = self.encoder.get_optimal_action(state=state, info=info)
        wild = random.choice(self.encoder.allowed(info))
        return greedy if random.random() >= self.epsilon else wild

    def update(
        self, state, action, reward, next_state, next_action, terminated, truncated, next_info=None
    ):
        ahead = self.next_value(next_state=next_state, next_action=next_action, next_info=next_info)
        delta = reward + (1 - terminated) * self.gamma * ahead - self.encoder.Q(state, action)
        x = self.encoder.x(state, action)
        for i in x.nonzero()[0]:
            self.encoder.w[i] += self.alpha * delta * x[i]


class SemiGradientSarsa(LinearAgent):
    def next_value(self, next_state, next_action, next_info=None):
        actions, values = self.encoder.get_Qs(next_state, next_info)
        return values[actions.index(next_action)]


class SemiGradientQLearning(LinearAgent):
    def next_value(self, next_state, next_action, next_info=None):
        return self.encoder.Q(next_state, self.encoder.get_optimal_action(next_state, next_info))


def play(env, agent):
    s, info = env.reset()
    a = agent.act(state=s, info=info)
    while True:
        s2, r, over, cut, info = env.step(a)
        a2 = agent.act(state=s2, info=dict(info))
        agent.update(s, a, r, s2, a2, truncated=cut, terminated=over, next_info=info)
        yield r
        if over or cut:
            return
        s, a = s2, a2


def train(env, agent, episodes, seed=None):
    env.reset(seed=seed)
    return tuple(sum(play(env, agent)) for _ in range(episodes))


def possible_values(q, reward, next_values, alpha, gamma):
    return {q - alpha * (q - reward - gamma * v) for v in next_values}


def shortest_change(mark):
    if mark in "AB":
        return ("north", "east", "west", "south") + ("west",) * (mark == "A")
    return ("south east west east south" if mark == "C" else "north east east south north").split()


def better_way(method, cell, gamma):
    moves = {(1, 0): -2, (2, 0): 0, (2, 1): 2}[cell]
    lead = gamma**moves - 1 + (0.001 if method == "sarsa" else 0)
    return "equal" if lead == 0 else "north" if lead > 0 else "south"


if __name__ == "__main__":
    print(possible_values(0, 0, [0, 0.48], 0.9, 1))
