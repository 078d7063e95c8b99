from rlgrade.authoring.mistakes import Block

update = Block(
    "LinearAgent.update",
    """
    target, x, w = reward, self.encoder.x(state, action), self.encoder.w
    if not terminated:
        target += self.gamma * self.next_value(next_state, next_action, next_info)
    delta = target - x @ w
    w += self.alpha * delta * x
    """,
)
GOES_ON, STEP = "not terminated", "delta * x"
NEXT_X = "self.encoder.x(next_state, next_action or 0)"
SIZES = ["getattr(self.encoder, 'tilings', 1)", "np.count_nonzero(x)", "(x.sum() or 1)", "(x @ x)"]
OWN_ERRORS = ["(target - w) * x", "(target - w * x) * x", "(target - w) * (x != 0)"]

bootstraps_from_terminal = update(GOES_ON, "next_action is not None")
"""your target includes the next state's value even when `terminated` is set. Nothing follows a
terminal state, though its features may well give it a value."""

truncation_as_termination = update(GOES_ON, "not (terminated or truncated)")
"""your update stops bootstrapping when `truncated` is set. The clock ran out, but the next state
still has a future. See "Terminated and truncated" in the handout."""

truncation_overrides_termination = update(
    GOES_ON, "truncated and next_action is not None or not terminated"
)
"""you bootstrap when both flags are set. A task that ends just as the clock runs out has still
ended."""

flags_confused = update(GOES_ON, "not truncated and next_action is not None")
"""you test `truncated` where `terminated` is meant. Only termination ends the future."""

terminal_step_skipped = update(STEP, f"{STEP} * (not terminated)")
"""nothing is learned from a terminal step. It has a target too: the reward."""

gamma_left_out = update("self.gamma * ", "")
"""the next state's value is not discounted. Multiply it by gamma."""

reward_discounted = update("+= self.gamma * ", "= self.gamma * reward + self.gamma * ")
"""the reward is discounted too. Gamma applies only to the next state's value."""

step_size_twice = update(STEP, f"{STEP} * self.alpha")
"""alpha is applied twice: once in the error, and once more in the step."""

step_size_left_out = update("self.alpha * ", "")
"""the weights move by the whole error. Scale the step by alpha."""

alpha_divided_again = [update(STEP, f"{STEP} / {size}") for size in SIZES]
"""you divide alpha by the number of tilings, or by the size of x. Whoever builds the agent has done
that already: use alpha as it is."""

each_tiling_own_error = [update(STEP, step) for step in OWN_ERRORS]
"""each weight learns from its own error, as if it were a table's entry. There is one error, between
the target and the whole sum Q(s, a), and all the features share it."""

error_recomputed = update(
    "w += self.alpha * delta * x",
    "for i in range(len(w)): w[i] += self.alpha * (target - x @ w) * x[i]",
)
"""you work the error out again after each weight has moved. Compute it once, beforehand."""

gradient_taken_as_binary = [update(STEP, "delta * (x != 0)"), update(STEP, "delta * (x == 1)")]
"""every active weight takes the same step. Each should move in proportion to its feature, which
need not be 1."""

gradient_left_out = update(STEP, "delta")
"""all the weights move, even those whose feature is 0. The gradient of x·w is x."""

gradient_of_next_pair = update(STEP, f"delta * {NEXT_X}")
"""you move the weights along the next pair's features. It is Q(state, action) that learns."""

full_gradient = update(STEP, f"delta * (x - (not terminated) * self.gamma * {NEXT_X})")
"""you take the gradient of the target too. A semi-gradient method treats it as a constant."""

wrong_sign = update("w +=", "w -=")
"""the estimate moves away from its target. Check the sign of the error, and of the step."""

estimate_not_subtracted = update(" - x @ w", "")
"""you step by the target itself. The error is the target less the current estimate."""

error_adds_estimate = update("- x @ w", "+ x @ w")
"""the error adds the estimate to the target. It is the target minus the estimate."""

weights_unchanged = update("w +=", "w = w +")
"""`encoder.w` did not change. If you made a new array, store it there."""

next_info_dropped = update(", next_info", "")
"""`next_value` does not get `next_info`, so Q-learning would count on illegal actions."""
