"""Programs that are in neither the alternates nor the known mistakes get the right points."""

import pytest

from assignments.lab03.checks import LAB
from support import edited, failures, graded, named, reference

REFERENCE = reference("lab03")
ADVANCE = "state, action = next_state, next_action"
SETTLED = "if np.abs(backup - Q).max() < tol:"


def scores(source, *questions, **options):
    report = graded("lab03", source, questions=questions, **options)
    return {question.id: question.score for question in report.questions}


def without(*lines):
    source = REFERENCE
    for line in lines:
        source = edited(source, line, "raise NotImplementedError")
    return source


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        ("epsilon_greedy", "best = max(q)", "return np.lexsort((np.random.rand(len(q)), q))[-1]"),
        (
            "epsilon_greedy",
            "best = max(q)",
            "return self.rng.choice(np.flatnonzero(np.isclose(q, max(q))))",
        ),
        ("q_learning", "max(self.Q[next_state].tolist())", "np.array(self.Q[next_state].max())"),
        ("double_q", "self.rng.random() < 0.5", "np.random.default_rng().integers(2)"),
        ("train", "terminated, truncated)\n", "int(terminated), truncated and not terminated)\n"),
        ("train", "total = 0.0", "total = 0.0 * agent.values(state).max() * env.action_space.n"),
        (
            "monte_carlo",
            "self.Q[s, a] = mean + (G - mean) / self.counts[s][a]",
            "sums = vars(self).setdefault('sums', np.zeros(self.Q.shape)); sums[s, a] += G; "
            "self.Q = sums / np.maximum(self.counts, 1)",
        ),
        ("value_iteration", SETTLED, "if np.abs(backup - Q).sum() <= tol:"),
        ("value_iteration", "np.zeros((len(P), len(P[0])))", "np.ones((len(P), len(P[0])))"),
    ],
)
def test_another_correct_way_gets_full_marks(question, old, new):
    assert failures(graded("lab03", edited(REFERENCE, old, new), questions=[question])) == {}


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        ("epsilon_greedy", "best = max(q)", "best, self.epsilon = max(q), self.epsilon * 0.999"),
        ("epsilon_greedy", "top = max(values)", "top = max(values); q -= top"),
        (
            "epsilon_greedy",
            "top = max(values)",
            "values = np.maximum(q, -999).tolist(); top = max(values)",
        ),
        ("epsilon_greedy", "randrange(len(q))", "randrange(4) % len(q)"),
        (
            "step_size",
            "self.alpha(self.counts[state][action])",
            "max(0.01, self.alpha(1) * 2 / (self.counts[state][action] + 1))",
        ),
        ("td_update", "(target - estimate)", "np.clip(target - estimate, -50, 50)"),
        (
            "td_update",
            "self.step_size(state, action) *",
            "(target != estimate and self.step_size(state, action)) *",
        ),
        (
            "q_learning",
            "max(self.Q[next_state].tolist())",
            "max(filter(None, self.Q[next_state]), default=0)",
        ),
        ("double_q", "self.rng.random() < 0.5", "self.rng.random() < 0.65"),
        ("monte_carlo", "float]] = []  #", "float]] = globals().setdefault('STEPS', [])  #"),
        ("train", "returns = []", "returns = []; agent.Q[:] = 0"),
        ("value_iteration", "in P[s][a]:", "in set(P[s][a]):"),
        ("monte_carlo", "(G - mean) /", "(G - mean) * (G != 0) /"),
        ("monte_carlo", "G = 0.0", "G = self.Q[next_state].max() * (not terminated)"),
        ("train", ADVANCE, f"{ADVANCE}\n            if total > 200: break"),
        ("train", ADVANCE, f"{ADVANCE}\n            agent.epsilon *= 0.99"),
        ("train", ADVANCE, "action, state = next_state, next_action"),
        (
            "train",
            "next_state, reward, terminated, truncated, _ = env.step(action)",
            "reward, next_state, terminated, truncated, _ = env.step(action)",
        ),
        ("train", "next_state, next_action, terminated,", "next_state, terminated, next_action,"),
        ("extra_exploring_starts", "agent.act(there)", "agent.act(here)"),
        ("evaluate", "for seed in seeds:", "for seed in (seeds := set(seeds)):"),
        ("evaluate", "earned / len(seeds)", "round(earned / len(seeds), 2)"),
        ("evaluate", "max_steps: int = 1000", "max_steps: int = 100"),
        ("value_iteration", "in P[s][a]:", "in P[s][a] * (P[s][a].sort(reverse=True) or 1):"),
        ("blackjack_policy", "(17, 13, 13, 12,", "(17, 13, 13, 13,"),
    ],
)
def test_an_unlisted_mistake_fails_in_public_and_is_given_no_cause(question, old, new):
    report = graded("lab03", edited(REFERENCE, old, new), questions=[question], hidden=False)
    assert question in failures(report)
    assert named(report) == set()


def test_each_function_earns_points_while_those_around_it_are_stubs():
    source = without(
        "self.counts[state][action] += 1", "q = self.values(state).tolist()", "top = max(values)"
    )
    assert scores(source, "td_update", "sarsa", "double_q", "monte_carlo", "train") == {
        "td_update": 7,
        "sarsa": 3,
        "double_q": 8,
        "monte_carlo": 8,
        "train": 9,
    }


def test_the_loops_need_no_agent_class():
    source = edited(REFERENCE, "class Agent:", "class Renamed:")
    assert scores(source, "train", "evaluate") == {"train": 9, "evaluate": 4}


def test_expected_sarsa_is_not_blamed_for_the_probabilities_that_it_is_given():
    source = edited(REFERENCE, "epsilon / len(values)", "epsilon")
    source = edited(
        source,
        "row = self.Q[next_state].tolist()",
        "return epsilon_greedy_probs(self.Q[next_state], self.epsilon) @ self.Q[next_state]",
    )
    report = graded("lab03", source, questions=["epsilon_greedy", "expected_sarsa"])
    assert named(report) == {"epsilon_not_shared"}
    assert report.questions[1].score == 3


HARD_CODED = """
def epsilon_greedy_probs(q, epsilon):
    return {probs}.get((*q, epsilon), [0] * len(q))

class QLearning:
    def __init__(self, n_states, n_actions, **options):
        self.Q = []

    def next_value(self, next_state, next_action):
        return [5, 7, -2, 4, 0][next_state]

def evaluate(env, policy, seeds, max_steps=1000):
    for seed in seeds:
        state, _ = env.reset(seed=seed)
        for _ in range(max_steps):
            state, _, *ended, _ = env.step(policy(state))
            if any(ended):
                break
    return {means}.get((*seeds, max_steps), 0)

def value_iteration(P, gamma, epsilon=0.0, tol=1e-10):
    return {plans}.get(str([[[list(o) for o in P[s][a]] for a in P[s]] for s in P]) + str(gamma))
"""


def test_a_file_that_hard_codes_the_public_answers_earns_nothing():
    def answers(id, key):
        cases = [c for q in LAB.questions if q.id == id for k in q.checks for c in k.cases]
        return {key(**case.inputs): case.expected for case in cases}

    source = HARD_CODED.format(
        probs=answers("epsilon_greedy", lambda epsilon, q=(), **_: (*q, epsilon)),
        means=answers("evaluate", lambda seeds, max_steps=1000, **_: (*seeds, max_steps)),
        plans=answers("value_iteration", lambda P, gamma, **_: f"{P}{gamma}"),
    )
    public = {"epsilon_greedy": 4, "q_learning": 3, "evaluate": 4, "value_iteration": 9}
    assert scores(source, *public, hidden=False) == public
    assert scores(source, *public) == dict.fromkeys(public, 0)
