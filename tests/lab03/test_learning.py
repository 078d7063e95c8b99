"""The learning checks: their worlds, their optima, and that they can fail."""

import numpy as np
import pytest
from assignments.lab03.drivers import worlds

from assignments.lab03.checks import LAB, learning
from rlgrade.authoring.optimum import optimal_policy
from rlgrade.checks.model import Wrong
from rlgrade.worlds import cliff, start_value
from support import edited, graded, reference

CHECKS = {f"{q.id}/{c.id}": c for q in LAB.questions for c in q.checks if c.tries > 1}


@pytest.mark.parametrize(
    ("chart", "gamma", "epsilon"),
    [("COLUMN", 1, 0), ("EDGE", 1, 0), ("SAFE", 1, 0.4), ("FARE", 0.99, 0), ("LAKE", 0.9, 0)],
)
def test_each_chart_shows_an_optimal_policy(chart, gamma, epsilon):
    world, drawn = getattr(learning, chart).model, getattr(learning, chart).policy
    best = start_value(world, optimal_policy(world, gamma, epsilon), gamma, epsilon=epsilon)
    assert start_value(world, drawn, gamma, epsilon=epsilon) == pytest.approx(best)


def test_the_short_cliff_has_gymnasiums_rules(monkeypatch):
    monkeypatch.setattr(worlds, "CLIFF", cliff().grid)
    assert worlds.short_cliff().to_P() == cliff().to_P()


@pytest.mark.parametrize("label", CHECKS)
def test_always_taking_one_action_fails(label):
    check = CHECKS[label]
    world = worlds.WORLDS[check.cases[0].inputs["world"]]()
    for row in np.eye(world.n_actions):
        with pytest.raises(Wrong, match="policy to be worth at least"):
            check.judge([row.tolist()] * world.n_states, check.cases[0])


def test_agents_that_are_told_nothing_fail_every_learning_check():
    source = edited(reference("lab03"), "agent.update(state,", "(state,")
    questions = {label.partition("/")[0] for label in CHECKS}
    assert graded("lab03", source, questions=questions, hidden=False).score == 0


def test_sarsa_that_is_really_q_learning_is_shown_walking_the_edge():
    source = edited(reference("lab03"), "Q.item(next_state, next_action)", "Q[next_state].max()")
    (question,) = graded("lab03", source, questions=["cliff"], hidden=False).questions
    assert [check.verdict.passed for check in question.checks] == [True, False, True]
    assert "→ → → → → ↓     ↑ ↑ ↑ ↑ → ↓" in question.checks[1].verdict.picture


def test_a_time_limit_taken_for_an_ending_spoils_the_lakes_values():
    source = edited(
        reference("lab03"), "next_action, terminated, truncated)", "0, terminated or truncated, 0)"
    )
    (question,) = graded("lab03", source, questions=["frozen_lake"], hidden=False).questions
    assert question.score == 0
