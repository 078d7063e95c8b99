"""Drivers for action values, for choosing actions, and for the reasoning questions."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong
from rlgrade.checks.reading import as_indices, show

from .stand_ins import MASK, info_for, rehearse, state_of, whole_encoder, with_features, with_values


def one_value(lab: ModuleType, x: list[float], weights: list[list[float]]) -> list[Any]:
    """Q of one pair, under each weight vector in turn: changed in place, and replaced."""
    other = [7.0] * len(x)
    encoder = with_features(lab, [[other] * 3, [other, other, x]], weights[0], "integer")
    found = []
    for turn, w in enumerate(weights):
        if turn % 2:
            encoder.w[:] = w
        else:
            encoder.w = np.array(w, dtype=float)
        found.append(plain(encoder.Q(1, 2)))
    return found


def legal_values(
    lab: ModuleType, q: list[float], kind: str, infos: list[Any], rehearsed: bool = False
) -> list[Any]:
    """`get_Qs` of one state, for each info: "absent", None, "no mask", or the legal actions."""
    encoder = with_features(lab, _worth(q), [2.0, 1.0], kind)
    state = state_of(kind, 1)
    if rehearsed:
        rehearse(encoder, lambda: encoder.get_Qs(state, None))
    found = []
    for info in infos:
        if info == "absent":
            answer = encoder.get_Qs(state)
        elif info is None:
            answer = encoder.get_Qs(state, None)
        else:
            legal = None if info == "no mask" else info
            answer = encoder.get_Qs(state, sent := info_for(legal, len(q)))
            _require_mask_kept(sent, legal, len(q))
        found.append(plain(answer))
    return found


def greedy_counts(
    lab: ModuleType,
    q: list[float],
    legal: list[int] | None,
    draws: int,
    kind: str = "array",
    rehearsed: bool = False,
) -> list[int]:
    encoder = with_values(lab, _worth(q), [2.0, 1.0], kind, legal)
    if rehearsed:
        rehearse(encoder, lambda: _tally(encoder.get_optimal_action, len(q), legal, 3, kind))
    return _tally(encoder.get_optimal_action, len(q), legal, draws, kind)


def acting_counts(
    lab: ModuleType,
    seed: int,
    q: list[float],
    legal: list[int] | None,
    epsilon: float,
    draws: int,
    epsilon_at_first: float | None = None,
    kind: str = "array",
    rehearsed: bool = False,
) -> list[int]:
    encoder = whole_encoder(lab, _worth(q), [2.0, 1.0], kind, legal)
    first = epsilon if epsilon_at_first is None else epsilon_at_first
    agent = lab.LinearAgent(encoder, alpha=0.3, gamma=0.8, epsilon=first, seed=seed)
    if rehearsed:
        rehearse(encoder, lambda: _tally(agent.act, len(q), legal, 3, kind))
    _tally(agent.act, len(q), None, 1, kind)
    agent.epsilon = epsilon
    counts = _tally(agent.act, len(q), legal, draws, kind)
    if agent.epsilon != epsilon:
        raise Wrong(f"`act` should only read epsilon, but changed it to {show(agent.epsilon)}")
    return counts


def _worth(q: list[float]) -> list[Any]:
    """Features that give state 1 the values `q` under w = [2, 1], and state 0 their negatives."""
    return [[[sign * value / 4, sign * value / 2] for value in q] for sign in (-1, 1)]


def _tally(
    choose: Callable[..., Any], n_actions: int, legal: list[int] | None, draws: int, kind: str
) -> list[int]:
    state, info = state_of(kind, 1), info_for(legal, n_actions)
    # Where nothing is masked, there are three ways to say so.
    ways = [(info,)] if legal else [(), (None,), (info,)]
    actions = [choose(state, *ways[draw % len(ways)]) for draw in range(draws)]
    _require_mask_kept(info, legal, n_actions)
    drawn = as_indices(plain(actions), (draws,), n_actions, "the action")
    return np.bincount(drawn, minlength=n_actions).tolist()


def _require_mask_kept(info: dict[str, Any], legal: list[int] | None, n_actions: int) -> None:
    if legal and not np.array_equal(info.get(MASK, ()), info_for(legal, n_actions)[MASK]):
        raise Wrong("your code changed the mask, which belongs to the environment")


def possible_values(
    lab: ModuleType, q: float, reward: float, next_values: list[float], alpha: float, gamma: float
) -> Any:
    return lab.possible_values(q, reward, next_values, alpha, gamma)


def shortest_change(lab: ModuleType, mark: str) -> Any:
    return lab.shortest_change(mark)


def better_way(lab: ModuleType, method: str, cell: list[int], gamma: float) -> Any:
    return lab.better_way(method, tuple(cell), gamma)
