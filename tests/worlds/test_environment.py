"""The table environments against Gymnasium's own."""

import random
from collections import Counter, defaultdict

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pytest import approx

from rlgrade.checks.model import Wrong
from rlgrade.worlds import TableEnv, blackjack, cliff, lake, taxi

ROWS = ["SFH", "FSG"]
TASKS = [
    ("CliffWalking-v1", {}, cliff),
    ("CliffWalkingSlippery-v1", {}, lambda: cliff(slippery=True)),
    ("Taxi-v4", {}, taxi),
    ("FrozenLake-v1", {}, lake),
    ("FrozenLake-v1", {"map_name": "8x8"}, lambda: lake("8x8")),
    ("FrozenLake-v1", {"desc": ROWS, "is_slippery": False}, lambda: lake(ROWS, slippery=False)),
]


def play(env, steps, seed=0, name=int):
    """Count the outcomes of each (state, action) under a random policy. Starts are under None."""
    counts, rng, state = defaultdict(Counter), random.Random(seed), None
    env.reset(seed=seed)
    for _ in range(steps):
        if state is None:
            state = name(env.reset()[0])
            counts[None][state] += 1
        action = rng.randrange(env.action_space.n)
        reached, reward, terminated, truncated, _ = env.step(action)
        counts[state, action][name(reached), reward, terminated] += 1
        state = None if terminated or truncated else name(reached)
    return counts


def chances_of(world):
    """What `play` should see."""
    chances = defaultdict(Counter)
    for state, chance in enumerate(world.start):
        chances[None][world.seen[state]] += chance
        for action, outcomes in enumerate(world.outcomes[state]):
            for p, reached, reward, terminated in outcomes:
                chances[state, action][world.seen[reached], reward, terminated] += p
    return chances


def assert_fits(counts, chances):
    """Nothing impossible happened, and Pearson's statistic is within 5 of its deviations."""
    statistic = freedom = 0
    for pair, seen in counts.items():
        possible = +chances[pair]
        assert seen.keys() <= possible.keys(), pair
        expected = {outcome: p * seen.total() for outcome, p in possible.items()}
        if min(expected.values()) >= 1:
            statistic += sum((seen[outcome] - n) ** 2 / n for outcome, n in expected.items())
            freedom += len(expected) - 1
    assert statistic <= freedom + 5 * (2 * freedom) ** 0.5 + 1e-9


@pytest.mark.parametrize(("name", "options", "make"), TASKS)
def test_same_as_gymnasium(name, options, make):
    real = gym.make(name, **options)
    fast = TableEnv(make(), real.spec.max_episode_steps)
    assert real.unwrapped.P == fast.P
    assert (fast.observation_space, fast.action_space) == (
        real.observation_space,
        real.action_space,
    )
    check_env(fast, skip_render_check=True)
    assert_fits(play(real, 3_000), chances_of(make()))
    assert_fits(play(fast, 30_000), chances_of(make()))


@pytest.mark.parametrize("real", [True, False])
def test_blackjack_follows_the_model(real):
    if real:
        env = gym.make("Blackjack-v1", sab=True).unwrapped
        counts = play(env, 25_000, name=lambda hand: blackjack.encode(*hand))
    else:
        counts = play(TableEnv(blackjack.model()), 100_000)
    for card in blackjack.CARDS:  # these may be naturals, which have the next test
        counts.pop((blackjack.encode(21, card, 1), 0))
    assert_fits(counts, chances_of(blackjack.model()))


@pytest.mark.parametrize(("cards", "state"), [([1, 10], (0, 1, 1)), ([1, 4, 6], (21, 1, 1))])
def test_a_natural_beats_all_but_a_natural(cards, state):
    real, fast = gym.make("Blackjack-v1", sab=True).unwrapped, TableEnv(blackjack.model())
    fast.reset(seed=0)
    real.reset(seed=0)
    counts = {"real": Counter(), "fast": Counter()}
    for _ in range(4_000):
        real.reset()
        real.player, real.dealer[0] = list(cards), 1
        hand, reward, over = real.step(0)[:3]
        counts["real"][blackjack.encode(*hand), reward, over] += 1
        fast.s = blackjack.encode(*state)
        counts["fast"][fast.step(0)[:3]] += 1
    assert_fits(counts, dict.fromkeys(counts, chances_of(blackjack.model())[fast.s, 0]))


def test_the_share_of_naturals():
    world = blackjack.model()
    assert world.start[world.seen != np.arange(704)].sum() == approx(2 * 4 / 13**2)


def test_a_seed_fixes_all_later_episodes():
    runs = [play(TableEnv(lake()), 300, seed) for seed in (0, 0, 1)]
    assert runs[0] == runs[1] != runs[2]


def test_an_agent_with_the_same_seed_draws_other_numbers():
    env = TableEnv(lake(["SS", "HG"]))
    alike = sum(env.reset(seed=s)[0] == (random.Random(s).random() > 0.5) for s in range(200))
    assert 70 < alike < 130


def test_the_time_limit_is_gymnasiums():
    moves = [0, *[1] * 11, 2]  # the last one reaches the goal just as time runs out
    flags = []
    for env in (gym.make("CliffWalking-v1", max_episode_steps=13), TableEnv(cliff(), 13)):
        for _ in range(2):
            env.reset()
            flags.append([env.step(move)[:4] for move in moves])
    assert flags == [flags[0]] * 4
    assert flags[0][-1] == (47, -1, True, True)


def test_the_budget_spans_episodes():
    env = TableEnv(lake(), budget=50)
    play(env, 50)
    with pytest.raises(Wrong, match="more than 50 steps"):
        env.step(0)


def test_actions():
    env = TableEnv(cliff())
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    env.reset()
    assert [env.step(up)[0] for up in (0, np.int64(0), np.array(0))] == [24, 12, 0]
    for action in (-1, 4, None, 0.5, [0], np.array([0, 1])):
        with pytest.raises(ValueError, match="from 0 to 3"):
            env.step(action)


def test_changing_P_changes_no_other_environment():
    TableEnv(cliff()).P[36][0].clear()
    assert TableEnv(cliff()).P[36][0] == [(1, 24, -1, False)]
