"""Right and wrong programs that the lists of alternates and known mistakes do not hold."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade import course
from rlgrade.authoring.mistakes import known_mistakes
from support import edited, failures, graded, named, reference

SOURCE = reference("lab06")
lab = course.module("solutions.lab06.lab06")
KNOWN = {mistake.id: mistake for mistake in reversed(known_mistakes("lab06"))}
DECAY = "self.traces *= self.gamma * self.lam"


def failed_checks(source, question, **options):
    report = graded("lab06", source, questions=[question], confined=False, **options)
    return {check.id for check in report.questions[0].checks if not check.verdict.passed}, report


@pytest.mark.parametrize(
    ("question", "old", "new", "checks"),
    [
        ("world_reset", "(len(MOVES))", "(len(MOVES), start=1)", {"spaces"}),
        ("world_register", "=1000", "=999", {"time_limit"}),
        (
            "world_register",
            '"wind": wind',
            '"windy": wind',
            {"variants", "time_limit", "check_env"},
        ),
        ("world_step", "reward = 10.0", "reward = 10.5", {"rewards"}),
        ("world_step", "random() < 0.5", "integers(11) <= 5", {"wind"}),
        ("sarsa_lambda", DECAY, f"{DECAY} * self.gamma", {"decay", "together"}),
        ("sarsa_lambda", "] += 1.0", "] += self.traces[state, action] < 3", {"accumulating"}),
        ("sarsa_lambda", "replacing: bool = False", "replacing: bool = True", {"accumulating"}),
        ("world_reset", "reset(seed=seed)", "reset(seed=None if options else seed)", {"seed"}),
        ("world_render", "cells[self.state //", "if self.state: cells[self.state //", {"map"}),
        ("pond", "if row.count(top) > 1:", "if False:", {"act"}),
        ("pond", "None if k else seed", "seed", {"train"}),
        ("pond", "next_move, terminated, truncated)", "next_move, terminated, False)", {"train"}),
    ],
)
def test_an_unlisted_fault_costs_its_own_checks_and_is_given_no_cause(question, old, new, checks):
    failed, report = failed_checks(edited(SOURCE, old, new), question)
    assert failed == checks
    assert not named(report)


@pytest.mark.parametrize(
    ("mistake", "checks"),
    [
        ("decay_without_gamma", {"decay", "together"}),
        ("traces_survive_truncation", {"episodes", "together"}),
        ("puddle_overwrites_goal", {"rewards"}),
        ("wind_blows_west", {"wind", "gusts", "walk"}),
    ],
)
def test_a_small_mistake_keeps_the_rest_of_its_question(mistake, checks):
    failed, report = failed_checks(KNOWN[mistake].apply(SOURCE), KNOWN[mistake].question)
    assert failed and failed <= checks
    assert named(report) == {mistake}


def test_a_rule_that_ignores_the_error_is_given_no_cause():
    source = edited(SOURCE, "self.alpha * error * self.traces", "self.traces")
    failed, report = failed_checks(source, "sarsa_lambda", hidden=False)
    assert "endings" in failed
    assert not named(report)


def test_faults_of_reset_do_not_cost_step():
    source = KNOWN["seed_ignored"].apply(KNOWN["start_option_ignored"].apply(SOURCE))
    assert failed_checks(source, "world_step", hidden=False)[0] == set()


def test_a_world_that_stands_still_earns_nothing_for_step_and_is_given_no_cause():
    source = edited(
        SOURCE, "        row, column = divmod", "        return self.state, 0, 0, 0, {}\n#"
    )
    report = failed_checks(source, "world_step", hidden=False)[1]
    assert report.questions[0].score == 0
    assert not named(report)


def test_agents_that_do_not_learn_fail_the_pond():
    source = SOURCE + "\nQLearning.update = Sarsa.update = SarsaLambda.update = lambda *a: None\n"
    assert failed_checks(source, "pond")[1].questions[0].score == 0


def test_worlds_may_be_registered_as_subclasses():
    source = edited(
        SOURCE, "entry_point=PuddleWorld,", 'entry_point=type("Variant", (PuddleWorld,), {}),'
    )
    assert failures(failed_checks(source, "world_register")[1]) == {}


INDEX = st.integers(0, 2)
STEP = st.tuples(INDEX, INDEX, st.floats(-5, 5), INDEX, INDEX, st.booleans(), st.booleans())


@given(st.lists(STEP, max_size=20), st.booleans())
def test_with_lambda_zero_the_reference_is_sarsa(steps, replacing):
    one_step, traced = lab.Sarsa(3, 3), lab.SarsaLambda(3, 3, lam=0.0, replacing=replacing)
    for step in steps:
        one_step.update(*step)
        traced.update(*step)
    assert np.array_equal(one_step.Q, traced.Q)


def test_only_accumulating_traces_blow_up():
    stress = course.module("assignments.lab06.experiments.traces").stress
    assert stress(lab, 0, alpha=1.0, replacing=False, episodes=200)["blown"]
    assert not stress(lab, 0, alpha=1.0, replacing=True, episodes=30)["blown"]
