"""Edits that fit both Dyna-Q and expected Dyna."""

from .dyna_q import DRAWS

STATES = "self.rng.choices(list({s for s, _ in self.pairs}), k=n)"
ANY = "(self.rng.randrange(len(self.Q)), self.rng.randrange(len(self.Q[0])))"

bootstraps_from_terminal = "r if end else ", ""
"""your updates add the next state's value even when `terminated` is set. See "Terminated steps" in
the handout."""

no_discount = "self.gamma * ", ""
"""your target leaves out gamma."""

draws_state_first = (
    DRAWS,
    f"[self.rng.choice([p for p in self.pairs if p[0] == s]) for s in {STATES}]",
)
"""you draw a state and then one of its actions, as the book's pseudocode does. That favours states
with few tried actions. This lab draws uniformly from the pairs."""

draws_by_visits = "real not in", "True or real not in"
"""you draw from a list that holds a pair once for each visit. List each pair once."""

draws_without_replacement = DRAWS, "self.rng.sample(self.pairs, min(len(self.pairs), n))"
"""your planning steps never repeat a pair. Draw each one independently, with replacement."""

draws_unseen = DRAWS, f"[p for p in [{ANY} for _ in range(n)] if p in self.pairs]"
"""you draw from all states or pairs, and waste the steps that hit one never seen. Draw only from
the pairs in the model."""

draws_once = DRAWS, "[self.rng.choice(self.pairs)] * n"
"""you draw one pair and use it for all the planning steps. Draw anew for each."""

plans_once = [("k=n", "k=min(1, n)"), ("k=n", "k=1")]
"""you make one planning update for each real step. Make `planning_steps` of them."""

counts_one_kind = [("1 + n", count) for count in ("1", "n", "0")]
"""`updates` grows too slowly. Each real step adds its direct update and each planning one."""
