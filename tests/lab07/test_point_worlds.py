"""The true model, its optima, and the figures that the handout teaches."""

from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from assignments.lab07 import model
from assignments.lab07.checks.learning import SHARE
from rlgrade import course
from rlgrade.authoring.expected import survey
from rlgrade.checks.continuous import mean_return, returns, simulate
from solutions.lab07 import lab07
from solutions.lab07.optima import best_return, untrained_return

BEST = {"chakra": -17.401, "vishamC": -32.991}
# (batch, step, iterations, baseline): mean returns of another implementation, over 20 seeds
TRAINED = {
    (50, 0.1, 300, False): {"chakra": -20.6, "vishamC": -35.8},
    (50, 0.1, 300, True): {"chakra": -18.3, "vishamC": -34.3},
}
each_world = pytest.mark.parametrize("world", BEST)


def gains(gain, spread=1.0):
    return model.policy([[gain, 0], [0, gain], [0, 0]], spread)


@each_world
def test_the_optimum_by_quadrature_and_by_simulation(world):
    task = model.TASKS[world]
    assert best_return(task) == pytest.approx(BEST[world], abs=5e-4)
    assert course.optima("lab07")[world]["return"] == BEST[world]
    played = returns(task, simulate(task, gains(-1, spread=0), 20_000))
    assert abs(played.mean() - BEST[world]) < 4 * played.std() / 20_000**0.5


@each_world
def test_the_untrained_return_by_quadrature_and_by_simulation(world):
    task = model.TASKS[world]
    played = returns(task, simulate(task, gains(0), 10_000))
    assert abs(played.mean() - untrained_return(task)) < 4 * played.std() / 10_000**0.5


@each_world
def test_the_handout_gives_the_pass_mark(world):
    untrained = course.optima("lab07")[world]["untrained"]
    mark = untrained + SHARE * (BEST[world] - untrained)
    handout = Path(model.__file__).with_name("README.md").read_text(encoding="utf-8")
    assert f"| {world} | −{-untrained:.1f} | **−{-mark:.1f}** |" in handout


@each_world
def test_the_model_and_the_reference_world_take_the_same_steps(world):
    task, env = model.TASKS[world], getattr(lab07, model.CLASSES[world])()
    rng = np.random.default_rng(0)
    points = np.r_[rng.uniform(-1, 1, (300, 2)), rng.uniform(0.97, 1, (100, 2)) * [1, -1]]
    actions = rng.normal(0, 0.03, points.shape)
    moved = task.move(points, actions, rng)
    left = abs(points + actions.clip(-0.025, 0.025)).max(axis=1) > 1
    assert 20 < left.sum() < 100
    for point, action, there, gone in zip(points, actions, moved, left, strict=True):
        env.reset(options={"start": point})
        seen, reward, *_ = env.step(action)
        assert reward == pytest.approx(task.reward(seen))
        assert min(np.hypot(*seen), np.hypot(*there)) > 0.9 if gone else np.allclose(seen, there)


@each_world
def test_a_small_gain_looks_optimal_only_without_its_noise(world):
    task, untrained = model.TASKS[world], course.optima("lab07")[world]["untrained"]
    assert untrained == pytest.approx({"chakra": -40.3, "vishamC": -113.0}[world], rel=0.01)
    assert mean_return(task, gains(-0.1, spread=0)) == pytest.approx(BEST[world], rel=0.05)
    assert mean_return(task, gains(-0.1)) == pytest.approx(untrained, rel=0.1)


def test_the_batch_gradient_points_along_the_slope_of_the_true_return():
    theta, rng = np.array([[-1, 0.5], [0.3, -0.5], [0.4, -0.2]]), np.random.default_rng(0)
    env = gym.wrappers.TimeLimit(lab07.Chakra(), 40)
    batch = [lab07.rollout(env, theta, rng, None if k else 0) for k in range(1500)]

    def value(weights):
        return mean_return(model.TASKS["chakra"], model.policy(weights))

    slope = [(value(theta + h) - value(theta - h)) / 0.2 for h in 0.1 * np.eye(6).reshape(6, 3, 2)]
    estimate = lab07.batch_gradient(theta, batch, 1.0).ravel()
    assert np.linalg.norm(estimate - slope) < 0.35 * np.linalg.norm(slope)


@each_world
def test_the_surveyed_experiments_agree_with_another_implementation(world):
    rows = survey("lab07")[f"1-{world.lower()}"]
    for row, known in zip(rows.values(), TRAINED.values(), strict=True):
        runs = np.array(row["return"])
        # Four standard errors of the gap, plus 1% for scoring by simulation on both sides.
        luck = 4 * runs.std(ddof=1) * (1 / len(runs) + 1 / 20) ** 0.5
        assert abs(runs.mean() - known[world]) < luck + 0.01 * abs(known[world])


@each_world
def test_when_leaving_ends_the_episode_the_agent_leaves_and_beats_the_optimum(world):
    row = survey("lab07")["3"][world]
    assert np.mean(row["left"]) >= 96
    assert min(row["return"]) > BEST[world]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*Overriding environment")
def test_a_student_can_try_settings_of_their_own(capsys):
    lab07.register_worlds()
    thetas, curves = lab07.try_settings("Chakra-v0", batch_size=50, step_size=0.3, gamma=0, runs=1)
    assert np.shape(curves) == (1, 30)
    printed = float(capsys.readouterr().out.split("mean return ")[1].split(",")[0])
    true = mean_return(model.TASKS["chakra"], model.policy(thetas[0]))
    assert abs(printed - true) < 1  # about five standard errors of 500 episodes
