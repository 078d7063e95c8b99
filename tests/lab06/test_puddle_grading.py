"""Right and wrong programs that the lists of alternates and known mistakes do not hold."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlgrade import course
from rlgrade.authoring.mistakes import Mistake
from support import failures, graded, mistaken, named, reference

SOURCE = reference("lab06")
lab = course.module("solutions.lab06.lab06")
reset = course.module("solutions.lab06.mistakes.world_reset").reset
step = course.module("solutions.lab06.mistakes.world_step").step
render = course.module("solutions.lab06.mistakes.world_render").render
register = course.module("solutions.lab06.mistakes.world_register").register
traces = course.module("solutions.lab06.mistakes.sarsa_lambda")
q_learning = course.module("solutions.lab06.mistakes.q_learning").update
update, RATE = traces.update, traces.RATE


def written(edits):
    return Mistake("", "", "", edits).apply(SOURCE)


def failed_checks(source, question):
    """On the public cases alone, where an honest bug must show."""
    report = graded("lab06", source, questions=[question], confined=False, hidden=False)
    return {check.id for check in report.questions[0].checks if not check.verdict.passed}, report


def test_registering_may_build_a_world():
    edits = register(
        "kwargs=kwargs)", "kwargs=kwargs)\nassert PuddleWorld(goal).action_space.n == 4"
    )
    assert failed_checks(written(edits), "world_register")[0] == set()


@pytest.mark.parametrize(
    ("question", "edits", "checks"),
    [
        (
            "world_reset",
            reset("start is None", "type(start) is not int"),
            {"chosen_start"},
        ),
        (
            "world_step",
            step("False, {}", "False, vars(self).setdefault('info', {})"),
            {"observations"},
        ),
        ("world_step", step("goal: 10", "goal: 10.5"), {"rewards"}),
        ("world_step", step("random() < 0.5", "integers(11) <= 5"), {"close_look"}),
        ("world_step", step("self.wind and", "self.wind and row != 8 and"), {"walk"}),
        (
            "world_step",
            step("self.wind and", "self.wind and MAP[row][column] != '2' and"),
            {"walk", "wind"},
        ),
        ("world_render", render("cells[row]", "if self.state: cells[row]"), {"map"}),
        ("world_register", register("1000", "999"), {"time_limit"}),
        ("world_register", register('"wind"', '"windy"'), {"variants", "time_limit", "check_env"}),
        ("q_learning", q_learning("max(", "max(-100, *"), {"target"}),
        ("sarsa_lambda", update(RATE, f"{RATE} * self.gamma"), {"decay", "together"}),
        ("sarsa_lambda", update("] + 1", "] + (self.z[state, action] < 20)"), {"accumulating"}),
        ("sarsa_lambda", update(RATE, f"{RATE} * (self.z > 1e-6)"), {"faint"}),
    ],
)
def test_an_unlisted_fault_costs_its_own_checks(question, edits, checks):
    failed, report = failed_checks(written(edits), question)
    assert failed == checks
    assert named(report) <= {"traces_dropped_early"}


@pytest.mark.parametrize(
    ("code", "check"),
    [
        ("Agent.act = lambda self, state: self.Q[state].argmax()", "act"),
        (
            "own = train\ndef train(env, agent, episodes, seed): return own(env, agent, episodes)",
            "train",
        ),
    ],
)
def test_given_code_that_is_rewritten_wrongly_costs_its_own_check(code, check):
    assert failed_checks(f"{SOURCE}\n{code}\n", "pond")[0] == {check}


@pytest.mark.parametrize(
    ("mistake", "question", "checks"),
    [
        ("max_of_four_actions", "q_learning", {"target", "together"}),
        ("seed_skipped_with_start", "world_reset", {"seed"}),
        ("start_taken_out", "world_reset", {"one_episode"}),
        ("decay_without_gamma", "sarsa_lambda", {"decay", "together"}),
        ("traces_survive_truncation", "sarsa_lambda", {"episodes", "together"}),
        ("puddle_overwrites_goal", "world_step", {"rewards"}),
    ],
)
def test_a_small_mistake_keeps_the_rest_of_its_question(mistake, question, checks):
    failed, report = failed_checks(mistaken("lab06", mistake), question)
    assert failed and failed <= checks
    assert named(report) == {mistake}


def test_faults_of_reset_do_not_cost_step():
    source = written(reset("super().reset(seed=seed)", "", "start is None", "True"))
    assert failed_checks(source, "world_step")[0] == set()


def test_a_world_that_stands_still_earns_nothing_for_step_and_is_given_no_cause():
    report = failed_checks(written(step("return self.state, 0, 0, 0, {}")), "world_step")[1]
    assert report.questions[0].score == 0
    assert not named(report)


def test_agents_that_do_not_learn_fail_the_pond():
    source = SOURCE + "\nQLearning.update = Sarsa.update = SarsaLambda.update = lambda *a: None\n"
    assert failed_checks(source, "pond")[1].questions[0].score == 0


def test_worlds_may_be_registered_as_subclasses():
    source = written(register("PuddleWorld,", "type('Variant', (PuddleWorld,), {}),"))
    assert failures(failed_checks(source, "world_register")[1]) == {}


INDEX = st.integers(0, 2)
STEP = st.tuples(INDEX, INDEX, st.floats(-5, 5), INDEX, INDEX, st.booleans(), st.booleans())


@given(st.lists(STEP, max_size=20), st.booleans())
def test_with_lambda_zero_the_reference_is_sarsa(steps, replacing):
    one_step, traced = lab.Sarsa(3, 3), lab.SarsaLambda(3, 3, lam=0.0, replacing=replacing)
    for now in steps:
        one_step.update(*now)
        traced.update(*now)
    assert np.array_equal(one_step.Q, traced.Q)


def test_only_accumulating_traces_blow_up():
    stress = course.module("assignments.lab06.experiments.traces").stress
    assert stress(lab, 0, alpha=1.0, replacing=False, episodes=200)["blown"]
    assert not stress(lab, 0, alpha=1.0, replacing=True, episodes=30)["blown"]
