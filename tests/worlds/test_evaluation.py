from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from rlgrade.authoring.optimum import optimal_policy, optimal_q, optimal_value
from rlgrade.worlds import (
    MDP,
    blackjack,
    cliff,
    draw_grid,
    finishing_chance,
    lake,
    start_value,
    state_values,
)

seeds = st.integers(0, 2**32)


def random_world(seed):
    """Three states and three actions, with repeated successors and unequal numbers of outcomes."""
    rng = np.random.default_rng(seed)

    def outcomes():
        chances = rng.dirichlet(np.ones(rng.integers(1, 5)))
        return [(p, rng.integers(3), rng.normal(), rng.random() < 0.3) for p in chances]

    return MDP.from_P([[outcomes() for _ in range(3)] for _ in range(3)], rng.dirichlet([1] * 3))


def by_recursion(P, chances, state, gamma, steps):
    return steps and sum(
        chance * p * (r + (0 if end else gamma * by_recursion(P, chances, to, gamma, steps - 1)))
        for action, chance in enumerate(chances[state])
        for p, to, r, end in P[state][action]
    )


@given(seeds, st.integers(0, 3))
def test_a_limited_return_is_the_sum_over_all_paths(seed, steps):
    world = random_world(seed)
    chances = np.random.default_rng(seed).dirichlet([1] * 3, 3)
    paths = [by_recursion(world.to_P(), chances, state, 0.8, steps) for state in range(3)]
    assert state_values(world, chances, 0.8, max_steps=steps) == approx(paths)


@given(seeds, st.sampled_from([0, 0.3]))
def test_a_distant_limit_is_no_limit(seed, epsilon):
    world, policy = random_world(seed), [2, 0, 1]
    limited = state_values(world, policy, 0.8, epsilon=epsilon, max_steps=200)
    assert state_values(world, policy, 0.8, epsilon=epsilon) == approx(limited)


@given(seeds, st.sampled_from([0, 0.3]))
def test_the_solver_finds_the_best_of_all_policies(seed, epsilon):
    world = random_world(seed)
    every = [state_values(world, p, 0.8, epsilon=epsilon) for p in product(range(3), repeat=3)]
    found = state_values(world, optimal_policy(world, 0.8, epsilon), 0.8, epsilon=epsilon)
    assert found == approx(np.max(every, axis=0))


@given(seeds)
def test_new_labels_change_nothing(seed):
    world = random_world(seed)
    other, states, actions = world.relabelled(seed)
    assert optimal_q(other, 0.8)[np.ix_(states, actions)] == approx(optimal_q(world, 0.8))
    assert optimal_value(other, 0.8) == approx(optimal_value(world, 0.8))
    assert MDP.from_P(other.to_P(), other.start).to_P() == other.to_P()


def test_new_labels_keep_naturals_hidden():
    world = blackjack.model()
    other, states, actions = world.relabelled(1)
    policy = blackjack.tabulate(lambda total, card, ace: total < 17)
    moved = actions[policy][states.argsort()]
    assert (states != np.arange(704)).any()
    assert start_value(other, moved) == approx(start_value(world, policy))


def test_policies_that_never_finish():
    world = MDP.from_rows(
        [
            (0, 0, 1, 0, -1, False),  # pays for ever
            (1, 0, 1, 1, 2, False),  # is paid for ever
            (2, 0, 1, 2, 0, False),  # idles
            (3, 0, 1, 2, 5, False),  # is paid once, then idles
            (4, 0, 0.99, 4, 7, True),  # nearly always ends
            (4, 0, 0.01, 0, 0, False),
            (5, 0, 0.5, 5, -1, False),  # ends in time
            (5, 0, 0.5, 0, -1, True),
        ],
        start=4,
    )
    policy = [0] * 6
    assert state_values(world, policy) == approx([-np.inf, np.inf, 0, 5, -np.inf, -2])
    assert state_values(world, policy, max_steps=10)[:4] == approx([-10, 20, 0, 5])
    assert state_values(world, policy, 0.5)[:4] == approx([-2, 4, 0, 5])
    assert start_value(world, policy) == -np.inf
    assert finishing_chance(world, policy) == approx(0.99)


def test_the_limit_counts_the_last_step():
    policy = optimal_policy(cliff())
    assert [finishing_chance(cliff(), policy, max_steps=n) for n in (12, 13)] == [0, 1]


@pytest.mark.parametrize(
    ("outcomes", "start"),
    [([(0.9, 0, 0, True)], 0), ([(1, 1, 0, True)], 0), ([(1, 0, 0, True)], 1)],
)
def test_a_slip_in_a_table_is_refused(outcomes, start):
    with pytest.raises(ValueError):
        MDP.from_P([[outcomes]], start)


def test_drawings():
    world = lake(["SF", "HG"], slippery=False)
    lines = draw_grid(world, [0, 3, 0, 0], optimal_policy(world, 0.9)).splitlines()
    assert [line.split() for line in lines] == [["yours", "optimal"], [*"←↑→↓"], [*"HGHG"]]
