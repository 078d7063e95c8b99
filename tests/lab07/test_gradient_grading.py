"""Correct variations and wrong programs that the list of known mistakes does not hold."""

import pytest

from rlgrade.authoring.mistakes import Block, Mistake
from solutions.lab07.mistakes.batch_gradient import batch
from solutions.lab07.mistakes.rewards import chakra
from solutions.lab07.mistakes.rewards_to_go import to_go
from solutions.lab07.mistakes.rollout import rollout
from solutions.lab07.mistakes.sample_action import NOISE, sample
from solutions.lab07.mistakes.train import STEP, train
from solutions.lab07.mistakes.world_register import register
from solutions.lab07.mistakes.world_reset import init, reset, start
from solutions.lab07.mistakes.world_step import BACK, OUT, step
from support import failures, graded, mistaken, named, reference

RADIUS = "math.sqrt(2 * rng.exponential())"  # with two angles, it gives dependent normals
POLAR = """radius, angle = self.np_random.uniform([0.9, 0], [2**0.5, math.tau])
point = radius * np.array([math.cos(angle), math.sin(angle)])
if abs(point).max() > 1: continue"""
CACHED = "return state @ vars(baseline).setdefault(id(theta), (+theta, theta))[0][:2] + theta[2]"
SHARED = reset("self.state =", "PointWorld.state =") | step("self.state =", "PointWorld.state =")
ZEROS_LIKE = """g = np.zeros_like(theta)
g[:] = np.outer([*state, 1], action - policy_mean(theta, state))
return g"""
MEAN = "state @ theta[:2] + theta[2]"
DIVIDED = """powers = gamma ** np.arange(len(rewards))
return np.cumsum((rewards * powers)[::-1])[::-1] / powers if gamma else rewards"""


def report_on(edits, *questions):
    source = Mistake("", "", "", edits).apply(reference("lab07"))
    return graded("lab07", source, questions=list(questions))


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        ("world_reset", reset("seed=seed", "seed=seed, options=options")),
        ("world_step", step(BACK, "self.reset()[0]")),
        ("world_register", register("=world", "=lambda world=world: world()")),
        ("sample_action", sample(NOISE, "rng.multivariate_normal([0, 0], np.eye(2))")),
        ("rollout", rollout("seed=seed", "seed=seed, options=None")),
        ("batch_gradient", batch("np.zeros(theta.shape)", "np.zeros_like(theta)")),
        ("train", train("rng, seed", "np.random.default_rng(), seed")),
    ],
)
def test_a_correct_variation_loses_nothing(question, edits):
    assert failures(report_on(edits, question)) == {}


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        ("world_reset", start("> 0.9", "> 0.92")),
        ("world_step", step(OUT, "(abs(new) > 1).sum() == 1")),
        ("world_step", step("> 1", "> 1.005")),
        ("world_step", SHARED),
        ("rewards", chakra("math.hypot(*position)", "min(1, math.hypot(*position))")),
        ("world_register", register("=world", "=lambda env=world(): env")),
        ("policy_mean", Block("policy_mean")(CACHED)),
        ("sample_action", sample(NOISE, f"1.3 * {NOISE}")),
        ("sample_action", sample(NOISE, f"{NOISE}.clip(-3, 3)")),
        ("sample_action", sample(NOISE, f"{RADIUS} * np.sin(math.tau * rng.random(2))")),
        ("rollout", rollout(" or ", " or len(rewards) == 200 or ")),
        ("rewards_to_go", to_go("gamma", "0.8")),
        ("batch_gradient", batch("gamma", "gamma or 0.9")),
        ("train", train(STEP, f"{STEP}; theta = theta.clip(-10, 10)")),
        ("train", train(STEP, f"{STEP}\nif not gradient.any(): break")),
        ("train", train("rng, seed", "np.random.default_rng(1), seed")),
    ],
)
def test_an_unlisted_mistake_loses_points_and_is_given_no_cause(question, edits):
    report = report_on(edits, question)
    assert (list(failures(report)), named(report)) == ([question], set())


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        ("world_reset", start("point = self.np_random.uniform(-1, 1, 2)", POLAR)),
        ("world_step", step("old, new =", "move = np.array(move, action.dtype)\nold, new =")),
        ("grad_log_prob", Block("grad_log_prob")(ZEROS_LIKE)),
        ("policy_mean", Block("policy_mean")(f"return ({MEAN}).astype(state.dtype)")),
        ("rewards_to_go", to_go(DIVIDED)),
    ],
    ids=[
        "a uniform angle and radius",
        "an integer action",
        "an integer theta",
        "an integer state",
        "a long episode with a small gamma",
    ],
)
def test_a_slip_that_tidy_inputs_hide_loses_points(question, edits):
    assert list(failures(report_on(edits, question))) == [question]


def test_an_observation_must_fit_its_space_after_the_point_is_put_back():
    single = init(", float", "") | reset("self.state.copy()", "np.float32(self.state)")
    edits = ("new.copy()", "np.float32(new)")
    assert failures(report_on(single | step(*edits), "world_register")) == {}
    early = f"p = self.state = {BACK}; return +p, self.reward(p), False, False, {{}}"
    report = report_on(single | step(*edits, f"new = {BACK}", early), "world_register")
    assert "float64" in str(failures(report))


def test_a_program_that_draws_from_the_global_generator_need_pass_none_around():
    edits = sample(NOISE, "np.random.randn(2)") | rollout("rng", "None")
    assert failures(report_on(edits | train("rng, seed", "None, seed"), "rollout", "train")) == {}


@pytest.mark.parametrize(
    "id", ["noise_repeats_each_episode", "generator_not_passed", "truncation_ignored"]
)
def test_a_mistake_in_rollout_does_not_hide_that_train_passes_no_generator(id):
    source = Mistake("", "", "", train("rng, seed", "None, seed")).apply(mistaken("lab07", id))
    assert named(graded("lab07", source, questions=["train"])) == {"no_generator"}


@pytest.mark.parametrize(
    "id", ["no_bias_feature", "score_sign", "gamma_left_out", "baseline_summed"]
)
def test_a_helpers_mistake_does_not_cost_the_batch_gradient_that_calls_it(id):
    assert failures(graded("lab07", mistaken("lab07", id), questions=["batch_gradient"])) == {}


@pytest.mark.parametrize(
    "edits",
    [train("(gradient)", "(rng.normal(size=(3, 2)))"), train("return -9 * np.eye(3, 2), []")],
    ids=["a random walk", "a remembered theta"],
)
def test_an_agent_that_does_not_learn_fails_both_learning_questions(edits):
    assert list(failures(report_on(edits, "chakra", "vishamc"))) == ["chakra", "vishamc"]
