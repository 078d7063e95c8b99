"""Lists every result that a correct program can give, by following all of its choices at once."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

TIE = 1e-5  # numbers as close as this may compare either way, in single precision


def target(Q: Any, outcome: Any, gamma: float) -> float:
    reward, state, terminated = outcome
    return reward + (not terminated) * gamma * max(Q[state])


def moved(Q: Any, pair: Any, goal: float, rate: float) -> Any:
    """Tables are tuples here, so that equal ones merge."""
    rows = [list(row) for row in Q]
    rows[pair[0]][pair[1]] = round((1 - rate) * Q[pair[0]][pair[1]] + rate * goal, 11)
    return tuple(map(tuple, rows))


def planned(
    agent: str,
    Q: Any,
    earlier: Any,
    step: Any,
    planning_steps: int,
    alpha: float,
    gamma: float,
    kappa: float = 1e-3,
    runs: int = 0,
    one_agent: bool = False,
) -> list[Any]:
    """The chance of each table that one of the Dyna agents can end with."""
    history: dict[Any, list[Any]] = defaultdict(list)
    tried, clock = {}, len(earlier) + 1
    for time, (state, action, *outcome) in enumerate([*earlier, step], 1):
        if agent == "DynaQPlus" and (state, action) not in history:
            history.update({(state, a): [[0, state, False]] for a in range(len(Q[0]))})
        history[state, action].append(outcome)
        tried[state, action] = time

    def results(table: Any, pair: Any) -> Iterator[Any]:
        """The equally likely tables after one planning step on this pair."""
        seen = history[pair]
        if agent == "ExpectedDyna":
            yield moved(table, pair, sum(target(table, o, gamma) for o in seen) / len(seen), 1)
        elif agent == "SampleDyna":
            for samples in product(seen, repeat=3):
                after = table
                for sample in samples:
                    after = moved(after, pair, target(after, sample, gamma), alpha)
                yield after
        else:
            bonus = (agent == "DynaQPlus") * kappa * math.sqrt(clock - tried.get(pair, 0))
            yield moved(table, pair, target(table, seen[-1], gamma) + bonus, alpha)

    chances = {moved(Q, step[:2], target(Q, step[2:], gamma), alpha): 1.0}
    for _ in range(planning_steps):
        before, chances = chances, defaultdict(float)
        for (table, chance), pair in product(before.items(), history):
            tables = list(results(table, pair))
            for after in tables:
                chances[after] += chance / len(history) / len(tables)
    return [(chance, table) for table, chance in chances.items()]


def swept(
    Q: Any,
    steps: Any,
    planning_steps: int,
    alpha: float = 1.0,
    gamma: float = 0.99,
    threshold: float = 1e-4,
    agent: str = "",
) -> list[set[Any]]:
    """After each step, every (table, updates) that prioritized sweeping can have.

    A queue's entry is (priority, pair, optional). An optional one is there in some correct
    programs only: a duplicate of a pair since popped, or a doubtful predecessor (one whose outcome
    has since changed, or is terminated).
    """
    model: dict[Any, Any] = {}
    sources: dict[int, set[Any]] = defaultdict(set)

    def error(table: Any, pair: Any) -> float:
        return target(table, model[pair], gamma) - table[pair[0]][pair[1]]

    def entries(table: Any, pair: Any, optional: bool) -> list[Any]:
        size = abs(error(table, pair))
        return [(round(size, 9), pair, optional)] * (size > threshold)

    def turns(table: Any, queue: Any, done: int) -> Iterator[Any]:
        for at, (priority, pair, optional) in enumerate(queue):
            if priority < queue[-1][0] - TIE:
                continue
            rest = queue[:at] + queue[at + 1 :]
            if optional:
                yield table, rest, done
            left = [(size, other, maybe or other == pair) for size, other, maybe in rest]
            after = table
            if due := abs(error(table, pair)) > threshold:
                after = moved(table, pair, target(table, model[pair], gamma), alpha)
                for source in sources[pair[0]]:
                    left += entries(after, source, model[source][1:] != [pair[0], False])
            yield after, tuple(sorted(left)), done + due

    worlds, found = {(tuple(map(tuple, Q)), (), 0)}, []
    for state, action, *outcome in steps:
        model[state, action] = outcome
        sources[outcome[1]].add((state, action))
        going = {
            (table, tuple(sorted([*queue, *entries(table, (state, action), False)])), done, done)
            for table, queue, done in worlds
        }
        worlds = set()
        while going:
            table, queue, done, first = going.pop()
            if queue and done - first < planning_steps:
                going.update((Q, rest, n, first) for Q, rest, n in turns(table, queue, done))
            else:
                worlds.add((table, queue, done))
        found.append({(table, done) for table, _, done in worlds})
    return found


def searched(game: Any, simulations: int, c: float = 1.0) -> dict[Any, Any]:
    """Each table of calls that UCT can make, by hand and action, with the root's total payoffs."""
    places = {tuple(hand): at for at, (hand, _, _) in enumerate(game)}

    def plays(counts: Any, totals: Any, at: int, extra: Any) -> Iterator[Any]:
        """Each way on from a node: its (node, action) steps and its payoff."""
        n, total = counts[at], totals[at]
        if 0 in n:
            actions = [a for a in (0, 1) if not n[a]]
        else:
            log = math.log(sum(n) + extra[at > 0])
            scores = [total[a] / n[a] + c * math.sqrt(log / n[a]) for a in (0, 1)]
            actions = [a for a in (0, 1) if scores[a] >= max(scores) - TIE]
        for action in actions:
            script = game[at][1 + action]
            result = script[n[action] % len(script)]
            if action == 0 or result[0] > 21:
                yield [(at, action)], -1 if action else result
            else:
                for path, payoff in plays(counts, totals, places[tuple(result)], extra):
                    yield [(at, action), *path], payoff

    def added(table: Any, path: Any, amount: int) -> Any:
        return tuple(
            tuple(value + amount * ((at, a) in path) for a, value in enumerate(row))
            for at, row in enumerate(table)
        )

    found, zeros = {}, ((0, 0),) * len(game)
    for extra in product((0, 1), repeat=2):  # N or N + 1, at the root and below it
        trees = {(zeros, zeros)}
        for _ in range(simulations):
            trees = {
                (added(counts, path, 1), added(totals, path, payoff))
                for counts, totals in trees
                for path, payoff in plays(counts, totals, 0, extra)
            }
        found.update({counts: totals[0] for counts, totals in trees})
    return found


def action_values(P: Any, V: Any, state: int, gamma: float) -> np.ndarray:
    return np.array(
        [sum(p * (r + gamma * V[s] * (not end)) for p, s, r, end in pair) for pair in P[state]]
    )


def tried(P: Any, V: Any, start: int, gamma: float, max_steps: int = 2000) -> list[Any] | None:
    """The chance of each (V, states) of an RTDP trial, or None if a greedy action is in doubt."""
    chances: dict[Any, float] = defaultdict(float)
    going: list[Any] = [(1.0, list(V), (), start)]
    while going:
        chance, before, path, state = going.pop()
        q = action_values(P, before, state, gamma)
        after = [*before[:state], float(q.max()), *before[state + 1 :]]
        for values in (q, action_values(P, after, state, gamma)):
            if np.flatnonzero(values > values.max() - 1e-3).tolist() != [q.argmax()]:
                return None
        path = (*path, state)
        for p, successor, _, terminated in P[state][q.argmax()]:
            if terminated or len(path) == max_steps:
                chances[tuple(after), path] += chance * p
            else:
                going.append((chance * p, after, path, successor))
    return [(chance, result) for result, chance in chances.items()]
