"""Programs that are in neither the alternates nor the known mistakes get the right points."""

import pytest

from solutions.lab04.mistakes import backups, dyna, evaluation, search, sweeping
from support import edited, failures, graded, named, reference

REFERENCE = reference("lab04")
# Merges duplicates as heaps often do: stale entries stay, and count only while the pair waits.
LAZY_QUEUE = {
    sweeping.PUSH: f"{sweeping.PUSH}; vars(self).setdefault('waiting', set()).add(pair)",
    sweeping.POP: f"{sweeping.POP}\n            if urgent not in self.waiting: continue"
    "\n            self.waiting.remove(urgent)",
}
NOT_PREDECESSORS = {sweeping.LINK: f"terminated or {sweeping.LINK}"}
BATCHED_DRAWS = {"ticket = rng.random()": "ticket = rng.integers(10**9, size=4)[2] / 10**9"}
COPIED_SIMULATOR = {
    "averages = [": "simulator = __import__('copy').deepcopy(simulator)\n    averages = ["
}


def changed(edits):
    source = REFERENCE
    for old, new in edits.items():
        source = edited(source, old, new)
    return source


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        ("prioritized_sweeping", LAZY_QUEUE),
        ("prioritized_sweeping", NOT_PREDECESSORS),
        ("rtdp", BATCHED_DRAWS),
        ("rollout", COPIED_SIMULATOR),
        ("uct", {search.LOG: "math.log(sum(visits) + 1)"}),
        ("uct", {search.LOG: "math.log(sum(visits) + (visits is tree[hand][0]))"}),
        ("uct", search.HIT_FIRST),
        ("uct", {search.RESULT: search.RESULT.replace(" means", " dict(enumerate(means))")}),
        ("rollout", {"(averages)), averages": "(averages)), dict(enumerate(averages))"}),
        ("simulator", {"return low, False": "return [low, 0]"}),
        ("policy_value", {evaluation.SOLVE: evaluation.ITERATE.format(sweeps=10**6, change=1e-10)}),
    ],
)
def test_a_freedom_costs_nothing(question, edits):
    assert failures(graded("lab04", changed(edits), questions=[question])) == {}


# The book's scheme: add one node, and play on at random from there.
RANDOM_PLAYOUT = """if node not in tree and node != hand:
            tree[node]
            while node[0] <= 21 and random.randrange(2):
                node = simulator.hit(node)
            return -1 if node[0] > 21 else simulator.stick(node)
        """
LIVE_PRIORITIES = "self.queue.sort(key=lambda e: abs(td_error(e[1]))); _, urgent = self.queue.pop()"
ENDING_STATES = f"""{dyna.STORE}
        vars(self).setdefault("ends", set()).update([next_state] * terminated)"""
MERGED_OUTCOMES = """outcomes = list(dict.fromkeys(outcomes))
    ticket = rng.random() * sum(outcome[0] for outcome in outcomes)"""
ON_REWARDS = "max(P[state].values(), key=lambda pair: sum(o[0] * o[2] for o in pair))"
KEPT_SEED = {"self.epsilon = epsilon": "self.epsilon, self.seed = epsilon, seed"}
CHANGED_OUTCOME = "self.model.get((state, action)) != (reward, next_state, terminated)"
FORGOTTEN = "self.predecessors.pop(urgent[0], ())"


@pytest.mark.parametrize(
    ("question", "edits"),
    [
        ("uct", {search.NODE: RANDOM_PLAYOUT + search.NODE}),
        (
            "uct",
            {
                search.NODE: "visits, means = tree[node[0]]",
                search.ROOT: "visits, means = tree[hand[0]]",
            },
        ),
        ("uct", {search.SELECT: f"{search.SELECT} if node[0] < 21 else STICK"}),
        ("rollout", {"averages = [": "simulator.draw()\n    averages = ["}),
        ("dyna_q", dyna.drawing("self.rng.choices(self.pairs[-2:], k=self.planning_steps)")),
        (
            "greedy_return",
            {evaluation.GREEDY: "greedy = (Q + np.random.rand(*Q.shape) / 99).argmax(1)"},
        ),
        ("rtdp", {backups.OPTIONS: ON_REWARDS}),
        ("rtdp", {"while not finished": "while (V[state] or not updated) and not finished"}),
        ("rtdp", {"ticket = rng.random()": MERGED_OUTCOMES}),
        ("sweep", {"r if done else": "r if outcomes[0][3] else"}),
        ("dyna_q", {dyna.IS_NEW: dyna.IS_NEW.replace("if ", "if (reward or not self.pairs) and ")}),
        ("dyna_q", dyna.in_planning("r = int(r)")),
        ("dyna_q", {dyna.STORE: ENDING_STATES, **dyna.in_planning("ended = after in self.ends")}),
        ("dyna_q", {**KEPT_SEED, dyna.STORE: f"{dyna.STORE}; self.rng.seed(self.seed)"}),
        ("expected_dyna", {**KEPT_SEED, dyna.COUNT: f"{dyna.COUNT}; self.rng.seed(self.seed)"}),
        ("dyna_q", {"(state, action) not in self.model": CHANGED_OUTCOME}),
        ("uct", {search.SELECT: f"{search.SELECT} if node[0] >= 12 else HIT"}),
        ("uct", {"def select(": "c = c or 1.0\n    def select("}),
        ("rollout", {"play(hand, first)": "play(hand, first and hand[0] < 21)"}),
        ("prioritized_sweeping", {"self.predecessors[urgent[0]]": FORGOTTEN}),
        ("extra_dyna_q_plus", {"other] = 0\n": "other] = self.clock - 1\n"}),
    ],
)
def test_an_unlisted_mistake_loses_points_and_gets_no_other_name(question, edits):
    report = graded("lab04", changed(edits), questions=[question], hidden=False)
    assert question in failures(report)
    assert not named(report)


def test_priorities_are_those_at_the_time_of_queueing():
    source = changed({sweeping.POP: LIVE_PRIORITIES})
    report = graded("lab04", source, questions=["prioritized_sweeping"], hidden=False)
    assert failures(report)["prioritized_sweeping"].startswith("queue")


def test_no_learning_check_passes_without_planning():
    source = changed(
        {
            "self.planning_steps = planning_steps": "self.planning_steps = 0",
            search.FOLLOW: "action = STICK",
            "for _ in range(simulations):": "for _ in range(2):",
            "V[state] = best": "pass",
            backups.BACKUP: "pass",
        }
    )
    questions = ["taxi", "lake", "blackjack", "big_lake"]
    report = graded("lab04", source, questions=questions, hidden=False)
    assert [question.score for question in report.questions] == [0, 0, 0, 0]
