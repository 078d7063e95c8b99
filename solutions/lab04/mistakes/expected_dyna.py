from rlgrade.authoring.mistakes import Block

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
