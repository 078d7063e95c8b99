"""The learning checks: their worlds, their optima, and that they can fail."""

from dataclasses import replace

import numpy as np
import pytest

from assignments.lab03.checks import LAB, blackjack, cliff, frozen_lake, taxi
from rlgrade import worlds
from rlgrade.authoring.optimum import optimal_policy
from rlgrade.checks.model import Case, Wrong
from support import graded, mistaken

CHECKS = {label: check for label, check in LAB.checks.items() if check.tries > 1}
TASKS = {
    "blackjack": blackjack.COLUMN,
    "cliff": cliff.EDGE,
    "taxi": taxi.FARE,
    "frozen_lake": frozen_lake.LAKE,
}


@pytest.mark.parametrize(
    ("task", "epsilon"),
    [
        *((task, 0) for task in TASKS.values()),
        (replace(cliff.EDGE, chart=cliff.SAFE), 0.4),
        (taxi.FARE, 0.1),
    ],
)
def test_each_chart_shows_an_optimal_policy(task, epsilon):
    best = optimal_policy(task.world, task.gamma, epsilon)
    drawn, best = (
        worlds.start_value(task.world, p, task.gamma, epsilon=epsilon) for p in (task.policy, best)
    )
    assert drawn == pytest.approx(best)


def test_the_short_cliff_has_gymnasiums_rules():
    assert cliff.cliff_world(worlds.cliff().grid).to_P() == worlds.cliff().to_P()


@pytest.mark.parametrize("label", CHECKS)
def test_always_taking_one_action_fails(label):
    world = TASKS[label.partition("/")[0]].world
    for row in np.eye(world.n_actions):
        with pytest.raises(Wrong, match="policy to be worth at least"):
            CHECKS[label].judge([row.tolist()] * world.n_states, Case({"labels": None}))


def test_sarsa_that_is_really_q_learning_is_shown_walking_the_edge():
    source = mistaken("lab03", "sarsa_takes_max")
    (question,) = graded("lab03", source, questions=["cliff"], hidden=False).questions
    assert [check.verdict.passed for check in question.checks] == [True, False, True]
    assert "→ → → ↓     ↑ ↑ → ↓" in question.checks[1].verdict.picture


def test_a_time_limit_taken_for_an_ending_spoils_the_lakes_values():
    source = mistaken("lab03", "flags_merged")
    (question,) = graded("lab03", source, questions=["frozen_lake"], hidden=False).questions
    assert question.score == 0
