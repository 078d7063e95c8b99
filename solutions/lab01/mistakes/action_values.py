from rlgrade.authoring.mistakes import Block

backup = Block("action_values", "return R + gamma * T @ V")

future_not_discounted = backup("gamma * T", "T")
"""gamma is left out. The next state's value comes a step later, so it is discounted."""

reward_discounted = backup("return gamma * (R + T @ V)")
"""gamma multiplies the reward as well. Only what comes after the reward is discounted."""

reward_left_out = backup("R + ", "")
"""the reward is left out. An action is worth its reward as well as what follows."""

reward_weighted_again = backup("R + ", "R * T.sum(axis=2) + ")
"""you weight R by the chances in T, so the reward is lost when the episode ends. R is already an
average over all outcomes: add it once, outside the sum."""

reward_added_for_each_state = backup("R + ", "R * len(V) + ")
"""the reward is added once for every next state. Add it once, outside the sum."""

own_value_used = backup("T @ V", "T.sum(axis=2) * V[:, None]")
"""you use the value of the state that you leave. Use that of each next state."""

whole_number_values = backup("return (R + gamma * T @ V).astype(R.dtype)")
"""your Q takes its type from R, so fractions are cut off when R holds integers. `zeros_like` and
`copy` do that. Make an array of floats."""

rewards_written_over = backup("R[:] = R + gamma * T @ V\nreturn R")
"""you write into R. `Q = R` makes no copy, so a change to Q changes the caller's R."""
