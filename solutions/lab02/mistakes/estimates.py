from rlgrade.authoring.mistakes import Block

update = Block(
    "Estimator.update",
    """
    self.N[action] += 1
    n = self.N[action]
    step = 1 / n if self.alpha is None else self.alpha
    self.Q[action] += step * (reward - self.Q[action])
    """,
)
COUNT, ERROR = "self.N[action] += 1", "(reward - self.Q[action])"

average_by_all_pulls = update("n = self.N[action]", "n = self.N.sum()")
"""you divide by the pulls of all arms together. Each arm's average has its own count."""

average_count_too_high = update("1 / n", "1 / (n + 1)")
"""your step is 1/(n + 1), so the starting value counts as a reward. An arm's first reward must
replace its starting value."""

average_counted_late = [update("1 / n", f"1 / {n}") for n in ("max(n - 1, 1)", "(n - 1)")]
"""you divide by the count from before this pull. Count the pull first."""

pull_not_counted = update(COUNT, "", "n = self.N[action]", "n = self.N[action] + 1")
"""`N` never changes, so every reward is treated as the arm's first."""

counted_only_for_averages = update(COUNT, "self.N[action] += self.alpha is None")
"""you count a pull only when `alpha` is None. `N` counts it in both cases."""

alpha_ignored = update(" if self.alpha is None else self.alpha", "")
"""you take the sample average even when `alpha` is given."""

alpha_divided_by_count = update("else self.alpha", "else self.alpha / n")
"""you divide `alpha` by the count. A constant step size stays as it is."""

alpha_on_old_estimate = update("else self.alpha", "else 1 - self.alpha")
"""the old estimate gets the weight `alpha`. That weight belongs to the new reward."""

first_step_is_whole = update("is None", "is None or n == 1")
"""an arm's first reward replaces its estimate even when `alpha` is given. That would erase an
optimistic start."""

old_estimate_not_subtracted = update(ERROR, "reward")
"""you add a share of the reward. Add a share of the error: how far the reward is from the
estimate."""

error_reversed = update(ERROR, "(self.Q[action] - reward)")
"""the error has the wrong sign, so the estimate moves away from the reward."""

estimate_replaced_by_step = update("+= step", "= step")
"""you store the step in place of the estimate. Add it to the estimate."""

every_estimate_moves = update("self.Q[action] +=", "self.Q +=")
"""every arm's estimate changes. Only the arm that was pulled has taught you anything."""
