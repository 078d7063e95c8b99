"""The reference against known figures, and against the engine's own solver."""

import gymnasium as gym
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlgrade import course
from rlgrade.authoring.optimum import optimal_q
from rlgrade.worlds import MDP, state_values

lab = course.module("solutions.lab01.lab01")


@pytest.mark.parametrize(
    ("size", "figures"), [("4x4", [0.0689, 0.5420, 0.7442]), ("8x8", [0.0064, 0.4146, 0.6407])]
)
def test_the_lakes_have_their_known_values(size, figures):
    T, R = lab.model_arrays(gym.make("FrozenLake-v1", map_name=size).unwrapped.P)
    found = [lab.value_iteration(T, R, gamma, 1e-7)[0][0] for gamma in (0.9, 0.99)]
    found.append(lab.backward_induction(T, R, 1.0, 100)[0][0, 0])
    assert found == pytest.approx(figures, abs=5e-5)


def test_the_gambler_has_the_chances_of_bold_play():
    V, _ = lab.backward_induction(*lab.model_arrays(lab.gambler_model(100, 0.4)), 1.0, 50)
    assert V[0, [25, 50, 75]] == pytest.approx([0.16, 0.4, 0.64])


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.floats(0.1, 0.95))
def test_every_method_agrees_with_the_engine(seed, gamma):
    rng = np.random.default_rng(seed)

    def outcomes():
        chances = rng.dirichlet(np.ones(3))
        return [(p, rng.integers(4), rng.normal(), rng.random() < 0.2) for p in chances]

    P = [[outcomes() for _ in range(3)] for _ in range(4)]
    world, (T, R), policy = MDP.from_P(P), lab.model_arrays(P), rng.dirichlet(np.ones(3), 4)
    V, best = state_values(world, policy, gamma), optimal_q(world, gamma).max(axis=1)
    assert lab.evaluate_exactly(T, R, policy, gamma) == pytest.approx(V)
    assert lab.evaluate_by_sweeps(T, R, policy, gamma, 1e-12) == pytest.approx(V)
    limited = state_values(world, policy, gamma, max_steps=5)
    assert lab.evaluate_with_limit(T, R, policy, gamma, 5) == pytest.approx(limited)
    assert lab.value_iteration(T, R, gamma, 0.01)[0] == pytest.approx(best, abs=0.01)
    last = lab.policy_iteration(T, R, policy, gamma)[-1]
    assert state_values(world, last, gamma) == pytest.approx(best)


@pytest.mark.parametrize("gamma", [0.1, 0.9, 0.99])
@pytest.mark.parametrize("step_reward", [-20, -4, 0, 1])
def test_the_route_judge_finds_an_optimal_policy(gamma, step_reward):
    routes = course.module("assignments.lab01.checks.extra_routes")
    world = MDP.from_P(routes.grid_model(step_reward))
    found = state_values(world, routes.best_actions(gamma, step_reward), gamma)
    assert found == pytest.approx(optimal_q(world, gamma).max(axis=1), abs=1e-8)
