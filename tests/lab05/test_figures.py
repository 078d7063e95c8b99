"""The numbers that Lab 5 teaches, found again by running real agents and the real car."""

import json

import gymnasium as gym
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlgrade import course
from rlgrade.grading import key
from rlgrade.worlds import TableEnv

lab = course.module("solutions.lab05.lab05")
hidden = course.module("solutions.lab05.hidden")
grid = course.module("assignments.lab05.checks.shortest_change")
better_way = course.module("assignments.lab05.checks.better_way").better_way
car = course.module("assignments.lab05.car")
MOVES = list(grid.MOVES)
WORLD = hidden.grid_world()


def table_after(moves):
    """The handout's table, after real SARSA has made these moves and chosen the last of them."""
    env = TableEnv(WORLD)
    agent = lab.SemiGradientSarsa(lab.OneHotEncoder(env), alpha=0.9, gamma=1.0)
    table = agent.encoder.w.reshape(3, 4, 4)
    for (cell, move), value in grid.VALUES.items():
        table[cell][MOVES.index(move)] = value
    state, _ = env.reset()
    actions = [MOVES.index(move) for move in moves]
    for action, following in zip(actions, actions[1:], strict=False):
        there, reward, ended, _, _ = env.step(action)
        agent.update(state, action, reward, there, following, ended, False)
        state = env.reset()[0] if ended else there
    return {(cell, m): table[cell][i] for cell in np.ndindex(3, 4) for i, m in enumerate(MOVES)}


def test_one_update_gives_0_or_0_432():
    found = sorted({table_after(["north", then])[grid.START, "north"] for then in MOVES})
    assert found == pytest.approx([0, 0.432])
    assert lab.possible_values(0, 0, [0, 0.48, 0, 0], 0.9, 1) == pytest.approx(found)


def test_carrying_a_value_back_one_cell_takes_five_moves():
    assert [grid.puzzle(mark).fewest_moves() for mark in "ABCD"] == [5, 4, 5, 5]
    for mark, pair in grid.MARKS.items():
        assert any(table_after([*lab.shortest_change(mark), then])[pair] for then in MOVES)


@given(st.lists(st.sampled_from([*MOVES, "east"]), min_size=1, max_size=25))
def test_the_puzzle_follows_real_sarsa(moves):
    tables = [table_after([*moves, then]) for then in MOVES]
    for mark, pair in grid.MARKS.items():
        assert grid.puzzle(mark).solves(moves) == any(table[pair] for table in tables)


def test_the_handout_draws_the_table_that_is_graded():
    handout = (course.public_folder("lab05") / "README.md").read_text(encoding="utf-8")
    lines = [line.split("|")[1:5] for line in handout.splitlines() if line[4:5] == "|"]
    drawn = {}
    for row, column in set(np.ndindex(3, 4)) - {grid.PILLAR, *grid.EXITS}:
        top, middle, bottom = (lines[3 * row + i][column].split() for i in range(3))
        for move, text in zip(MOVES, (top[0], middle[-1], bottom[0], middle[0]), strict=True):
            if text != ".":
                drawn[(row, column), move] = text if text.isalpha() else float(text)
    assert drawn == grid.VALUES | {pair: mark for mark, pair in grid.MARKS.items()}


@pytest.mark.parametrize("gamma", [0.9, 0.93, 0.95, 0.99, 1.0])
def test_better_way_agrees_with_dynamic_programming(gamma):
    judge = better_way.checks[0].judge
    asked = [("q_learning", cell) for cell in hidden.WAYS]
    for method, cell in asked + [("sarsa", (1, 0)), ("sarsa", (2, 0))] * (gamma < 1):
        worth = hidden.worth_of_ways(method, cell, gamma)
        judge(lab.better_way(method, cell, gamma), hidden.example(expected=worth))


def test_the_public_worth_of_each_way_is_right():
    for check in better_way.checks:
        for case in check.cases:
            method, cell, gamma = case.inputs.values()
            exact = hidden.worth_of_ways(method, tuple(cell), gamma)
            assert case.expected == pytest.approx(exact, abs=1e-4)


def leads_of_north(agent, alpha, sweeps, seed=0):
    """At the corner, after each sweep. Every pair is followed by the agent's own next action."""
    learner = agent(lab.OneHotEncoder(TableEnv(WORLD)), alpha=alpha, gamma=0.95, seed=seed)
    for _ in range(sweeps):
        for state, action in np.ndindex(12, 4):
            ((_, there, reward, ended),) = WORLD.outcomes[state][action]
            learner.update(state, action, reward, there, learner.act(there), ended, False)
        yield learner.encoder.Q(8, 0) - learner.encoder.Q(8, 1)


def test_from_the_corner_sarsa_learns_to_prefer_north_and_q_learning_neither():
    assert list(leads_of_north(lab.SemiGradientQLearning, 1.0, 20))[-1] == pytest.approx(0)
    leads = list(leads_of_north(lab.SemiGradientSarsa, 0.1, 1000))
    assert 0 < np.mean(leads[150:]) < 0.09  # exactly 0.043, and the mean's error is about 0.01


def test_the_real_reasoning_questions_are_not_public():
    public = key.load_lab("lab05").checks
    assert all(case.inputs["cell"] != (2, 0) for k in better_way.checks for case in k.cases)
    assert [public[f"shortest_change/{id}"].cases[0].inputs["mark"] for id in "ab"] == ["A", "B"]


def test_the_best_car_takes_about_97_7_steps():
    found = course.module("solutions.lab05.optima").optima()
    assert found["steps"] == course.optima("lab05")["steps"] == 97.7
    assert np.abs(found["cost_to_go"] - course.optima("lab05")["cost_to_go"]).max() <= 1


@pytest.mark.parametrize(("seed", "noise"), [(0, 0.0), (1, 0.3), (2, 1.0)])
def test_the_car_is_gymnasiums(seed, noise):
    ours, theirs = car.MountainCar(), gym.make("MountainCar-v0", max_episode_steps=500)
    assert ours.observation_space == theirs.observation_space
    rng = np.random.default_rng(seed)
    state, _ = ours.reset(seed=seed)
    assert state.tolist() == theirs.reset(seed=seed)[0].tolist()
    while ours.running:  # pushing along with the motion hits the wall, and then the goal
        action = rng.integers(3) if rng.random() < noise else 2 * int(state[1] > 0)
        (state, *rest), (true_state, *true_rest) = ours.step(action), theirs.step(action)
        assert state == pytest.approx(true_state, abs=1e-7)
        assert rest == true_rest
    assert (ours.lengths == [500]) == (noise == 1)


def test_without_exploring_the_two_methods_are_one():
    def returns(agent):
        env = car.MountainCar()
        return lab.train(env, agent(lab.LinearQEncoder(env), alpha=1 / 8, epsilon=0, seed=1), 8, 0)

    assert returns(lab.SemiGradientSarsa) == returns(lab.SemiGradientQLearning) != [-500] * 8


STEP = st.tuples(
    *(st.integers(0, 11), st.integers(0, 3), st.integers(-5, 5)),
    *(st.integers(0, 11), st.integers(0, 3), st.booleans(), st.booleans()),
)


@settings(max_examples=30)
@given(st.sampled_from(["Sarsa", "QLearning"]), st.lists(STEP, min_size=20, max_size=40))
def test_with_one_hot_features_the_agents_are_lab_3s(method, steps):
    table = getattr(course.module("solutions.lab03.lab03"), method)(12, 4, alpha=0.3, gamma=0.9)
    encoder = lab.OneHotEncoder(TableEnv(WORLD))
    linear = getattr(lab, f"SemiGradient{method}")(encoder, alpha=0.3, gamma=0.9)
    for step in steps:
        table.update(*step)
        linear.update(*step)
    assert encoder.w == pytest.approx(table.Q.ravel())


@pytest.mark.parametrize(
    ("method", "means"), [("SARSA", [154, 146, 122]), ("Q-learning", [156, 148, 128])]
)
def test_the_surveyed_runs_agree_with_an_independent_implementation(method, means):
    """Its means are over 20 seeds too, so a difference has about sqrt(2) times our own error."""
    survey = json.loads((course.secret_folder("lab05") / "survey.json").read_bytes())["1"][method]
    for column, mean in zip(("early", "middle", "final"), means, strict=True):
        runs = survey[column]
        assert abs(np.mean(runs) - mean) < 3 * np.std(runs, ddof=1) * (2 / len(runs)) ** 0.5


def test_remembering_features_in_the_experiments_changes_no_weight():
    experiments = course.module("assignments.lab05.experiments")
    env = experiments.MountainCar()
    quick = experiments.new_agent(lab, env, "SemiGradientSarsa", 0, 1 / 8)
    plain = lab.SemiGradientSarsa(lab.LinearQEncoder(env), alpha=1 / 8, epsilon=0.0, seed=1)
    for agent in (quick, plain):
        lab.train(env, agent, 2, seed=0)
    assert plain.encoder.w.any()
    assert np.array_equal(quick.encoder.w, plain.encoder.w)
