"""Stand-ins for the parts of the lab that a check is not about."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade.worlds import World

MASK = "action_mask"


class Spaces(World):
    """An environment that is there only to be asked for its spaces."""

    def __init__(self, observation_space: gym.Space, n_actions: int) -> None:
        self.observation_space = observation_space
        self.action_space = gym.spaces.Discrete(n_actions)


def state_of(kind: str, number: int) -> Any:
    """State `number` as an "integer", an "array" or a "tuple"."""
    if kind == "array":
        return np.array([number, 0.5], dtype=np.float32)
    return (number, 1) if kind == "tuple" else number


def number_of(state: Any) -> int:
    return int(state if isinstance(state, int | np.integer) else state[0])


def info_for(legal: Sequence[int] | None, n_actions: int) -> dict[str, Any]:
    """What an environment would send beside a state. With `legal` = None it holds no mask."""
    info: dict[str, Any] = {"prob": 1.0}
    if legal is not None:
        info[MASK] = np.isin(np.arange(n_actions), legal).astype(np.int8)
    return info


def rehearse(encoder: Any, call: Callable[[], Any]) -> None:
    """Make this call under the opposite weights, so that a remembered answer will be wrong."""
    encoder.w = -encoder.w
    call()
    encoder.w *= -1


def with_features(lab: ModuleType, features: Any, w: Sequence[float], kind: str) -> Any:
    """The student's FeatureEncoder, with `features[state][action]` as x, and these weights."""
    table = np.array(features, dtype=float)
    n_states, n_actions, size = table.shape

    class GivenFeatures(lab.FeatureEncoder):  # type: ignore[name-defined]
        d = size
        tilings = 4  # so that dividing by it gives a wrong number, which can be explained

        def x(self, state: Any, action: int) -> np.ndarray:
            return table[number_of(state), action].copy()

    numbers = gym.spaces.Discrete(n_states)
    spaces: dict[str, gym.Space] = {
        "integer": numbers,
        "array": gym.spaces.Box(0, n_states, (2,)),
        "tuple": gym.spaces.Tuple([numbers, gym.spaces.Discrete(2)]),
    }
    encoder = GivenFeatures(Spaces(spaces[kind], n_actions))
    encoder.d, encoder.w = size, np.array(w, dtype=float)
    return encoder


def with_values(
    lab: ModuleType, features: Any, w: Sequence[float], kind: str, legal: Sequence[int] | None
) -> Any:
    """As above, with `Q` and `get_Qs` supplied too. Any mask is taken to allow just `legal`."""
    table = np.array(features, dtype=float)
    everything = range(table.shape[1])
    encoder = with_features(lab, features, w, kind)
    encoder.Q = lambda state, action: (table @ encoder.w).item(number_of(state), action)

    # The student's other code may count on the containers that their own `get_Qs` returns.
    packers: list[Any] = [list, list]
    with suppress(Exception):
        first, second = encoder.get_Qs(state_of(kind, 0), None)
        packers = [{np.ndarray: np.array, tuple: tuple}.get(type(p), list) for p in (first, second)]

    def get_Qs(state: Any, info: Any = None) -> tuple[Any, Any]:
        chosen = list(legal if legal and info and MASK in info else everything)
        row = (table @ encoder.w)[number_of(state)].take(chosen)
        return packers[0](chosen), packers[1](row.tolist())

    encoder.get_Qs = get_Qs
    return encoder


def whole_encoder(
    lab: ModuleType, features: Any, w: Sequence[float], kind: str, legal: Sequence[int] | None
) -> Any:
    """As above, with `get_optimal_action` supplied too: all that an agent may ask for."""
    encoder = with_values(lab, features, w, kind, legal)

    def get_optimal_action(state: Any, info: Any = None) -> int:
        lots = [(q, random.random(), a) for a, q in zip(*encoder.get_Qs(state, info), strict=True)]
        return int(sorted(lots)[-1][-1])

    encoder.get_optimal_action = get_optimal_action
    return encoder
