from rlgrade.authoring.mistakes import Block

from . import shared

dyna = Block(
    "ExpectedDyna.observe",
    """
    target = lambda r, s2, end: r if end else r + self.gamma * self.best_value(s2)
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
SHARED = {dyna: shared}
COUNT, TOTAL = "seen[outcome] += 1", " / counts.total()"
SAMPLE = "self.rng.choice([*self.counts[pair].elements()])"
SHARES = f"{COUNT}\nvars(seen)[outcome] = seen[outcome] / seen.total()"
MERGED = "seen[outcome] = 1 + sum(seen.pop(old) for old in list(seen) if old[1] == next_state)"

counts_drop_terminal_flag = dyna(COUNT, "seen[reward, next_state, False] += 1")
"""expected updates bootstrap from outcomes that ended the episode. Keep `terminated` in each."""

outcomes_equally_likely = dyna(COUNT, "seen[outcome] = 1")
"""you treat the outcomes that a pair has had as equally likely. Weigh each by its count."""

stale_probabilities = dyna(TOTAL, "", COUNT, SHARES, "counts.items", "vars(counts).items")
"""you refresh only the latest outcome's probability. Keep counts, and divide when you plan."""

counts_not_normalised = dyna(TOTAL, "")
"""you weigh the outcomes by their counts, but do not divide by the pair's total."""

counts_only_last_outcome = dyna(COUNT, f"seen.clear()\n{COUNT}")
"""your model holds only a pair's last outcome. It should count them all."""

counts_by_next_state = dyna(COUNT, MERGED)
"""you count next states alone. Outcomes that differ in reward or flag are different outcomes."""

expected_update_uses_alpha = dyna(
    "= sum", "+= self.alpha * (-self.Q[pair] + sum", TOTAL, f"{TOTAL})"
)
"""your expected updates move by `alpha`. With no noise to average out, their step is 1."""

expected_update_samples = dyna("self.counts[pair]", f"Counter([{SAMPLE}])")
"""your planning draws one outcome. An expected update weighs all of them."""

expected_update_in_place = dyna("counts = self", "self.Q[pair] = 0\ncounts = self")
"""you clear the entry of Q too soon, for a pair that leads to its own state. Sum in a variable."""

direct_update_overwrites = dyna("+= self.alpha", "= self.alpha")
"""your direct update sets the entry of Q to `alpha` times the error. Add that to the old value."""

direct_update_ignores_alpha = dyna("self.alpha", "1")
"""your direct update jumps all the way to its target. It is one sample, so it uses `alpha`."""
