"""A generated solution that lists its model first, has its own generator and sparse traces."""

import random
from collections import defaultdict

import gymnasium
import numpy

PICTURE = """
...........A ............ ...111111B.. ...122221... ...123321... S..123221...
S..1232C1... ...12221.... ...11111.... ............ S........... S...........
"""
CELLS = "".join(PICTURE.split())


def neighbour(cell, way):
    blocked = [cell < 12, cell % 12 == 11, cell >= 132, cell % 12 == 0][way]
    return cell if blocked else cell + [-12, 1, 12, -1][way]


def lottery(cell, action, wind):
    odds = defaultdict(float)
    for way in range(4):
        moved = neighbour(cell, way)
        for end in (moved, neighbour(moved, 1) if wind else moved):
            odds[end] += 27 if way == action else 1
    return list(odds), list(odds.values())


class PuddleWorld(gymnasium.Env):
    metadata = {"render_modes": ["ansi"]}
    observation_space = gymnasium.spaces.Discrete(len(CELLS))
    action_space = gymnasium.spaces.Discrete(4)

    def __init__(self, goal="A", wind=True, render_mode=None):
        self.render_mode = render_mode
        self._model = {(s, a): lottery(s, a, wind) for s in range(144) for a in range(4)}
        self._map = CELLS.replace(goal, "G").replace("C", "1").replace("A", ".").replace("B", ".")
        self._dice = random.Random()

    def reset(self, seed=None, options=None):
        gymnasium.Env.reset(self, seed=seed)
        if seed is not None:
            self._dice = random.Random(seed)
        self._at = (options or {}).get("start", self._dice.choice([60, 72, 120, 132]))
        return numpy.int64(self._at), {}

    def step(self, action):
        (self._at,) = self._dice.choices(*self._model[self._at, int(action)])
        pay = {"G": 10, "1": -1, "2": -2, "3": -3}.get(self._map[self._at], 0)
        return numpy.int64(self._at), pay, numpy.bool_(pay == 10), False, {}

    def render(self):
        text = self._map[: self._at] + "@" + self._map[self._at + 1 :]
        return "\n".join(text[k : k + 12] for k in range(0, 144, 12))


def register_worlds():
    def maker(goal):
        def make(wind=goal in "AB", render_mode=None):
            return PuddleWorld(goal, wind, render_mode)

        make.metadata = PuddleWorld.metadata
        return make

    for goal in "CBA":
        name = "PuddleWorld" + goal + "-v0"
        if name not in gymnasium.registry:
            gymnasium.register(name, maker(goal), max_episode_steps=1000)


register_worlds()


class Agent:
    def __init__(self, n_states, n_actions, *, alpha=0.1, gamma=0.9, epsilon=0.1, seed=None):
        self.Q = numpy.zeros((n_states, n_actions), numpy.float32)
        self.alpha, self.gamma, self.epsilon = alpha, gamma, epsilon

    def act(self, s):
        actions = list(range(len(self.Q[s])))
        random.shuffle(actions)
        return actions[0] if random.random() < self.epsilon else max(actions, key=self.Q[s].item)


class SarsaLambda(Agent):
    def __init__(self, *sizes, lam=0.9, replacing=False, **settings):
        Agent.__init__(self, *sizes, **settings)
        self._lam, self._replacing, self._credit = lam, replacing, {}

    def update(self, s, a, r, s2, a2, done, cut):
        surprise = r + (0 if done else self.gamma * self.Q[s2][a2]) - self.Q[s][a]
        self._credit[s, a] = 1 + (0 if self._replacing else self._credit.get((s, a), 0))
        for pair, credit in self._credit.items():
            self.Q[pair] += self.alpha * surprise * credit
        fade = 0 if done or cut else self.gamma * self._lam
        self._credit = {p: c * fade for p, c in self._credit.items() if c * fade > 1e-8}


class Sarsa(Agent):
    def update(self, s, a, r, s2, a2, done, cut):
        self.Q[s][a] -= self.alpha * (
            self.Q[s][a] - r - (0 if done else self.gamma * self.Q[s2][a2])
        )


class QLearning(Agent):
    def update(self, s, a, r, s2, a2, done, cut):
        self.Q[s][a] -= self.alpha * (self.Q[s][a] - r - (1 - done) * self.gamma * max(self.Q[s2]))


def play(env, agent, seed):
    s = env.reset(seed=seed)[0]
    a = agent.act(s)
    done = cut = False
    while not (done or cut):
        s2, r, done, cut, _ = env.step(a)
        a2 = agent.act(s2)
        agent.update(s, a, r, s2, a2, done, cut)
        yield r
        s, a = s2, a2


def train(env, agent, episodes, seed=None):
    return [sum(play(env, agent, None if k else seed)) for k in range(episodes)]


if __name__ == "__main__":
    print(train(gymnasium.make("PuddleWorldA-v0"), SarsaLambda(144, 4), 100)[-10:])
