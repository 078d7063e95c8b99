"""The solver and the evaluator against the exact figures of the standard tasks."""

import numpy as np
import pytest
from pytest import approx

from rlgrade.authoring.optimum import action_values, optimal_policy, optimal_q, optimal_value
from rlgrade.worlds import MDP, blackjack, cliff, lake, start_value, state_values, taxi


def test_blackjack_optimum():
    world = blackjack.model()
    assert optimal_value(world) == approx(-0.043113, abs=5e-7)
    assert start_value(world, optimal_policy(world)) == approx(-0.043113, abs=5e-7)


def test_blackjack_strategy_is_the_books():
    limits = [17, 13, 13, 12, 12, 12, 17, 17, 17, 17], [19, 18, 18, 18, 18, 18, 18, 18, 19, 19]
    book = blackjack.tabulate(lambda total, card, ace: total < limits[ace][card - 1])
    assert blackjack.differences(book, optimal_policy(blackjack.model())) == []


def test_blackjacks_closest_decision():
    Q = optimal_q(blackjack.model())
    gap, hand = min((np.ptp(Q[blackjack.encode(*hand)]), hand) for hand in blackjack.DECISIONS)
    assert (gap, hand) == (approx(0.0025, abs=5e-5), (12, 4, 0))


def test_one_step_of_improvement_in_blackjack():
    world = blackjack.model()
    base = blackjack.tabulate(lambda total, card, ace: total < 20)
    Q = action_values(world, state_values(world, base))
    improved = blackjack.tabulate(lambda *hand: Q[blackjack.encode(*hand)].argmax())
    assert start_value(world, base) == approx(-0.350111, abs=5e-7)
    assert start_value(world, improved) == approx(-0.074515, abs=5e-7)
    assert len(blackjack.differences(improved, optimal_policy(world))) == 51


def test_cliffs():
    assert optimal_value(cliff()) == -13
    world = cliff(slippery=True)
    careful = optimal_policy(world, epsilon=0.1)
    assert optimal_value(world) == approx(-64.7092, abs=5e-5)
    assert start_value(world, careful, epsilon=0.1) == approx(-108.505, abs=5e-4)
    assert start_value(world, careful) == approx(-76.776, abs=5e-4)


def test_taxi():
    assert start_value(taxi(), optimal_policy(taxi(), 0.99), max_steps=200) == approx(7.93)


def test_lakes():
    policy = optimal_policy(lake(), 0.99)
    assert optimal_value(lake(), 0.99) == approx(0.542026, abs=5e-7)
    assert start_value(lake(), policy, max_steps=100) == approx(0.740165, abs=5e-7)
    assert optimal_value(lake("8x8"), 0.99) == approx(0.414640, abs=5e-7)


def test_values_without_a_limit_are_refused(monkeypatch):
    monkeypatch.setattr("rlgrade.authoring.optimum.MAX_SWEEPS", 100)
    with pytest.raises(ValueError, match="do not settle"):
        optimal_q(MDP.from_rows([(0, 0, 1, 0, 1, False)]))
