"""For `LEGAL`: follows every choice that the handout allows. An empty list has the case redrawn."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

import numpy as np

from assignments.lab04.checks.rollout import rolls_out
from assignments.lab04.checks.uct import by_name
from rlgrade.checks.experience import as_model

from .. import lab04

TIE = 1e-5  # numbers as close as this, for their size, may compare either way in single precision
MOST = 12  # legal results, above which a case says too little


def swept(
    Q: Any, steps: Any, alpha: Any, gamma: Any, planning_steps: int, threshold: Any, kind: str = ""
) -> list[Any]:
    """The last table, or with a `kind` the count of updates, if all queues agree at every step.

    A queue's entry is (priority, pair, optional). Only some correct programs have an optional one:
    a duplicate of a pair since popped, or a predecessor whose outcome has changed or is terminated.
    """
    model, sources, doubts = dict[Any, Any](), defaultdict[int, set[Any]](set), []
    tie = TIE * max(np.abs(Q).max(), *(abs(step[2]) for step in steps))

    def error(table: Any, pair: Any) -> float:
        reward, state, terminated = model[pair]
        delta = reward + (0 if terminated else gamma * max(table[state])) - table[pair[0]][pair[1]]
        doubts.append(0 < abs(abs(delta) - threshold) < tie)
        return delta if abs(delta) > threshold else 0

    def entries(table: Any, pair: Any, optional: bool) -> list[Any]:
        return [(size, pair, optional)] if (size := abs(error(table, pair))) else []

    def turns(table: Any, queue: Any, done: int) -> Iterator[Any]:
        for at, (priority, pair, optional) in enumerate(queue):
            if priority >= queue[-1][0] - tie:
                rest, after = queue[:at] + queue[at + 1 :], np.array(table)
                if optional:
                    yield table, rest, done
                left = [(size, other, maybe or other == pair) for size, other, maybe in rest]
                after[pair] += alpha * (delta := error(table, pair))
                for source in sources[pair[0]] if delta else []:
                    left += entries(after, source, model[source][1:] != [pair[0], False])
                yield tuple(map(tuple, after)), tuple(sorted(left)), done + bool(delta)

    worlds: set[Any] = {(tuple(map(tuple, Q)), (), 0)}
    table, done = Q, 0
    for state, action, *outcome in steps:
        real, last = (state, action), done + planning_steps
        model[real] = outcome
        sources[outcome[1]].add(real)
        going = {(t, tuple(sorted([*q, *entries(t, real, False)])), n) for t, q, n in worlds}
        worlds = set()
        while going and len(doubts) < 5000:
            table, queue, done = world = going.pop()
            if queue and done < last:
                going.update(turns(*world))
            else:
                worlds.add(world)
        differ = any(n != done or abs(np.subtract(t, table)).max() > tie / 99 for t, _, n in worlds)
        if going or differ or any(doubts):
            return []
    return [done if kind else table]


def rolled_out(part: str, **inputs: Any) -> list[int]:
    means = dict(rolls_out(lab04, **inputs))["the means"]
    return [action for action in (0, 1) if means[action] == max(means)]


def searched(game: Any, simulations: int, c: float | None, climbing: bool = False) -> list[Any]:
    """Each table of calls that UCT can make. A tree has (visits, total) by hand and action."""
    hands, weight = list(game), 1.0 if c is None else c

    def plays(tree: Any, hand: Any, extra: Any) -> Iterator[Any]:
        """Each tree that one simulation from this hand can leave, with its payoff."""
        at = 2 * hands.index(hand)
        node = tree[at : at + 2]
        log = math.log(max(1, node[0][0] + node[1][0] + extra[at > 0]))
        scores = [total / n + weight * math.sqrt(log / n) if n else math.inf for n, total in node]
        for action, (n, total) in enumerate(node):
            if scores[action] >= max(scores) - TIE:
                result = game[hand][action][n % len(game[hand][action])]
                ends: Any = [(tree, -1 if action else result)]
                for after, payoff in plays(tree, result, extra) if result in game else ends:
                    place = at + action
                    yield (*after[:place], (n + 1, total + payoff), *after[place + 1 :]), payoff

    found = set()
    for extra in product((0, 1), repeat=2):  # N or N + 1, at the root and below it
        trees = {((0, 0),) * 2 * len(hands)}
        for _ in range(simulations):
            trees = {after for tree in trees for after, _ in plays(tree, hands[0], extra)}
            if len(trees) > 500:
                return []
        found |= {tuple(n for n, _ in tree) for tree in trees}
    tables = np.reshape(sorted(found), (len(found), -1, 2))
    clear = len(tables) <= MOST and tables.sum(axis=2).min() >= min(5, simulations)
    return [by_name(game, table) for table in tables] if clear else []


def greedy(P: Any, V: Any, state: int, gamma: float) -> tuple[float, set[int]]:
    """A state's backed-up value, and the actions that may count as greedy."""
    q = [sum(p * (r if end else r + gamma * V[s]) for p, s, r, end in o) for o in P[state]]
    tie = TIE * max(np.abs(q).max(), np.abs(V).max())
    best = {repr(P[state][a]): a for a in range(len(q)) if q[a] >= max(q) - tie}  # twins are one
    return max(q), set(best.values())


def paths(P: Any, V: Any, state: int, gamma: float, left: int, solved: Any = ()) -> list[Any]:
    """The (states, V, whether there was a choice of action) of every possible trial."""
    found = []
    going: list[Any] = [([], V, False, state)]
    while going:
        path, V, free, state = going.pop()
        if state < 0 or state in solved or len(path) == left:
            found.append((path, V, free))
            continue
        V = V.copy()
        V[state], actions = greedy(P, V, state, gamma)
        actions |= greedy(P, V, state, gamma)[1]
        ahead = {-1 if end else s for a in actions for _, s, _, end in P[state][a]}
        going += [([*path, state], V, free or len(actions) > 1, s) for s in ahead]
    return found


def tried(P: Any, V: Any, start: int, gamma: float, max_steps: Any = None, draws: int = 0) -> Any:
    """None where no action is in doubt, so that the reference's shares are expected."""
    found = paths(P, V, start, gamma, max_steps or 2000)
    if not any(free for _, _, free in found):
        return None if len(found) <= MOST else []
    results = [{"the list": path, "V": values} for path, values, _ in found]
    return results if len(results) <= 2 and draws < 100 else []


def labeled(
    P: Any, V: Any, solved: Any, start: int, gamma: float, max_steps: int, tolerance: float = 1e-4
) -> list[Any]:
    results = {}
    for path, values, _ in paths(P, V, start, gamma, max_steps, solved):
        marked, failed = set(solved), []
        for root in reversed(path):
            found, settled = [] if root in marked else [root], True
            for state in found:
                value, actions = greedy(P, values, state, gamma)
                if len(actions) > 1 or 0 < abs(abs(value - values[state]) - tolerance) < TIE:
                    return []
                if abs(value - values[state]) > tolerance:
                    settled = False
                else:
                    ahead = {s for _, s, _, end in P[state][min(actions)] if not end}
                    found += ahead - marked - set(found)
            if not settled:
                failed = found
                break
            marked.update(found)
        for order in permutations(failed):
            after, listed = values.copy(), sorted(path + failed)
            lab04.sweep(as_model(P), after, order, gamma)
            result = {"the sorted list": listed, "V": after, "solved": sorted(marked)}
            results[repr(result)] = result
    return list(results.values()) if len(results) <= MOST else []
