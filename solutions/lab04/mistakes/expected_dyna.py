from rlgrade.authoring.mistakes import Block

from .dyna_q import DISTINCT, DRAWS, ONCE, STATE_FIRST, UNSEEN

dyna = Block(
    "ExpectedDyna.observe",
    """
    def target(r, s2, end):
        return r if end else r + self.gamma * self.best_value(s2)
    real, outcome, n = (state, action), (reward, next_state, terminated), self.planning_steps
    self.Q[real] += self.alpha * (target(*outcome) - self.Q[real])
    if real not in self.counts: self.pairs.append(real)
    seen = self.counts[real]
    seen[outcome] += 1
    for pair in self.rng.choices(self.pairs, k=n):
        counts = self.counts[pair]
        self.Q[pair] = sum(k * target(*one) for one, k in counts.items()) / counts.total()
    self.updates += 1 + n
    """,
)
COUNT, TOTAL = "seen[outcome] += 1", " / counts.total()"
SHARES = f"{COUNT}\nvars(seen)[outcome] = seen[outcome] / seen.total()"
MERGED = "seen[outcome] = 1 + sum(seen.pop(old) for old in list(seen) if old[1] == next_state)"

counts_drop_terminal_flag = dyna(COUNT, "seen[reward, next_state, False] += 1")
"""your expected updates bootstrap from outcomes that ended the episode. The `terminated` flag is
part of an outcome. See "Terminated steps" in the handout."""

expected_bootstraps_from_terminal = dyna("r if end else ", "")
"""your updates add the next state's value even when `terminated` is set. See "Terminated steps" in
the handout."""

expected_no_discount = dyna("self.gamma * ", "")
"""your target leaves out gamma."""

outcomes_equally_likely = dyna(COUNT, "seen[outcome] = 1")
"""you treat the outcomes that a pair has had as equally likely. Weigh each by its count."""

stale_probabilities = dyna(TOTAL, "", COUNT, SHARES, "counts.items", "vars(counts).items")
"""you refresh only the latest outcome's probability, so that they no longer sum to 1. A new
observation changes them all: keep counts, and divide when you use them."""

counts_not_normalised = dyna(TOTAL, "")
"""you weigh the outcomes by their counts, but do not divide by the pair's total."""

counts_only_last_outcome = dyna(COUNT, f"seen.clear()\n{COUNT}")
"""your model holds only a pair's last outcome. It should count them all."""

counts_by_next_state = dyna(COUNT, MERGED)
"""you count next states, and keep one reward and flag for each. Outcomes that differ only in their
reward or flag are different outcomes."""

expected_update_uses_alpha = dyna(
    "= sum", "+= self.alpha * (sum", TOTAL, f"{TOTAL} - self.Q[pair])"
)
"""your expected updates move by `alpha`. With no noise to average out, their step is 1."""

expected_update_samples = dyna(
    "self.counts[pair]", "Counter([self.rng.choice([*self.counts[pair].elements()])])"
)
"""your planning draws one outcome. An expected update weighs all of them."""

expected_update_in_place = dyna("counts = self", "self.Q[pair] = 0\ncounts = self")
"""you clear the entry of Q before adding up its new value, which spoils a pair that leads back to
its own state. Add up in a variable, and then assign."""

expected_no_direct_update = dyna("self.alpha", "0")
"""you plan, but make no direct update from the real step first."""

direct_update_overwrites = dyna("+= self.alpha", "= self.alpha")
"""your direct update sets the entry of Q to `alpha` times the error. Add that to the old value."""

direct_update_ignores_alpha = dyna("self.alpha", "1")
"""your direct update jumps all the way to its target. It is one sample, so it uses `alpha`."""

expected_draws_state_first = dyna(DRAWS, STATE_FIRST)
"""you draw a state and then one of its actions, as the book's pseudocode does. That favours states
with few tried actions. This lab draws uniformly from the pairs."""

expected_draws_by_visits = dyna("real not in self.counts", "True")
"""you draw from a list that holds a pair once for each visit. List each pair once."""

expected_draws_without_replacement = dyna(DRAWS, DISTINCT)
"""your planning steps never repeat a pair. Draw each one independently, with replacement."""

expected_draws_unseen = dyna(DRAWS, UNSEEN)
"""you draw from all states or pairs, and waste the steps that hit one never seen. Draw only from
the pairs in the model."""

expected_draws_once = dyna(DRAWS, ONCE)
"""you draw one pair and use it for all the planning steps. Draw anew for each."""

expected_plans_once = [dyna("k=n", "k=min(1, n)"), dyna("k=n", "k=1")]
"""you make one planning update for each real step. Make `planning_steps` of them."""

expected_counts_one_kind = [dyna("1 + n", "1"), dyna("1 + n", "n")]
"""`updates` misses some of your updates. It counts the direct one and each expected one."""
