"""Drivers of the functions that need no environment."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks import gradients
from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong
from rlgrade.checks.reading import show

from .calls import alike, mended, require_unchanged, untouched


def _arrays(**values: Any) -> dict[str, np.ndarray]:
    return {name: np.array(value, float) for name, value in values.items()}


def policy_mean(lab: ModuleType, theta: Any, state: Any) -> Any:
    mean = untouched(lab.policy_mean, **_arrays(theta=theta, state=state))
    # A learner may update theta in place, so what is remembered about an array goes stale.
    reused = np.ones((3, 2))
    lab.policy_mean(reused, np.array(state, float))
    reused[:] = theta
    again, fresh = (
        plain(lab.policy_mean(t, np.array(state, float))) for t in (reused, reused.copy())
    )
    if alike(fresh, mean) and not alike(again, mean):
        raise Wrong(
            f"the mean was {show(mean)}, but {show(again)} when the same theta came in an array "
            "that had held other numbers at an earlier call",
            "remembered",
        )
    return mean


def samples(lab: ModuleType, theta: Any, state: Any, mean: Any, draws: int, seed: int) -> Any:
    given, rng = _arrays(theta=theta, state=state), np.random.default_rng(seed)
    before = plain(given)
    with mended(lab, policy_mean=[([theta, state], mean)]):
        # Kept as they come, so that one array which is handed out again and again shows.
        drawn = [lab.sample_action(*given.values(), rng) for _ in range(draws)]
    require_unchanged(before, given)
    return drawn


def at_action(lab: ModuleType, name: str, theta: Any, state: Any, action: Any, mean: Any) -> Any:
    with mended(lab, policy_mean=[([theta, state], mean)]):
        return untouched(getattr(lab, name), **_arrays(theta=theta, state=state, action=action))


def differences(lab: ModuleType, theta: Any, state: Any, action: Any) -> Any:
    def of(function: Any) -> Any:
        return lambda point: function(point, np.array(state, float), np.array(action, float))

    return gradients.probe(of(lab.log_prob), of(lab.grad_log_prob), theta)


def rewards_to_go(lab: ModuleType, rewards: Any, gamma: float) -> Any:
    return untouched(lab.rewards_to_go, rewards=np.array(rewards), gamma=gamma)


def baseline(lab: ModuleType, returns: Any) -> Any:
    return untouched(lab.baseline, returns=[np.array(episode, float) for episode in returns])


def batch_gradient(
    lab: ModuleType, theta: Any, episodes: Any, gamma: float, use_baseline: bool, worked: Any
) -> Any:
    """`worked` holds each episode's returns, means and scores, and the batch's baseline."""
    steps = [
        (s, a) for states, actions, _ in episodes for s, a in zip(states, actions, strict=True)
    ]
    each = list(zip(steps, worked["means"], worked["scores"], strict=True))
    with mended(
        lab,
        policy_mean=[([theta, state], mean) for (state, _), mean, _ in each],
        grad_log_prob=[([theta, *step], score) for step, _, score in each],
        rewards_to_go=[
            ([episode[2], gamma], to_go)
            for episode, to_go in zip(episodes, worked["returns"], strict=True)
        ],
        baseline=[([worked["returns"]], worked["baseline"])],
    ):
        batch = [tuple(np.array(part, float) for part in episode) for episode in episodes]
        flag = {} if use_baseline else {"use_baseline": False}
        return untouched(
            lab.batch_gradient, theta=np.array(theta, float), episodes=batch, gamma=gamma, **flag
        )


def normalize(lab: ModuleType, gradient: Any) -> Any:
    return untouched(lab.normalize, **_arrays(gradient=gradient))
