"""The reference against facts that hold in theory, and the feedback on an overruled helper."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlgrade import course
from rlgrade.authoring.mistakes import known_mistakes
from rlgrade.authoring.skeleton import reference
from rlgrade.staff.audit.common import grade_text

lab = course.module("solutions.lab02.lab02")
logs = course.module("assignments.lab02.experiments.off_policy")
seeded = settings(max_examples=20, derandomize=True, deadline=None)


@seeded
@given(st.integers(0, 10**6))
def test_the_expected_step_is_the_gradient_of_the_expected_reward(seed):
    H, means = np.random.default_rng(seed).normal(size=(2, 4))
    expected = np.zeros(4)
    for action, chance in enumerate(lab.softmax(H)):
        agent = lab.GradientBandit(4, alpha=1.0)
        agent.update(0, 7.0)  # any baseline will do
        agent.H[:] = H
        agent.update(action, means[action])
        expected += chance * (agent.H - H)
    slopes = [(lab.softmax(H + h) - lab.softmax(H - h)) @ means / 2e-5 for h in 1e-5 * np.eye(4)]
    assert expected == pytest.approx(slopes, abs=1e-7)


@seeded
@given(st.integers(0, 10**6))
def test_ips_and_doubly_robust_are_unbiased_whatever_the_model(seed):
    model, totals = np.random.default_rng(seed).normal(size=(1, 3)), np.zeros(2)
    for kind, action in product(range(2), range(3)):
        at = [kind], [action]
        log = np.array([action]), logs.CHANCES[at], logs.OLD_POLICY[at], logs.NEW_POLICY[[kind]]
        estimates = np.array([lab.ips(*log), lab.doubly_robust(*log, model)])
        totals += logs.OLD_POLICY[kind, action] / 2 * estimates
    assert totals == pytest.approx([logs.TRUTH, logs.TRUTH])


def test_exploring_costs_what_the_model_answer_says():
    means = np.array([0.5, 0.45, 0.4, 0.3, 0.2])
    agent = lab.EpsilonGreedy(5, epsilon=0.1, seed=0)
    agent.Q[:] = means
    actions, _ = lab.play(lambda action: means[action], agent, 5000)
    assert lab.regret(means, actions)[-1] == pytest.approx(65, abs=15)  # four standard errors


def test_a_story_has_none_of_the_engines_own_calls():
    mistake = next(m for m in known_mistakes("lab02") if m.id == "alpha_left_out")
    report = grade_text("lab02", mistake.apply(reference("lab02")), ["gradient"], hidden=False)
    told = "".join(check.verdict.detail for q in report.questions for check in q.checks)
    assert "agent.update(action=1, reward=2)" in told
    assert "agree(" not in told
    assert "plain(" not in told
