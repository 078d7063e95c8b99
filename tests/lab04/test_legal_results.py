"""The public expected values list exactly the results that the handout's freedoms allow."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assignments.lab04.checks import LAB
from assignments.lab04.checks.scripts import judge_tables
from assignments.lab04.checks.uct import judge_calls
from assignments.lab04.drivers.planners import final_tables, progress
from assignments.lab04.drivers.search import search
from solutions.lab04 import lab04
from solutions.lab04.alternates import ordinary, plain_python, vectorised
from solutions.lab04.hidden import legal
from solutions.lab04.hidden.search import random_game

PROGRAMS = pytest.mark.parametrize("program", [lab04, ordinary, plain_python, vectorised])


def cases(wanted):
    found = [case for check in LAB.checks.values() if wanted(check) for case in check.cases]
    assert found
    return found


def in_order(results):
    return np.array(sorted([*np.round(table, 6).flat, chance] for chance, table in results))


def test_the_dyna_cases_list_every_table_with_its_chance():
    for case in cases(lambda check: check.driver is final_tables):
        assert in_order(case.expected) == pytest.approx(in_order(legal.planned(**case.inputs)))


def test_every_queue_agrees_on_the_sweeping_scripts():
    for case in cases(lambda check: check.judge is judge_tables):
        for results, table in zip(legal.swept(**case.inputs), case.expected, strict=True):
            [(only, _)] = results
            assert np.array(only) == pytest.approx(np.array(table))


def test_the_uct_cases_list_every_table_of_calls():
    for case in cases(lambda check: check.judge is judge_calls):
        assert case.expected == np.array(sorted(legal.searched(**case.inputs))).tolist()


STATES = st.integers(0, 2)
STEPS = st.tuples(STATES, st.integers(0, 1), st.integers(-5, 5), STATES, st.booleans())


@PROGRAMS
@settings(max_examples=40)
@given(steps=st.lists(STEPS, min_size=1, max_size=6), planning_steps=st.integers(0, 3))
def test_the_list_of_sweeping_results_misses_no_correct_program(program, steps, planning_steps):
    inputs = {"agent": "PrioritizedSweeping", "Q": [[0, 1], [2, -1], [0, 0]], "steps": steps}
    inputs.update(planning_steps=planning_steps, alpha=0.75, gamma=0.5, threshold=0.013)
    table = progress(program, seed=0, **inputs)["tables"][-1]
    assert any(np.allclose(table, other, atol=1e-5) for other, _ in legal.swept(**inputs)[-1])


@PROGRAMS
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6), simulations=st.integers(2, 16), c=st.sampled_from([0, 0.7, 2]))
def test_the_list_of_uct_results_misses_no_correct_program(program, seed, simulations, c):
    game = random_game(np.random.default_rng(seed), 3)
    calls = search(program, game, simulations, c=c)["calls"]
    assert tuple(map(tuple, calls)) in legal.searched(game, simulations, c)
