"""The reference, on Gymnasium's own environments and against the staff's solver."""

import gymnasium as gym
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.authoring.optimum import optimal_q
from rlgrade.worlds import MDP, blackjack
from solutions.lab03 import lab03


@given(st.lists(st.integers(-3, 3), min_size=1, max_size=6), st.floats(0, 1))
def test_expected_sarsa_is_the_mean_under_the_epsilon_greedy_probabilities(row, epsilon):
    agent = lab03.ExpectedSarsa(1, len(row), epsilon=epsilon)
    agent.Q[0] = row
    probs = lab03.epsilon_greedy_probs(agent.Q[0], epsilon)
    assert probs.sum() == pytest.approx(1)
    assert agent.next_value(0, 0) == pytest.approx(probs @ row)


@given(st.integers(0, 10**6), st.floats(0, 0.6), st.floats(0, 1))
def test_value_iteration_agrees_with_the_solver(seed, gamma, epsilon):
    rng = np.random.default_rng(seed)

    def outcomes():
        return [(p, rng.integers(3), rng.normal(), rng.random() < 0.3) for p in (0.25, 0.75)]

    P = [[outcomes(), outcomes()] for _ in range(3)]
    want = optimal_q(MDP.from_P(P), gamma, epsilon)
    assert lab03.value_iteration(P, gamma, epsilon) == pytest.approx(want, abs=1e-8)


def test_the_lake_is_planned_and_played_at_its_known_optimum():
    env = gym.make("FrozenLake-v1")
    Q = lab03.value_iteration(env.unwrapped.P, 0.99)
    assert Q[0].max() == pytest.approx(0.542026, abs=1e-6)
    success = lab03.evaluate(env, Q.argmax(axis=1).item, range(200))
    assert success == pytest.approx(0.740165, abs=4 * 0.031)  # four standard errors


def test_q_learning_finds_the_edge_of_the_real_cliff():
    env, agent = gym.make("CliffWalking-v1"), lab03.QLearning(48, 4, seed=1)
    assert len(lab03.train(env, agent, 200, seed=0)) == 200
    assert lab03.evaluate(env, agent.Q.argmax(axis=1).item, [0], max_steps=100) == -13


def test_hands_can_be_set_in_the_real_blackjack():
    env = gym.make("Blackjack-v1", sab=True)
    for hand in blackjack.DECISIONS:
        env.reset()
        lab03.set_hands(env, *hand)
        assert env.step(lab03.STICK)[0] == hand
        assert lab03.blackjack_state(*hand) == blackjack.encode(*hand)
