from rlgrade.authoring.mistakes import Block

step_size = Block(
    "Agent.step_size",
    """
    self.counts[state][action] += 1
    n = self.counts[state][action]
    return self.alpha(n) if callable(self.alpha) else self.alpha
    """,
)
COUNT, FORGOTTEN = "self.counts[state][action] += 1", ["state", "action", "state = action"]

counted_afterwards = step_size("alpha(n)", "alpha(n - 1)")
"""n is 0 at a pair's first update. It includes the present update, so count first."""

n_starts_at_two = step_size("alpha(n)", "alpha(n + 1)")
"""n is 2 at a pair's first update. Either the counts start at 1, or 1 is added twice."""

count_never_grows = step_size("alpha(n)", "alpha(1)")
"""n is 1 at every call. The new count has to be stored for the next one."""

count_shared_by_pairs = [step_size(COUNT, f"{names} = 0\n{COUNT}") for names in FORGOTTEN]
"""different pairs share one count. Each (state, action) needs its own."""

alpha_not_called = step_size("return self.alpha")
"""`step_size` returns `alpha` even when it is a function. `callable` tells the two kinds apart."""

fixed_alpha_decays = step_size("else self.alpha", "else self.alpha / n")
"""an alpha that is a number is divided by n. It should be used as it is."""
