"""Correct variations and wrong programs that the list of known mistakes does not hold."""

import pytest

from support import edited, failures, graded, named, reference

SOURCE = reference("lab07")
STEP = "theta = theta + step_size * normalize(gradient)"
RADIUS = "math.sqrt(2 * rng.exponential())"  # with two angles, it gives dependent normals


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        ("world_reset", "super().reset(seed=seed)", "super().reset(seed=seed, options=options)"),
        ("world_step", "x, y = self.draw_start().tolist()", "x, y = self.reset()[0]"),
        ("world_register", "entry_point=world", "entry_point=lambda world=world: world()"),
        ("sample_action", "rng.standard_normal(2)", "rng.multivariate_normal([0, 0], np.eye(2))"),
        ("rollout", "env.reset(seed=seed)", "env.reset(seed=seed, options=None)"),
        (
            "train",
            "rollout(env, theta, rng, seed)",
            "rollout(env, theta, np.random.default_rng(), seed)",
        ),
    ],
)
def test_a_correct_variation_loses_nothing(question, old, new):
    assert failures(graded("lab07", edited(SOURCE, old, new), questions=[question])) == {}


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        ("world_reset", "> START_DISTANCE", "> 0.92"),
        ("world_step", "abs(x) > 1 or abs(y) > 1", "(abs(x) > 1) != (abs(y) > 1)"),
        ("batch_gradient", "rewards_to_go(rewards, gamma)", "rewards_to_go(rewards, gamma or 0.9)"),
        ("world_step", "abs(x) > 1 or", "abs(x) > 1.005 or"),
        ("sample_action", "rng.standard_normal(2)", "1.3 * rng.standard_normal(2)"),
        ("sample_action", "rng.standard_normal(2)", "rng.standard_normal(2).clip(-3, 3)"),
        ("sample_action", "rng.standard_normal(2)", f"{RADIUS} * np.sin(math.tau * rng.random(2))"),
        ("rewards", "-math.hypot(*position)", "-min(1, math.hypot(*position))"),
        ("world_register", "entry_point=world", "entry_point=lambda env=world(): env"),
        (
            "policy_mean",
            "theta[:2]",
            "vars(baseline).setdefault(id(theta), (+theta, theta))[0][:2]",
        ),
        ("rollout", "or truncated:", "or truncated or len(rewards) == 200:"),
        ("rewards_to_go", "reward + gamma * later", "reward + 0.8 * later"),
        ("train", STEP, f"{STEP}; theta = theta.clip(-10, 10)"),
        ("train", STEP, f"{STEP}\n        if not gradient.any(): break"),
        (
            "train",
            "rollout(env, theta, rng, seed)",
            "rollout(env, theta, np.random.default_rng(1), seed)",
        ),
    ],
)
def test_an_unlisted_mistake_loses_points_and_is_given_no_cause(question, old, new):
    report = graded("lab07", edited(SOURCE, old, new), questions=[question])
    assert (list(failures(report)), named(report)) == ([question], set())


def test_starts_with_a_uniform_angle_and_radius_lose_points():
    polar = """radius, angle = self.np_random.uniform([0.9, 0], [2**0.5, math.tau])
            point = radius * np.array([math.cos(angle), math.sin(angle)])
            if abs(point).max() > 1: continue"""
    source = edited(SOURCE, "point = self.np_random.uniform(-1, 1, 2)", polar)
    assert list(failures(graded("lab07", source, questions=["world_reset"]))) == ["world_reset"]


def test_an_observation_must_fit_its_space_after_the_point_is_put_back():
    source = SOURCE.replace("np.array(self.state)", "np.array(self.state, np.float32)")
    source = edited(source, "1.0, (2,), np.float64)", "1.0, (2,))")
    assert failures(graded("lab07", source, questions=["world_register"])) == {}
    early = "p = self.state = self.draw_start(); return +p, self.reward(p), False, False, {}"
    source = edited(source, "x, y = self.draw_start().tolist()", early)
    assert "float64" in str(failures(graded("lab07", source, questions=["world_register"])))


def test_a_position_that_all_worlds_share_loses_points():
    source = SOURCE.replace("self.state", "PointWorld.state")
    report = graded("lab07", source, questions=["world_step"])
    assert (list(failures(report)), named(report)) == (["world_step"], set())


def test_a_program_that_draws_from_the_global_generator_need_pass_none_around():
    source = edited(SOURCE, "rng.standard_normal(2)", "np.random.randn(2)")
    source = edited(source, "sample_action(theta, state, rng)", "sample_action(theta, state, None)")
    source = edited(source, "rollout(env, theta, rng, seed)", "rollout(env, theta, None, seed)")
    assert failures(graded("lab07", source, questions=["rollout", "train"])) == {}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("np.dot(state, theta[:2]) + theta[2]", "np.dot(state, theta[:2])"),
        ("np.outer([*state, 1]", "-np.outer([*state, 1]"),
        ("reward + gamma * later", "reward + later"),
        ("totals / counts", "totals"),
    ],
)
def test_a_helpers_mistake_does_not_cost_the_batch_gradient_that_calls_it(old, new):
    looping = edited(
        SOURCE,
        "features.T @ (weights * noise)",
        "sum(w * grad_log_prob(theta, s, a) for w, s, a in zip(weights, states, actions))",
    )
    assert failures(graded("lab07", edited(looping, old, new), questions=["batch_gradient"])) == {}


@pytest.mark.parametrize(
    "source",
    [
        edited(SOURCE, STEP, "theta = theta + step_size * normalize(rng.normal(size=(3, 2)))"),
        edited(SOURCE, "    curve = []\n", "    return -9 * np.eye(3, 2), []\n"),
    ],
    ids=["a random walk", "a remembered theta"],
)
def test_an_agent_that_does_not_learn_fails_both_learning_questions(source):
    both = ["chakra", "vishamc"]
    assert list(failures(graded("lab07", source, questions=both))) == both
