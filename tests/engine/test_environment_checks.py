"""The probes of an environment and their judges, on real Gymnasium worlds and broken copies."""

import itertools
import random
import time

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.envs.toy_text import FrozenLakeEnv
from hypothesis import given
from hypothesis import strategies as st

from rlgrade.checks import environment as probes
from rlgrade.checks import environment_judges as judges
from rlgrade.checks.data import plain
from rlgrade.checks.model import Wrong, case

PUSHES = [[0.25, -3.0], [0.5, 0.5]]


class Drift(gym.Env):
    """A point that starts at random and moves by its clipped action, with one fault or none."""

    observation_space = gym.spaces.Box(-9, 9, (2,), float)
    action_space = gym.spaces.Box(-1, 1, (2,), float)

    def __init__(self, fault=None):
        self.fault = fault

    def reset(self, *, seed=None, options=None):
        seeds = {"ignores": None, "constant": 5, "restarts": seed or 0, "zero": seed or None}
        super().reset(seed=seeds.get(self.fault, seed))
        source = random if self.fault == "global" else self.np_random
        self.at = np.array((options or {}).get("start", [source.random(), source.random()]))
        return self.at.copy(), {}

    def step(self, action):
        self.at += np.clip(action, -1, 1, out=action if self.fault == "action" else None)
        seen = self.at if self.fault == "observation" else self.at.copy()
        result = seen, -float(self.at[0]), False, False, {}
        return result[:4] if self.fault == "old" else result


def symptom(judge, result, **inputs):
    with pytest.raises(Wrong) as caught:
        judge(plain(result), case(**inputs))
    return plain(caught.value.symptom)


def lake_counts(draws, **options):
    return probes.count_steps(FrozenLakeEnv(**options), 1, draws, seed=0)


LAKE_DOWN = np.bincount([0, 1, 4], minlength=16) / 3


def test_gymnasiums_own_lake_passes_everything():
    env = probes.registered("FrozenLake-v1").unwrapped
    assert plain(probes.spaces(env)) == [["Discrete", 16], ["Discrete", 4]]
    judges.repeatable(probes.replays(FrozenLakeEnv, [1, 2, 1], 0, 12), case(episodes=12))
    judges.unaliased(plain(probes.aliasing(env, [1, 2, 1], 0)), case())
    judges.require_states(lake_counts(600), LAKE_DOWN, 600, "the next state")


def test_check_env_passes_a_sound_world_and_is_quoted_on_a_broken_one():
    judges.conforms(probes.conformance(Drift()), case())
    with pytest.raises(Wrong, match=r"check_env says: .*super\(\).reset\(seed=seed\)"):
        probes.conformance(Drift("ignores"))


class Reuses(Drift):
    """Returns one object again and again, which only Gymnasium 1.4's own checker refuses."""

    def __init__(self, what):
        super().__init__()
        self.what, self.info, self.buffer = what, {"mask": np.ones(2), "owner": self}, np.zeros(2)

    def given(self, seen):
        if self.what == "array":
            self.buffer[:] = seen
            return self.buffer, {}
        return seen, self.info if self.what == "info" else dict(self.info)

    def reset(self, *, seed=None, options=None):
        return self.given(super().reset(seed=seed)[0])

    def step(self, action):
        seen, *middle, _ = super().step(action)
        seen, info = self.given(seen)
        return seen, *middle, info


@pytest.mark.parametrize("what", ["info", "part of the info", "array"])
def test_check_env_holds_a_world_only_to_the_rules_of_every_version(what):
    assert probes.conformance(Reuses(what)) == probes.CONFORMS


def test_check_env_still_reads_the_worlds_own_signature():
    class NoOptions(Drift):
        def reset(self, seed=None):
            return super().reset(seed=seed)

    with pytest.raises(Wrong, match="does not provide an `options`"):
        probes.conformance(NoOptions())


def test_an_unknown_name_and_the_old_interface_are_told_plainly():
    with pytest.raises(Wrong, match="no environment is registered as 'Nowhere-v0'"):
        probes.registered("Nowhere-v0")
    with pytest.raises(Wrong, match="terminated, truncated, info"):
        probes.play(Drift("old"), PUSHES)


@pytest.mark.parametrize(
    ("fault", "word"),
    [
        ("ignores", "does not repeat"),
        ("global", "does not repeat"),
        ("zero", "does not repeat"),
        ("constant", "always the same"),
        ("restarts", "always the same"),
    ],
)
def test_each_fault_of_seeding_shows(fault, word):
    runs = probes.replays(lambda: Drift(fault), PUSHES, 0, 4)
    assert symptom(judges.repeatable, runs, episodes=4) == word


@pytest.mark.parametrize("fault", ["action", "observation"])
def test_an_array_that_is_edited_later_shows(fault):
    judges.unaliased(plain(probes.aliasing(Drift(), PUSHES, 0)), case())
    assert symptom(judges.unaliased, probes.aliasing(Drift(fault), PUSHES, 0)) == f"{fault} edited"


@pytest.mark.parametrize("options", [{"is_slippery": False}, {"success_rate": 0.6}])
def test_other_chances_are_rejected_with_a_table(options):
    with pytest.raises(Wrong, match="state 4: expected 33.3%, got .*not by chance"):
        judges.require_states(lake_counts(600, **options), LAKE_DOWN, 600, "the next state")


class Coin(gym.Env):
    def __init__(self, chance):
        self.chance = chance

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return 0, {}

    def step(self, action):
        return int(self.np_random.random() < self.chance), 0.0, False, False, {}


def tosses(chance, seed):
    """A close look for an error of 0.1, which is 0.2 standard deviations of a fair coin."""
    counts = probes.count_steps(Coin(chance), 0, 100, seed, None, [[0, 0.5], [1, 0.5]], 0.2)
    return counts, sum(count for _, count in counts)


def test_a_close_look_clears_a_fair_coin_sooner_than_it_convicts_a_biased_one():
    fair, biased = ([tosses(chance, seed) for seed in range(8)] for chance in (0.5, 0.6))
    for counts, _ in fair:
        judges.require_states(counts, [0.5, 0.5], 100, "the coin")
    for counts, draws in biased:
        with pytest.raises(Wrong, match=f"in {draws:,} draws"):
            judges.require_states(counts, [0.5, 0.5], 100, "the coin")
    assert 2 * sum(draws for _, draws in fair) < sum(draws for _, draws in biased)


def test_a_close_look_stops_early_at_a_gross_error():
    assert tosses(1.0, seed=0)[1] == 200


def test_a_close_look_takes_the_same_draws_however_slow_the_machine(monkeypatch):
    quick = tosses(0.6, seed=0)
    monkeypatch.setattr(time, "process_time", itertools.count(step=1000).__next__)
    assert tosses(0.6, seed=0) == quick and quick[1] > 100


def test_too_few_draws_prove_nothing():
    with pytest.raises(Wrong, match="expected 100 draws"):
        judges.require_states([[0, 1], [1, 1]], [0.5, 0.5], 100, "the coin")


@pytest.mark.parametrize("state", [2, 16, -1, 0.5])
def test_one_impossible_state_is_enough(state):
    with pytest.raises(Wrong):
        judges.require_states([[0, 200], [1, 200], [4, 199], [state, 1]], LAKE_DOWN, 600, "it")


@given(st.lists(st.integers(1, 60), min_size=1, max_size=10), st.integers(1, 20_000))
def test_true_draws_are_accepted(weights, draws):
    chances = np.divide(weights, sum(weights))
    counts = np.random.default_rng(draws).multinomial(draws, chances)
    judges.require_states(plain(list(enumerate(counts))), chances, draws, "it")


def test_a_start_that_is_taken_out_of_the_options_shows_only_when_they_are_used_again():
    class Pops(gym.Env):
        def reset(self, *, seed=None, options=None):
            return options.pop("start", 0), {}

    options = {"start": 5}
    assert probes.reset(Pops(), options=options) == 5
    assert probes.play(Pops(), [], options=options, used=True)["start"] == 0
    assert options == {"start": 5}
