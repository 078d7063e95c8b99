"""The reference itself reproduces the exact figures that the experiments quote."""

from itertools import permutations

import gymnasium as gym
import numpy as np
from pytest import approx

from assignments.lab04.big_lake_map import big_lake_map
from assignments.lab04.checks.learning import open_cells
from assignments.lab04.checks.taxi import STANDS, taxi_on
from rlgrade import course
from rlgrade.authoring.optimum import optimal_policy, optimal_q, optimal_value
from rlgrade.worlds import blackjack, lake, taxi
from solutions.lab04 import lab04


def test_the_optimal_return_on_taxi():
    env = gym.make("Taxi-v4").unwrapped
    starts = np.flatnonzero(env.initial_state_distrib)
    assert len(starts) == 300
    assert lab04.greedy_return(env.P, optimal_q(taxi(), 0.99), starts) == approx(7.93)


def test_the_graded_routes_are_those_of_the_real_taxi():
    routes = [optimal_value(taxi_on(route)) for route in permutations(STANDS, 2)]
    assert np.mean(routes) == approx(7.93)


def test_the_optimal_value_of_the_8_by_8_lake():
    P = gym.make("FrozenLake-v1", map_name="8x8").unwrapped.P
    V = lab04.policy_value(P, optimal_policy(lake("8x8"), 0.99), 0.99)
    assert V[0] == approx(0.414640, abs=5e-7)


def test_the_three_blackjack_policies():
    known = course.optima("lab04")["blackjack"]
    returns = known["base"]["return"], known["improved"]["return"], known["return"]
    assert returns == approx((-0.350111, -0.074515, -0.043113), abs=5e-7)
    assert len(blackjack.differences(known["improved"]["policy"], known["policy"])) == 51


def test_sweeps_of_the_big_lake():
    rows, best = big_lake_map(), course.optima("lab04")["lake_40x40"]["value"]
    P, V, states = lake(rows).to_P(), lab04.optimistic_bound(rows, 0.99), open_cells(rows)
    sweeps = 0
    while V[0] > 1.01 * best:
        lab04.sweep(P, V, states, 0.99)
        sweeps += 1
    assert best == approx(0.400546, abs=5e-7)
    assert (len(states), sweeps, sweeps * len(states)) == (1439, 91, 130_949)
