"""A generated correct program that takes the other side of each choice in the handout.

It uses the global `random`, merges duplicates in its queue, forgets stale predecessors, counts
N + 1, hits first, breaks ties the other way, and is greedy after its backup.
"""

import math
import random
from itertools import accumulate

import numpy as np


class Planner:
    def __init__(
        self,
        n_states,
        n_actions,
        *,
        planning_steps=10,
        alpha=1.0,
        gamma=0.99,
        epsilon=0.1,
        seed=None,
    ):
        self.Q = np.zeros((n_states, n_actions))
        self.updates = 0
        self._n, self._rate, self._discount, self._explore = planning_steps, alpha, gamma, epsilon
        self._memory = {}

    def act(self, state):
        row = list(self.Q[state])
        bar = -math.inf if random.random() < self._explore else max(row)
        return random.choice([a for a, value in enumerate(row) if value >= bar])

    def _goal(self, reward, state, over):
        return reward + (0 if over else self._discount) * max(self.Q[state])

    def _blend(self, pair, goal, rate):
        self.Q[pair] = (1 - rate) * self.Q[pair] + rate * goal
        self.updates += 1


class DynaQ(Planner):
    def observe(self, state, action, reward, next_state, terminated):
        self._memory[state, action] = reward, next_state, terminated
        self._blend((state, action), self._goal(reward, next_state, terminated), self._rate)
        known = list(self._memory)
        for _ in range(self._n):
            pair = random.choice(known)
            self._blend(pair, self._goal(*self._memory[pair]), self._rate)


class ExpectedDyna(Planner):
    def observe(self, state, action, reward, next_state, terminated):
        # The mean reward, and counts of the next states from which the episode went on.
        n, mean, onward = self._memory.get((state, action), (0, 0.0, {}))
        if not terminated:
            onward[next_state] = onward.get(next_state, 0) + 1
        self._memory[state, action] = n + 1, mean + (reward - mean) / (n + 1), onward
        self._blend((state, action), self._goal(reward, next_state, terminated), self._rate)
        for pair in random.choices(list(self._memory), k=self._n):
            n, mean, onward = self._memory[pair]
            later = sum(k * self._goal(0, s, False) for s, k in onward.items())
            self._blend(pair, mean + later / n, 1)


class PrioritizedSweeping(Planner):
    def __init__(self, n_states, n_actions, threshold=1e-4, **options):
        Planner.__init__(self, n_states, n_actions, **options)
        self._theta, self._waiting = threshold, {}
        self._into = [[] for _ in range(n_states)]

    def _gap(self, pair):
        return abs(self._goal(*self._memory[pair]) - self.Q[pair])

    def _offer(self, pair):
        if self._gap(pair) > self._theta:
            self._waiting[pair] = max(self._gap(pair), self._waiting.get(pair, 0))

    def observe(self, state, action, reward, next_state, terminated):
        pair, stop = (state, action), self.updates + self._n
        if pair in self._memory:
            self._into[self._memory[pair][1]].remove(pair)
        self._memory[pair] = reward, next_state, terminated
        self._into[next_state].append(pair)
        self._offer(pair)
        while self._waiting and self.updates < stop:
            pair = max(reversed(self._waiting), key=self._waiting.get)
            del self._waiting[pair]
            if self._gap(pair) > self._theta:
                self._blend(pair, self._goal(*self._memory[pair]), self._rate)
                for earlier in self._into[pair[0]]:
                    self._offer(earlier)


def greedy_return(P, Q, starts, max_steps=200):
    def collect(state, left):
        if not left:
            return 0
        row = list(Q[state])
        _, state, reward, over = P[state][row.index(max(row))][0]
        return reward + (0 if over else collect(state, left - 1))

    return sum(collect(start, max_steps) for start in starts) / len(starts)


def mean_target(outcomes, V, gamma):
    return math.fsum(p * (r if over else r + gamma * V[s]) for p, s, r, over in outcomes)


def policy_value(P, policy, gamma):
    V, change = [0.0] * len(P), math.inf
    while change > 1e-9 * (1 - gamma):
        change = 0
        for s in reversed(range(len(P))):
            value = mean_target(P[s][policy[s]], V, gamma)
            change, V[s] = max(change, abs(value - V[s])), value
    return V


def best_sum(cards):
    soft = 1 in cards and sum(cards) <= 11
    return sum(cards) + 10 * soft, int(soft)


class BlackjackSimulator:
    def __init__(self, dealer_card, draw):
        self._up, self._card = dealer_card, draw

    def hit(self, hand):
        total, ace = best_sum([*([hand[0] - 11, 1] if hand[1] else [hand[0]]), self._card()])
        return min(total, 22), ace

    def stick(self, hand):
        cards = [self._up, self._card()]
        while (score := best_sum(cards)[0]) <= 16:
            cards.append(self._card())
        score *= score <= 21
        return float((hand[0] > score) - (hand[0] < score))


def rollout(simulator, hand, base_policy, m):
    def finish(now, action):
        if not action:
            return simulator.stick(hand=now)
        now = simulator.hit(hand=now)
        return -1 if now[0] > 21 else finish(now, base_policy(now))

    hit = stick = 0
    for _ in range(m):
        hit += finish(hand, 1)
        stick += finish(hand, 0)
    return hit >= stick, (stick / m, hit / m)


def uct(simulator, hand, simulations, c=1.0):
    entered, tries, wins = {}, {}, {}

    def score(now, action):
        n = tries.get((now, action))
        return wins[now, action] / n + c * (math.log(entered[now]) / n) ** 0.5 if n else math.inf

    def visit(now):
        entered[now] = entered.get(now, 0) + 1
        action = max((1, 0), key=lambda a: score(now, a))
        if action:
            after = simulator.hit(now)
            result = -1 if after[0] > 21 else visit(after)
        else:
            result = simulator.stick(now)
        tries[now, action] = tries.get((now, action), 0) + 1
        wins[now, action] = wins.get((now, action), 0) + result
        return result

    for _ in range(simulations):
        visit(hand)
    visits = tuple(tries.get((hand, a), 0) for a in (0, 1))
    means = tuple(wins.get((hand, a), 0) / (visits[a] or 1) for a in (0, 1))
    return int(visits[1] >= visits[0]), visits, means


def optimistic_bound(desc, gamma):
    cells = [(y, x, letter) for y, row in enumerate(desc) for x, letter in enumerate(row)]
    goal_y, goal_x = next((y, x) for y, x, letter in cells if letter == "G")
    return [
        0 if letter in "GH" else gamma ** (abs(y - goal_y) + abs(x - goal_x) - 1)
        for y, x, letter in cells
    ]


def sweep(P, V, states, gamma):
    for state in states:
        V[state] = max(mean_target(outcomes, V, gamma) for outcomes in P[state].values())


def rtdp_trial(P, V, start, gamma, rng, max_steps=2000):
    path = [start]
    while True:
        sweep(P, V, path[-1:], gamma)
        outcomes = max(reversed(P[path[-1]].values()), key=lambda o: mean_target(o, V, gamma))
        ticket = rng.uniform()
        at = sum(edge < ticket for edge in accumulate(o[0] for o in outcomes[:-1]))
        if outcomes[at][3] or len(path) == max_steps:
            return tuple(path)
        path.append(outcomes[at][1])
