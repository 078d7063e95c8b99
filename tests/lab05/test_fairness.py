"""Correct work that the alternates do not cover, and wrong work that has no name."""

import pytest

from support import edited, failures, graded, named, reference

REFERENCE = reference("lab05")
CACHED = "vars(self).setdefault(f'{state} {action}', self.Q(state, action))"

# Replaces the reference's tile coder. `u` is the state, scaled to run from 0 to 1.
CODER = """
class LinearQEncoder(FeatureEncoder):
    def __init__(self, env, tilings=8, max_size=2048):
        self.box, self.n, self.size, self.seen = env.observation_space, tilings, max_size, {{}}
        if not self.box.is_bounded():
            raise ValueError("unbounded")
        self.jitter = np.random.rand(tilings, len(self.box.low))
        super().__init__(env)

    d = property(lambda self: self.size)

    def x(self, s, a):
        low, span, n = self.box.low, self.box.high - self.box.low, self.n
        u, x = (s - low) / span, np.zeros(self.d)
        for t in range(n):
            key = (t, a, *np.array({cell}).astype(int).tolist())
            x[{place}] = 1
        return x
"""
FIRST_COME = "self.seen.setdefault(key, len(self.seen)) % self.size"


def coder(cell="8 * u + t / n", place=FIRST_COME):
    return REFERENCE + CODER.format(cell=cell, place=place)


def lost(source, question, hidden=False):
    report = graded("lab05", source, questions=[question], hidden=hidden)
    return {c.id for q in report.questions for c in q.checks if not c.verdict.passed}, report


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(coder("6 * u + t / n"), id="six tiles across"),
        pytest.param(coder("11 * u + self.jitter[t]"), id="eleven, with random shifts"),
        pytest.param(coder("np.minimum(6 * u + t / n, 5)"), id="clipped at the upper edge"),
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
    ],
)
def test_other_faults_in_tile_coders_are_found(source, check):
    assert check in lost(source, "tile_coding")[0]


@pytest.mark.parametrize("x", ["np.zeros(self.d)", "1.0 * (np.arange(self.d) < self.tilings)"])
def test_constant_features_earn_nothing_but_for_refusing_unbounded_boxes(x):
    checks, report = lost(edited(REFERENCE, "return tiles\n", f"return {x}\n"), "tile_coding")
    assert checks >= {"active", "apart", "width", "offsets", "edges", "full_table"}
    assert named(report) == set()


def test_stand_ins_keep_a_fault_in_the_encoder_from_costing_the_agents():
    source = edited(REFERENCE, "self.x(state, action).dot(self.w)", "0")
    source = edited(source, "self.rng.choice(winners)", "winners[0]")
    questions = ["q_values", "epsilon_greedy", "td_update", "sarsa", "q_learning", "train"]
    assert failures(graded("lab05", source, questions=questions)).keys() == {"q_values"}


def test_an_agent_that_does_not_learn_stays_in_the_valley():
    source = edited(REFERENCE, "self.encoder.w += self.alpha", "self.encoder.w += 0")
    source = edited(source, "self.encoder.get_optimal_action(state, info)", "self.rng.randrange(3)")
    source = edited(source, "agent.update(s, a,", "(s, a,")  # which only saves time
    assert lost(source, "mountain_car")[0] == {"sarsa", "q_learning"}


def test_a_loop_with_a_step_limit_of_its_own_loses_points():
    source = edited(REFERENCE, "while True:", "for _ in range(1000):")
    assert lost(source, "train")[0] == {"returns"}


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        ("train", "a_next, terminated, truncated, info)", "terminated, truncated, info)"),
        ("train", "agent.act(s_next, info)", "agent.act(None, info)"),
        ("td_update", "self.alpha * error", "self.alpha * np.clip(error, -20, 20)"),
        ("q_values", "return actions, [", "info and info.clear(); return actions, ["),
        ("q_values", "[self.Q(state, action) for", f"[{CACHED} for"),
        ("epsilon_greedy", "self.rng.random() <", "self.rng.randint(0, 10) / 10 <"),
        ("td_update", "self.gamma * self", "(self.gamma or 1) * self"),
        ("tile_coding", "enumerate(notches)", "enumerate(notches[:4])"),
        ("tile_coding", "hash(tile)", "hash((tiling, *corner))"),
        ("train", "scores.append(score)", "scores.append(score); agent.epsilon *= 0.99"),
        ("train", "scores = []", "scores = vars(agent).setdefault('scores', [])"),
    ],
)
def test_an_unlisted_mistake_fails_in_public_and_is_given_no_cause(question, old, new):
    checks, report = lost(edited(REFERENCE, old, new), question)
    assert checks
    assert named(report) == set()


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        ("better_way", '"north" if method == "sarsa" else "equal"', '"equal"'),
        ("better_way", "(2, 0): (5, 5)", "(2, 0): (4, 6)"),
        ("shortest_change", '"west", "east", "south"]', '"south"]'),
    ],
)
def test_the_hidden_cases_hold_the_real_reasoning_questions(question, old, new):
    source = edited(REFERENCE, old, new)
    assert failures(graded("lab05", source, questions=[question], hidden=False)) == {}
    assert lost(source, question, hidden=True)[0]
