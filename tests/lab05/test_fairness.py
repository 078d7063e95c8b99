"""Correct work that the alternates do not cover, and wrong work that has no name."""

import pytest

from rlgrade.authoring.mistakes import Block, Mistake
from rlgrade.course import module
from support import failures, graded, named, reference

REFERENCE = reference("lab05")
CACHED = "vars(self).setdefault(f'{state} {a}', self.Q(state, a))"
BY_IDENTITY = "state = vars(self).setdefault(str(id(state)), (state, state * 1))[1]\nvalues ="


def block(question, name):
    return getattr(module(f"solutions.lab05.mistakes.{question}"), name)


get_Qs, greedy = block("q_values", "get_Qs"), block("optimal_action", "greedy")
x, act = block("tile_coding", "x"), block("epsilon_greedy", "act")
update, train = block("td_update", "update"), block("train", "train")


def program(edits):
    return Mistake("", "", "", edits).apply(REFERENCE)


# Replaces the reference's tile coder. `u` is the state, scaled to run from 0 to 1.
CODER = """
class LinearQEncoder(FeatureEncoder):
    def __init__(self, env, tilings=8, max_size=2048):
        self.box, self.n, self.size, self.seen = env.observation_space, tilings, max_size, {{}}
        if not self.box.is_bounded():
            raise ValueError("unbounded")
        self.jitter = np.random.rand(tilings, len(self.box.low))
        super().__init__(env)

    d = property(lambda self: {d})

    def x(self, s, a):
        low, span, n = self.box.low, self.box.high - self.box.low, self.n
        u, x = (s - low) / span, np.zeros(self.d)
        for t in range(n):
            key = (t, a, *np.array({cell}).astype(int).tolist())
            x[{place}] = 1
        return x
"""
FIRST_COME = "self.seen.setdefault(key, len(self.seen)) % self.size"
FIXED = {"place": "hash(key) % self.d", "d": "min(self.size, 1024)"}


def coder(cell="8 * u + t / n", place=FIRST_COME, d="self.size"):
    return REFERENCE + CODER.format(cell=cell, place=place, d=d)


def lost(source, question, hidden=False):
    report = graded("lab05", source, questions=[question], hidden=hidden)
    return {c.id for q in report.questions for c in q.checks if not c.verdict.passed}, report


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(coder("6 * u + t / n"), id="six tiles across"),
        pytest.param(coder("11 * u + self.jitter[t]"), id="eleven, with random shifts"),
        pytest.param(coder("np.minimum(6 * u + t / n, 6)"), id="clamped beyond the last tile"),
        pytest.param(coder("n * u - t / n"), id="as many tiles as tilings, shifted down"),
        pytest.param(coder(**FIXED), id="hashed into a fixed table"),
        pytest.param(
            coder(place=FIXED["place"], d="1 << self.size.bit_length() - 1"), id="2^n places"
        ),
        pytest.param(coder("8 * s / span + t / n"), id="rounded toward zero"),
    ],
)
def test_other_tile_coders_get_full_marks(source):
    assert failures(graded("lab05", source, questions=["tile_coding"])) == {}


@pytest.mark.parametrize(
    ("source", "check"),
    [
        pytest.param(coder("(8 * u + t / n) % 8"), "edges", id="the edges wrap round"),
        pytest.param(coder("[(8 * u + t / n)[t % len(u)]]"), "apart", id="stripes, not grids"),
        pytest.param(coder("8 * u + t / n / 8"), "offsets", id="tiny shifts"),
        pytest.param(coder("8 * u + np.random.rand()"), "active", id="new shifts at each call"),
        pytest.param(coder("4 * u + t / n"), "width", id="four tiles across"),
        pytest.param(coder("np.minimum(6 * u + t / n, 5)"), "last_tile", id="clamped"),
        pytest.param(coder("8 * u + t / 8"), "two_tilings", id="shifts in eighths"),
        pytest.param(coder("(8 * u + t / n) % 8", **FIXED), "edges", id="fixed, and wraps round"),
        pytest.param(
            coder(**FIXED | {"place": "hash(key[1:]) % self.d"}), "active", id="fixed, no tiling"
        ),
        pytest.param(
            coder(**FIXED | {"place": "hash((t, key[2:])) % self.d"}),
            "apart",
            id="fixed, no action",
        ),
    ],
)
def test_other_faults_in_tile_coders_are_found(source, check):
    assert check in lost(source, "tile_coding")[0]


@pytest.mark.parametrize(
    ("question", "edits", "cause"),
    [
        (
            "optimal_action",
            greedy("value == max(q)", "np.allclose(max(q), value)"),
            "ties_too_wide",
        ),
        (
            "tile_coding",
            x("*cell)", "*np.minimum(cell, 7))", " * (2 * i + 1)", ""),
            "last_tile_clamped",
        ),
        ("train", train("env.step(", "env.unwrapped.step(action="), "steps_unwrapped"),
    ],
)
def test_slips_that_work_on_tidy_inputs_are_named(question, edits, cause):
    assert named(lost(program(edits), question)[1]) == {cause}


def test_a_key_without_the_tiling_is_told_its_true_cause():
    _, report = lost(coder(place=FIRST_COME.replace("key", "key[1:]")), "tile_coding")
    assert named(report) == {"tilings_share_places"}
    assert not any("too wide" in check.verdict.detail for check in report.questions[0].checks)


@pytest.mark.parametrize("value", ["np.zeros(self.d)", "1.0 * (np.arange(self.d) < self.tilings)"])
def test_constant_features_earn_nothing_but_for_refusing_unbounded_boxes(value):
    checks, report = lost(program(x(f"return {value}")), "tile_coding")
    assert {check.id for check in report.questions[0].checks} - checks == {"unbounded"}
    assert named(report) == set()


def test_stand_ins_keep_a_fault_in_the_encoder_from_costing_the_agents():
    source = program(Block("FeatureEncoder.Q")("return 0") | greedy("return 0"))
    questions = ["q_values", "epsilon_greedy", "td_update", "sarsa", "q_learning", "train"]
    assert failures(graded("lab05", source, questions=questions)).keys() == {"q_values"}


def test_an_agent_that_does_not_learn_stays_in_the_valley():
    source = program(update("pass") | act("return self.rng.randrange(3)"))
    assert lost(source, "mountain_car")[0] == {"sarsa", "q_learning"}


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        ("train", train("next_action, terminated", "terminated")),
        ("train", train("act(next_state", "act(None")),
        ("train", train("append(total)", "append(total); agent.epsilon *= 0.99")),
        ("train", train("returns = []", "returns = vars(agent).setdefault('scores', [])")),
        ("td_update", update("* delta", "* np.clip(delta, -20, 20)")),
        ("td_update", update("* delta", "* (not np.isclose(target, x @ w)) * delta")),
        ("td_update", update("self.gamma", "(self.gamma or 1)")),
        ("q_values", get_Qs("return", "info and info.clear(); return")),
        ("q_values", get_Qs("self.Q(state, a)", CACHED)),
        ("q_values", get_Qs("values =", BY_IDENTITY)),
        ("epsilon_greedy", act("self.rng.random()", "self.rng.randint(0, 10) / 10")),
        ("epsilon_greedy", act("self.rng.random()", "self.rng.randrange(100) / 100")),
        ("epsilon_greedy", act("self.rng.random()", "self.rng.randint(1, 99) / 100")),
        ("q_values", get_Qs("return actions", "return np.array(actions).astype(np.int8)")),
        ("tile_coding", x("position.tolist()", "position[:4]")),
        ("tile_coding", x("hash(tile)", "hash((t, *cell))")),
    ],
)
def test_an_unlisted_mistake_fails_in_public_and_is_given_no_cause(question, edits):
    checks, report = lost(program(edits), question)
    assert checks
    assert named(report) == set()


def test_a_large_table_finds_a_short_index_and_spares_an_identity_matrix():
    hot, place = block("one_hot", "x"), "state * self.n_actions + action"
    assert lost(program(hot(place, f"({place}) % 2**16")), "one_hot")[0] == {"oblong"}
    assert not lost(program(hot(f"return np.eye(self.d)[{place}]")), "one_hot")[0]


@pytest.mark.parametrize("tilings", [3, 5, 6, 9])
def test_the_reference_shifts_every_dimension_evenly(tilings):
    env = module("assignments.lab05.checks.probes").env_of([[0, 1]] * 4, 2)
    shifts = module("solutions.lab05.lab05").LinearQEncoder(env, tilings).shifts
    for column in (shifts * tilings).round().T % tilings:
        assert sorted(column) == list(range(tilings))


def test_a_loop_with_a_step_limit_of_its_own_loses_points():
    assert lost(program(train("while True", "for _ in range(1000)")), "train")[0] == {"returns"}


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        ("better_way", block("better_way", "way")('method == "sarsa"', "False")),
        ("better_way", block("better_way", "way")(" and cell != (2, 0)", "")),
        ("shortest_change", block("shortest_change", "moves")("west east south", "south")),
    ],
)
def test_the_hidden_cases_hold_the_real_reasoning_questions(question, edits):
    assert failures(graded("lab05", program(edits), questions=[question], hidden=False)) == {}
    assert lost(program(edits), question, hidden=True)[0]
