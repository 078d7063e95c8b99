"""Lists, dicts and the global `random`. Keyword arguments, forward returns, sums and counts."""

import random

import gymnasium
import numpy


def greedy_actions(q):
    top = max(q)
    return [a for a in range(len(q)) if top - q[a] <= 1e-9]


def epsilon_greedy_probs(q, epsilon):
    winners = greedy_actions(q)
    probs = [epsilon / len(q)] * len(q)
    for a in winners:
        probs[a] += (1 - epsilon) / len(winners)
    return tuple(probs)


class Agent:
    def __init__(self, n_states, n_actions, *, alpha=0.5, gamma=1.0, epsilon=0.1, seed=None):
        self.Q = numpy.zeros((n_states, n_actions))
        self.alpha = alpha
        self.gamma = gamma
        self.epsilon = epsilon
        self._seen = {}
        if seed is not None:
            random.seed(seed)

    def values(self, state):
        return list(self.Q[state])

    def act(self, state):
        probs = epsilon_greedy_probs(q=self.values(state=state), epsilon=self.epsilon)
        return random.choices(range(len(probs)), weights=probs)[0]

    def step_size(self, state, action, table=0):
        key = (table, state, action)
        self._seen[key] = self._seen.get(key, 0) + 1
        if isinstance(self.alpha, (int, float)):
            return self.alpha
        return self.alpha(self._seen[key])

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        rate = self.step_size(action=action, state=state, table=0)
        later = 0 if terminated else self.next_value(next_action=next_action, next_state=next_state)
        old = self.Q[state][action]
        self.Q[state][action] = (1 - rate) * old + rate * (reward + self.gamma * later)


class Sarsa(Agent):
    def next_value(self, next_state, next_action):
        return self.values(next_state)[next_action]


class ExpectedSarsa(Agent):
    def next_value(self, next_state, next_action):
        q = self.values(next_state)
        probs = epsilon_greedy_probs(epsilon=self.epsilon, q=q)
        return sum(p * q[a] for a, p in enumerate(probs))


class QLearning(Agent):
    def next_value(self, next_state, next_action):
        return self.Q[next_state][random.choice(greedy_actions(self.Q[next_state]))]


class DoubleQLearning(Agent):
    def __init__(self, n_states, n_actions, **options):
        Agent.__init__(self, n_states, n_actions, **options)
        self.Q2 = self.Q.copy()
        self.tables = [self.Q, self.Q2]

    def values(self, state):
        return [(x + y) / 2 for x, y in zip(self.Q[state], self.Q2[state], strict=True)]

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        i = random.randint(0, 1)
        mine, other = self.tables[i], self.tables[1 - i]
        if not terminated:
            best = random.choice(greedy_actions(mine[next_state]))
            reward = reward + self.gamma * other[next_state][best]
        mine[state][action] += self.step_size(state, action, i) * (reward - mine[state][action])


class MonteCarlo(Agent):
    def __init__(self, n_states, n_actions, **options):
        Agent.__init__(self, n_states, n_actions, **options)
        self.open = {}  # pair: [return so far, the next reward's weight]
        self.sums = {}

    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        self.open.setdefault((state, action), [0.0, 1.0])
        for entry in self.open.values():
            entry[0] += entry[1] * reward
            entry[1] *= self.gamma
        while (terminated or truncated) and self.open:
            pair, (sample, _) = self.open.popitem()
            total, count = self.sums.get(pair, (0.0, 0))
            self.sums[pair] = total + sample, count + 1
            self.Q[pair] = (total + sample) / (count + 1)


def train(env, agent, episodes, seed=None):
    if seed is not None:
        env.reset(seed=seed)
        env.action_space.seed(seed)
    totals = []
    while len(totals) < episodes:
        s, a, rewards = env.reset()[0], None, []
        while True:
            if a is None:
                a = agent.act(state=s)
            s2, r, term, trunc, _info = env.step(a)
            rewards.append(r)
            a2 = None if term else agent.act(state=s2)
            agent.update(
                truncated=trunc,
                terminated=term,
                state=s,
                action=a,
                next_state=s2,
                next_action=a2,
                reward=r,
            )
            if term or trunc:
                break
            s, a = s2, a2
        totals.append(sum(rewards))
    return tuple(totals)


def evaluate(env, policy, seeds, max_steps=1000):
    def play(seed):
        s, steps, score, over = env.reset(seed=seed)[0], 0, 0, False
        a = policy(s)
        while not over and steps < max_steps:
            s, r, *flags, _info = env.step(a)
            a, steps, score, over = policy(s), steps + 1, score + r, any(flags)
        return score

    return sum(map(play, reversed(seeds))) / len(seeds)


def value_iteration(P, gamma, epsilon=0.0, tol=1e-10):
    V = dict.fromkeys(P, 0.0)

    def row(s):
        return [
            sum(p * (r if done else r + gamma * V[s2]) for p, s2, r, done in outcomes)
            for outcomes in P[s].values()
        ]

    moved = True
    while moved:
        moved = False
        for s in sorted(P, reverse=True):
            q = row(s)
            v = max(q) + epsilon * (sum(q) / len(q) - max(q))
            moved = moved or abs(v - V[s]) >= tol
            V[s] = v
    return [row(s) for s in range(len(P))]


def blackjack_policy(player_sum, dealer_card, usable_ace):
    if usable_ace:
        return player_sum < (18 if 2 <= dealer_card <= 8 else 19)
    if dealer_card in (2, 3):
        return player_sum < 13
    return player_sum < (12 if dealer_card in (4, 5, 6) else 17)


def blackjack_state(player_sum, dealer_card, usable_ace):
    return 22 * player_sum + 2 * dealer_card + usable_ace


def set_hands(env, player_sum, dealer_card, usable_ace):
    hand = [1] if usable_ace else []
    missing = player_sum - 11 * len(hand)
    while missing:
        hand.append(9 if missing == 11 else min(missing, 10))
        missing -= hand[-1]
    env.unwrapped.player[:] = hand
    env.unwrapped.dealer[:] = [dealer_card, min(random.randint(1, 13), 10)]


def exploring_starts(env, agent, episodes, seed=None):
    starts = [(n, card, ace) for n in range(12, 22) for card in range(1, 11) for ace in (0, 1)]
    env.reset(seed=seed)
    for _ in range(episodes):
        env.reset()
        hand, a, over = random.choice(starts), env.action_space.sample(), False
        set_hands(env, *hand)
        while not over:
            after, r, term, trunc, _info = env.step(a)
            s, s2 = blackjack_state(*hand), blackjack_state(*after)
            agent.update(s, a, r, s2, next_action=None, terminated=term, truncated=trunc)
            hand, a, over = after, agent.act(s2), term or trunc


class MaximizationBias(gymnasium.Env):
    observation_space = gymnasium.spaces.Discrete(3)
    action_space = gymnasium.spaces.Discrete(10)

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.went_left = False
        return 0, {}

    def step(self, action):
        if self.went_left:
            return 2, self.np_random.standard_normal() - 0.1, True, False, {}
        self.went_left = action in (0, 2, 4, 6, 8)
        return (1, 0, False, False, {}) if self.went_left else (2, 0, True, False, {})


if __name__ == "__main__":
    print(train(gymnasium.make("CliffWalking-v1"), Sarsa(48, 4), 500)[-10:])
