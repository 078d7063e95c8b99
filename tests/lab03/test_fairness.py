"""Programs that are in neither the alternates nor the known mistakes get the right points."""

import pytest

from assignments.lab03.checks import LAB
from rlgrade.authoring.mistakes import Mistake
from rlgrade.grading import key
from solutions.lab03.mistakes.double_q import update as double
from solutions.lab03.mistakes.epsilon_greedy import act, probs
from solutions.lab03.mistakes.evaluate import evaluate
from solutions.lab03.mistakes.monte_carlo import update as monte_carlo
from solutions.lab03.mistakes.q_learning import next_value as best
from solutions.lab03.mistakes.step_size import step_size
from solutions.lab03.mistakes.td_update import RATE, update
from solutions.lab03.mistakes.value_iteration import CHANGE, solve
from solutions.train_mistakes import ADVANCE, SEED, train
from support import edited, failures, graded, inserted, named, reference

REFERENCE = reference("lab03")
SUMS = "sums = vars(self).setdefault('sums', np.zeros(self.Q.shape)); sums[state, action] += G"


def program(edits):
    return Mistake("", "", "", edits).apply(REFERENCE)


def scores(source, *questions, **options):
    report = graded("lab03", source, questions=questions, **options)
    return {question.id: question.score for question in report.questions}


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        (
            "epsilon_greedy",
            act("self.rng.choice(best)", "np.lexsort((np.random.rand(len(q)), q))[-1]"),
        ),
        ("epsilon_greedy", act("value == max(q)", "np.isclose(value, max(q))")),
        ("epsilon_greedy", probs("q == q.max()", "np.isclose(q, q.max())")),
        ("q_learning", best("return np.array(self.Q[next_state].max())")),
        ("q_learning", best("return max(-1e9, *self.Q[next_state])")),
        (
            "double_q",
            double("self.rng.random() < 0.5", "bool(np.random.default_rng().integers(2))"),
        ),
        (
            "train",
            train("terminated, truncated)", "int(terminated), truncated and not terminated)"),
        ),
        ("train", train("0.0", "0.0 * agent.values(state).max() * env.action_space.n")),
        (
            "monte_carlo",
            monte_carlo(
                "self.Q[state, action] += (G - self.Q[state, action]) / n",
                f"{SUMS}\nself.Q = sums / np.maximum(self.counts, 1)",
            ),
        ),
        ("value_iteration", solve(f"{CHANGE} <", "np.abs(new - Q).sum() <=")),
        ("value_iteration", solve("np.zeros((", "np.ones((")),
    ],
)
def test_another_correct_way_gets_full_marks(question, edits):
    assert failures(graded("lab03", program(edits), questions=[question])) == {}


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        ("epsilon_greedy", act("greedy = ", "self.epsilon *= 0.999\ngreedy = ")),
        ("epsilon_greedy", probs("greedy = ", "q -= q.max()\ngreedy = ")),
        ("epsilon_greedy", probs("greedy = ", "q = np.maximum(q, -999)\ngreedy = ")),
        ("epsilon_greedy", act("choice(actions)", "randrange(4) % len(q)")),
        ("step_size", step_size("self.alpha(n)", "max(0.01, self.alpha(n))")),
        ("td_update", update("* delta", "* np.clip(delta, -50, 50)")),
        ("td_update", update(RATE, "0", "+= alpha", f"+= delta != 0 and {RATE}")),
        ("q_learning", best("return max(filter(None, self.Q[next_state]), default=0)")),
        ("q_learning", best("return max(-20, *self.Q[next_state])")),
        ("q_learning", best("return self.Q[next_state, :4].max()")),
        ("double_q", double("< 0.5", "< 0.65")),
        ("double_q", double("Q[next_state].argmax", "Q[next_state].round(3).argmax")),
        ("monte_carlo", monte_carlo("= self.episode, []", "= self.episode[-1000:], []")),
        ("monte_carlo", monte_carlo("= self.episode, []", "= self.episode[:1000], []")),
        ("monte_carlo", monte_carlo("/ n", "* (G != 0) / n")),
        ("monte_carlo", monte_carlo("{}, 0.0", "{}, self.Q[next_state].max() * (not terminated)")),
        ("train", train("returns = []", "returns = []; agent.Q[:] = 0")),
        ("train", train("returns = []", "returns = vars(agent).setdefault('returns', [])")),
        ("train", train(SEED, "vars(env).setdefault('seeds', [None] * 999 + [seed]).pop()")),
        ("train", train(ADVANCE, f"{ADVANCE}\nif total > 200: break")),
        ("train", train(ADVANCE, f"{ADVANCE}\nagent.epsilon *= 0.99")),
        ("evaluate", evaluate("in seeds:", "in (seeds := set(seeds)):")),
        ("evaluate", evaluate("total / len(seeds)", "round(total / len(seeds), 2)")),
        ("value_iteration", solve("in P[s][a]:", "in set(P[s][a]):")),
        (
            "value_iteration",
            solve("in P[s][a]:", "in P[s][a] * (P[s][a].sort(reverse=True) or 1):"),
        ),
    ],
)
def test_an_unlisted_mistake_fails_in_public_and_is_given_no_cause(question, edits):
    report = graded("lab03", program(edits), questions=[question], hidden=False)
    assert question in failures(report)
    assert named(report) == set()


def test_each_function_earns_points_while_those_around_it_are_stubs():
    source = REFERENCE
    for function in ("Agent.step_size", "Agent.act", "epsilon_greedy_probs"):
        source, _ = inserted(source, function, "raise NotImplementedError")
    want = {"td_update": 7, "sarsa": 3, "double_q": 8, "monte_carlo": 8, "train": 9}
    assert scores(source, *want) == want


def test_the_loops_need_no_agent_class():
    source = edited(REFERENCE, "class Agent:", "class Renamed:")
    assert scores(source, "train", "evaluate") == {"train": 9, "evaluate": 4}


def test_expected_sarsa_is_not_blamed_for_the_probabilities_that_it_is_given():
    source = program(probs("epsilon / len(q)", "epsilon"))
    report = graded("lab03", source, questions=["epsilon_greedy", "expected_sarsa"])
    assert named(report) == {"epsilon_not_shared"}
    assert report.questions[1].score == 3


def test_a_file_that_hard_codes_the_public_answers_earns_nothing():
    (question,) = (each for each in LAB.questions if each.id == "value_iteration")
    cases = [
        c
        for check in question.checks
        for c in key.load("lab03", hidden=False).cases(question, check)
    ]
    answers = {
        str((c.inputs["P"], c.inputs["gamma"], c.inputs.get("epsilon", 0.0))): c.expected[0][
            "legal"
        ][0]
        for c in cases
    }
    source = f"ANSWERS = {answers}\ndef value_iteration(P, gamma, epsilon=0.0, tol=0):\n"
    source += "    return ANSWERS.get(str((P, gamma, epsilon)))"
    assert scores(source, question.id, hidden=False) == {question.id: 9}
    assert scores(source, question.id) == {question.id: 0}
