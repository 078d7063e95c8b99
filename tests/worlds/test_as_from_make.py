"""Whatever a loop may ask of a world from `gym.make`, it may ask of ours."""

import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest

from assignments.lab03.checks.extra_exploring_starts import WatchedBlackjack
from assignments.lab05.car import MountainCar
from assignments.lab07.checks.learning import for_training
from assignments.lab07.checks.scripted import Scripted
from rlgrade.checks.loops import ScriptedEnv, episode
from rlgrade.worlds import TableEnv, Wrapper, cliff, lake, made, taxi
from support import CHECKOUT, failures, graded, inserted

pytestmark = pytest.mark.filterwarnings("ignore:.*render")


class Own(gym.Env):
    """A student's world, which has no `render`."""

    observation_space = action_space = gym.spaces.Box(-1, 1, (2,), np.float64)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return np.zeros(2), {}

    def step(self, action):
        return np.zeros(2), 0.0, False, False, {}


TABLES = {
    "the real lake": lambda: gym.make("FrozenLake-v1"),
    "table": lambda: TableEnv(lake(), 100),
    "table without a grid": lambda: TableEnv(taxi(), 200),
    "wrapped table": lambda: Wrapper(TableEnv(lake(), 100)),
    "script": lambda: ScriptedEnv([episode([1, 2, 3], [0, 1])]),
}
WORLDS = {
    **TABLES,
    "the real car": lambda: gym.make("MountainCar-v0"),
    "car": MountainCar,
    "points": lambda: Scripted([[0, 0]] * 3, [0.0, 1.0]),
    "a student's own": lambda: made(Own, 40),
    "a student's own, for training": lambda: for_training(Own, [1, -1]),
}


def one_step(env):
    env.reset(seed=3)
    return env.step(env.action_space.sample())


@pytest.mark.parametrize("name", WORLDS)
def test_what_every_world_answers(name):
    with WORLDS[name]() as env:
        one_step(env)
        assert env.render() is None and env.render_mode is None
        assert isinstance(env.metadata["render_modes"], list)
        assert env.spec.id in str(env) and repr(env) == str(env)
        assert env.spec.max_episode_steps == env._max_episode_steps > 1
        assert env._elapsed_steps == 1
        assert env.np_random_seed == 3 and 0 <= env.np_random.random() < 1
        assert env.get_wrapper_attr("action_space") == env.unwrapped.action_space
        assert env.env.observation_space == env.observation_space
    layers = 0
    while hasattr(env, "env") and layers < 10:
        env, layers = env.env, layers + 1
    assert layers < 10


@pytest.mark.parametrize("name", WORLDS)
@pytest.mark.parametrize(
    "another",
    [
        copy.deepcopy,
        lambda env: pickle.loads(pickle.dumps(env)),
        lambda env: gym.make(env.spec.id),
        lambda env: gym.make(env.unwrapped.spec, render_mode="rgb_array"),
    ],
)
def test_another_world_leaves_the_first_alone(name, another):
    env = WORLDS[name]()
    env.reset()
    assert len(one_step(another(env))) == 5
    assert env._elapsed_steps == 0


@pytest.mark.parametrize("name", WORLDS)
def test_gymnasiums_wrappers_fit(name):
    env = gym.wrappers.RecordEpisodeStatistics(gym.wrappers.TimeLimit(WORLDS[name](), 1))
    *_, truncated, info = one_step(env)
    assert truncated and info["episode"]["l"] == env.spec.max_episode_steps == 1


@pytest.mark.parametrize("name", TABLES)
def test_what_a_toy_text_world_answers(name):
    env = TABLES[name]()
    assert env.reset(seed=0)[1] == {"prob": 1}
    state, *_, info = env.step(1)
    inner = env.unwrapped
    assert 0 < info["prob"] <= 1
    assert (inner.s, env.env.env.env.s, inner.lastaction) == (state, state, 1)
    assert inner.desc.shape == (inner.nrow, inner.ncol)
    assert inner.desc.size == len(inner.P) == len(inner.initial_state_distrib)


@pytest.mark.parametrize(
    ("id", "ours", "names"),
    [
        ("FrozenLake-v1", lambda: TableEnv(lake()), "desc nrow ncol initial_state_distrib"),
        ("CliffWalking-v1", lambda: TableEnv(cliff()), "shape nS nA initial_state_distrib"),
        ("MountainCar-v0", MountainCar, "low high min_position max_speed goal_position gravity"),
        ("Blackjack-v1", lambda: WatchedBlackjack([], 1), "sab natural"),
    ],
)
def test_the_answers_are_gymnasiums(id, ours, names):
    real, ours = gym.make(id), ours()
    for name in names.split():
        assert np.array_equal(getattr(ours, name), getattr(real.unwrapped, name)), name
    public = {name for name in dir(real) if not name.startswith("_")}
    assert public - set(dir(ours)) <= {"wrapper_spec", "has_reset"}


def test_a_change_through_a_wrapper_reaches_the_world():
    env = TableEnv(cliff(), 100)
    env._max_episode_steps = 1
    env.reset()
    env.env.env.s = 13
    assert env.step(0) == (1, -1, False, True, {"prob": 1})


SHOWING = (
    "env.render(); print(env, env.spec.id, env.spec.max_episode_steps, env._max_episode_steps); "
    "import gymnasium; env = gymnasium.wrappers.RecordEpisodeStatistics(env)"
)


@pytest.mark.parametrize("lab", ["lab03", "lab05", "lab06", "lab07"])
def test_a_loop_that_looks_at_its_world_loses_nothing(lab):
    source = (CHECKOUT / "solutions" / lab / "alternates" / "ordinary.py").read_text("utf-8")
    source, _ = inserted(source, "train", SHOWING)
    assert failures(graded(lab, source)) == {}
