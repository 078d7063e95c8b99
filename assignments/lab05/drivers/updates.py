"""Drivers that feed scripted experience to an agent's `update`.

A step is [state, action, reward, next_state, next_action, terminated, truncated].
"""

from itertools import cycle
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.checks.model import Wrong

from .stand_ins import MASK, Spaces, info_for, number_of, rehearse, state_of, whole_encoder

MASKED_OUT = 5.0  # what `shared_update` takes off the next value when a mask arrives


def shared_update(
    lab: ModuleType,
    seed: int,
    features: list[Any],
    w: list[float],
    steps: list[list[Any]],
    alpha: float,
    gamma: float,
    masked: bool = False,
    replaced: bool = False,
) -> Any:
    """The weights after `LinearAgent.update`, given a `next_value` that is neither method's."""
    legal = list(range(len(features[0]))) if masked else None
    encoder = whole_encoder(lab, features, w, "array", legal)

    class Told(lab.LinearAgent):  # type: ignore[name-defined]
        def next_value(self, next_state: Any, next_action: int, next_info: Any = None) -> float:
            worth = 10.0 * number_of(next_state) + next_action
            return worth - MASKED_OUT * bool(next_info and MASK in next_info)

    agent = Told(encoder, alpha=alpha, gamma=gamma, epsilon=0.2, seed=seed)
    for step in steps:
        if replaced:
            encoder.w = encoder.w.copy()
        _feed(agent, [step], "array", len(features[0]), legal)
    return encoder.w


def next_value(
    lab: ModuleType,
    seed: int,
    agent: str,
    features: list[Any],
    w: list[float],
    next_action: int,
    legal: list[int] | None = None,
    rehearsed: bool = False,
) -> Any:
    """Of state 1, whose features are given. Asked several times, as chance must play no part."""
    encoder = whole_encoder(lab, [np.ones_like(features), features], w, "array", legal)
    kind = getattr(lab, agent)
    if agent == "SemiGradientSarsa":  # so that drawing an action shows, whatever their `act` does
        turns = cycle(legal or range(len(features)))
        kind = type(agent, (kind,), {"act": lambda *args, **kwargs: next(turns)})
    learner = kind(encoder, alpha=0.3, gamma=0.8, epsilon=0.6, seed=seed)
    info = info_for(legal, len(features))
    if rehearsed:
        rehearse(encoder, lambda: learner.next_value(state_of("array", 1), next_action, info))
    answers = [learner.next_value(state_of("array", 1), next_action, info) for _ in range(20)]
    if any(repr(answer) != repr(answers[0]) for answer in answers):
        raise Wrong("the same call gave different values from one time to the next", "random")
    return answers[0]


def method_update(
    lab: ModuleType,
    seed: int,
    agent: str,
    features: list[Any],
    w: list[float],
    steps: list[list[Any]],
    alpha: float,
    gamma: float,
    legal: list[int] | None = None,
) -> Any:
    encoder = whole_encoder(lab, features, w, "array", legal)
    learner = getattr(lab, agent)(encoder, alpha=alpha, gamma=gamma, epsilon=0.2, seed=seed)
    _feed(learner, steps, "array", len(features[0]), legal)
    return encoder.w


def table_after(
    lab: ModuleType,
    seed: int,
    agent: str,
    shape: list[int],
    steps: list[list[Any]],
    alpha: float,
    gamma: float,
) -> list[list[Any]]:
    """Every action value of an agent that has learned through the student's OneHotEncoder."""
    n_states, n_actions = shape
    encoder = lab.OneHotEncoder(Spaces(gym.spaces.Discrete(n_states), n_actions))
    learner = getattr(lab, agent)(encoder, alpha=alpha, gamma=gamma, epsilon=0.2, seed=seed)
    _feed(learner, steps, "integer", n_actions, None)
    return [[encoder.Q(s, a) for a in range(n_actions)] for s in range(n_states)]


def _feed(
    agent: Any, steps: list[list[Any]], kind: str, n_actions: int, legal: list[int] | None
) -> None:
    for here, action, reward, there, *rest in steps:
        info = [info_for(legal, n_actions)] if legal else []
        agent.update(state_of(kind, here), action, reward, state_of(kind, there), *rest, *info)
