"""Programs that are in neither the alternates nor the known mistakes get the right points."""

import pytest

from rlgrade.authoring.mistakes import Block, Mistake
from solutions.lab04.mistakes import dyna_q, expected_dyna, policy_value, rollout, rtdp, uct
from solutions.lab04.mistakes import prioritized_sweeping as queue
from solutions.lab04.mistakes.greedy_return import walk
from solutions.lab04.mistakes.simulator import hit
from solutions.lab04.mistakes.sweep import sweep
from support import failures, graded, named, reference


def report(questions, edits):
    source = Mistake("", "", "", edits).apply(reference("lab04"))
    return graded("lab04", source, questions=questions, hidden=False)


# Merges duplicates as heaps often do: stale entries stay, and count only while the pair waits.
LAZY_QUEUE = queue.sweep(
    queue.PUSH,
    f"{queue.PUSH}; vars(self).setdefault('waiting', set()).add(pair)",
    queue.POP,
    f"{queue.POP}\nif top not in self.waiting: continue\nself.waiting.remove(top)",
)
COPIED = "simulator = __import__('copy').deepcopy(simulator)\nmeans = "
CORRECT = [
    ("prioritized_sweeping", LAZY_QUEUE),
    ("prioritized_sweeping", queue.sweep("add(real)", "update([] if terminated else [real])")),
    ("rtdp", rtdp.trial(rtdp.DRAW, "best[rng.choice(len(best), 4, p=[o[0] for o in best])[2]]")),
    ("rollout", rollout.rollout("means = ", COPIED, ")), means", ")), dict(enumerate(means))")),
    ("uct", uct.uct(uct.LOG, "math.log(sum(n) + (now == hand))", *uct.ORDERS[1])),
    ("uct", uct.uct("visits, means", "visits, dict(enumerate(means))")),
    ("simulator", hit("(low, False)", "[low, 0]")),
    ("policy_value", policy_value.solve("return", policy_value.ITERATE.format(10**6, 1e-10))),
]


@pytest.mark.parametrize(("question", "edits"), CORRECT)
def test_a_freedom_costs_nothing(question, edits):
    assert failures(report([question], edits)) == {}


DIVIDES = policy_value.ITERATE.format(10**6, "1e-9 * (1 - gamma) / gamma")
LIVE = "self.queue.sort(key=lambda e: abs(error(e[1]))) or self.queue.pop()"
MERGED = "(u := list(set(best)))[rng.choice(len(u), p=(w := np.array(u)[:, 0]) / w.sum())]"
NO_NEWS = "(state, action) in self.model and self.Q[state, action] == reward"
WRONG = [
    ("policy_value", policy_value.solve("return", DIVIDES)),
    ("dyna_q", dyna_q.dyna("self.planning_steps", f"0 if {NO_NEWS} else self.planning_steps")),
    ("expected_dyna", expected_dyna.dyna("] += 1", "] += 1 if seen[outcome] < 999 else -500")),
    ("prioritized_sweeping", queue.sweep(queue.FIRST, f"del self.queue[999:]\n{queue.FIRST}")),
    ("policy_value", policy_value.solve("np.zeros(len(P)),", "np.zeros(len(P), int),")),
    ("dyna_q", dyna_q.dyna("choices(self.pairs,", "choices(self.pairs[-2000:],")),
    ("dyna_q", dyna_q.dyna("max(Q[s2])", "max(Q[s2][:4])")),
    ("dyna_q", dyna_q.dyna("max(Q[s2])", "max(-20, *Q[s2])")),
    ("dyna_q", dyna_q.dyna("target = r", "r = int(r) if turn else r\ntarget = r")),
    ("dyna_q", dyna_q.dyna("if real not", "if (reward or not self.pairs) and real not")),
    ("dyna_q", dyna_q.dyna("for turn", "self.rng.seed(7)\nfor turn")),
    ("expected_dyna", expected_dyna.dyna("] += 1", "] += seen.total() < 100")),
    ("prioritized_sweeping", queue.sweep(queue.WALK, "self.predecessors.pop(top[0], ())")),
    ("prioritized_sweeping", queue.sweep(queue.WALK, f"list({queue.WALK})[:500]")),
    ("greedy_return", walk("Q[state].argmax()", "np.isclose(Q[state], max(Q[state])).argmax()")),
    ("rollout", rollout.rollout("means = ", "simulator.draw()\nmeans = ")),
    ("uct", uct.uct("tree[now]", "tree[now[0]]", "tree[hand]", "tree[hand[0]]")),
    ("uct", uct.uct("key=score)", "key=score) if now[0] < 21 else STICK")),
    ("uct", uct.uct("key=score)", "key=score) if now[0] >= 12 else HIT")),
    ("uct", uct.uct("c * ", "(c or 1) * ")),
    ("sweep", sweep("r if end", "r if outcomes[0][3]")),
    ("rtdp", rtdp.trial("while not", "while (V[s] or not updated) and not")),
    ("rtdp", rtdp.trial(rtdp.DRAW, MERGED)),
]


@pytest.mark.parametrize(("question", "edits"), WRONG)
def test_an_unlisted_mistake_fails_in_public_and_gets_no_other_name(question, edits):
    found = report([question], edits)
    assert question in failures(found)
    assert not named(found)


def test_a_kept_result_is_named_beside_another_slip():
    edits = uct.uct(*uct.KEEP_HIT, uct.LOG, f"2 * {uct.LOG}")
    assert "uct_reuses_outcome" in named(report(["uct"], edits))


def test_no_learning_check_passes_without_planning():
    edits = {"self.planning_steps = planning_steps": "self.planning_steps = 0"}
    edits |= rollout.rollout(rollout.FOLLOW, "STICK") | uct.uct("simulations", "2")
    edits |= Block("sweep")("pass") | rtdp.trial("V[s] = value", "pass")
    found = report(["taxi", "lake", "blackjack", "big_lake"], edits)
    assert [question.score for question in found.questions] == [0, 0, 0, 0]


def test_priorities_are_those_at_the_time_of_queueing():
    found = report(["prioritized_sweeping"], queue.sweep(queue.POP, LIVE))
    assert named(found) == {"priority_overwritten"}
