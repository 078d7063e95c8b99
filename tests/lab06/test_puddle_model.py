"""The true model, which ships as data, and the figures that follow from it."""

import re

import numpy as np
import pytest

from rlgrade import course
from rlgrade.authoring.optimum import optimal_policy, optimal_value
from rlgrade.checks.data import plain
from rlgrade.checks.environment import count_steps
from rlgrade.checks.environment_judges import require_states
from rlgrade.worlds import start_value

model = course.module("assignments.lab06.model")
lab = course.module("solutions.lab06.lab06")
HANDOUT = (course.public_folder("lab06") / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("variant", "value", "steps", "reward"),
    [
        ("A", 2.1315, 15.287, 9.648),
        ("B", 1.9664, 16.197, 9.321),
        ("C", 1.7468, 14.729, 7.627),
        ("C with wind", 1.6038, 13.154, 6.358),
    ],
)
def test_the_optimum(variant, value, steps, reward):
    world, shipped = model.world(variant), model.facts(variant)
    assert round(optimal_value(world, 0.9), 4) == round(shipped["value"], 4) == value
    assert round(start_value(world, shipped["policy"], 0.9), 4) == value
    journey = model.journey(world, optimal_policy(world, 0.9))
    assert (round(journey["steps"], 3), round(journey["reward"], 3)) == (steps, reward)
    assert f"| {variant} | {value} | {steps:.2f} | {reward:.2f} |" in HANDOUT


def test_the_shipped_model_is_up_to_date():
    assert plain(course.module("solutions.lab06.optima").optima()) == course.optima("lab06")


@pytest.mark.parametrize("wind", [False, True])
def test_the_reference_follows_the_model_from_every_cell(wind):
    env = lab.PuddleWorld("C", wind)
    for state, action in np.ndindex(144, 4):
        counts = count_steps(env, action, 15, 4 * state + action, {"start": state})
        require_states(counts, model.chances(state, action, wind), 15, "the next state")


def test_the_handouts_map_drawing_and_examples_are_true():
    rows = re.findall(r"^ +\d+  ([.\w ]+)$", HANDOUT, re.MULTILINE)
    assert tuple(row.replace(" ", "") for row in rows) == lab.MAP
    env = lab.PuddleWorld("B", render_mode="ansi")
    env.reset(options={"start": 60})
    assert env.render() in HANDOUT
    assert model.chances(3 * 12 + 9, lab.UP, wind=True)[2 * 12 + 9] == pytest.approx(0.45)
    calm = model.chances(41, lab.UP, wind=False)
    assert calm[[29, 40, 42, 53]] == pytest.approx([0.9, 0.1 / 3, 0.1 / 3, 0.1 / 3])
    for replacing, value in ((False, 0.06525), (True, 0.045)):
        agent = lab.SarsaLambda(3, 1, lam=0.5, replacing=replacing)
        for state, reward, after in ((0, 0, 0), (0, 0, 1), (1, 1, 2)):
            agent.update(state, 0, reward, after, 0, after == 2, False)
        assert agent.Q[:, 0] == pytest.approx([value, 0.1, 0])
        assert f"| {value} | 0.1 |" in HANDOUT


@pytest.mark.parametrize(
    ("method", "one_step", "middle", "far"), [("n_step_td", 1, 4, 64), ("td_lambda", 0.0, 0.8, 1.0)]
)
def test_on_the_random_walk_a_middle_depth_is_best_as_in_the_book(method, one_step, middle, far):
    predict = course.module("assignments.lab06.experiments.random_walk").predict

    def lowest_error(depth):
        curves = [predict(lab, seed, method, depth, 10)["curve"] for seed in range(4)]
        return np.mean(curves, axis=0).min()

    assert lowest_error(middle) < lowest_error(one_step) < lowest_error(far)
