"""Edits that fit both `sweep` and `rtdp_trial`."""

ignores_terminated = "r if end else ", ""
"""your backup adds the next state's value even for a terminated outcome. See "Terminated steps" in
the handout."""

outcomes_overwrite = "+=", "="
"""each outcome overwrites the one before. An action's value is the sum over them."""

first_outcome_only = [
    ("outcomes: q", f"{x}: q") for x in ("outcomes[:1]", "[(1, *outcomes[0][1:])]")
]
"""your backup reads only each action's first outcome. Add up all of them, by their
probabilities."""

reward_not_weighted = "p * (r if end else r +", "r + p * (0 if end else"
"""an outcome's reward counts in full. It should be weighted by its probability."""

no_discount = "gamma * ", ""
"""your backup leaves out gamma."""

maximum_from_zero = "V[s] = value", "V[s] = max(0, value)"
"""your running maximum starts at 0, so no value can be negative."""
