from rlgrade.authoring.mistakes import Block

update = Block(
    "Agent.update",
    """
    target, estimate = reward, self.Q[state, action]
    if not terminated:
        target += self.gamma * self.next_value(next_state, next_action)
    alpha = self.step_size(state, action)
    self.Q[state, action] = estimate + alpha * (target - estimate)
    """,
)
MOVE, NEXT = "estimate + alpha * (target - estimate)", "self.next_value(next_state, next_action)"

bootstraps_from_terminal = update("not terminated", "True")
"""your update adds the next value even when `terminated` is set. Nothing follows the end of an
episode, whatever the table holds for that state. See "Terminated and truncated" in the handout."""

truncation_as_termination = update("not terminated", "not (terminated or truncated)")
"""your update stops bootstrapping when `truncated` is set. The clock ran out, but the next state
still has a future. See "Terminated and truncated" in the handout."""

truncation_overrides_termination = update("not terminated", "not terminated or truncated")
"""your update bootstraps when both flags are set. A task that ends on the last allowed step has
still ended: `terminated` alone decides."""

wrong_flag = update("not terminated", "not truncated")
"""your update stops bootstrapping on `truncated`, and goes on after `terminated`. It should be the
other way round. See "Terminated and truncated" in the handout."""

terminated_reversed = update("not terminated", "terminated")
"""you add the next value only when `terminated` is set. That is the one time not to."""

never_bootstraps = update("not terminated", "False")
"""your target is always the reward alone. Unless the step has terminated, add the discounted next
value."""

estimate_never_stored = update(MOVE, "estimate")
"""`update` leaves the table as it was. A number read from an array is a copy: write the new
estimate back into `self.Q`."""

step_size_left_out = update(MOVE, "target")
"""the estimate jumps all the way to the target. Move only a share of the way."""

last_step_not_learned = [
    update(MOVE, f"estimate if {flag} else {MOVE}")
    for flag in ("terminated", "truncated", "terminated or truncated")
]
"""your update does nothing on the step that ends an episode. That step is often the only one with a
reward."""

terminal_overwrites = update(MOVE, f"reward if terminated else {MOVE}")
"""on termination you set the estimate to the reward. The reward is only the target: still move a
step of the usual size toward it."""

gamma_left_out = update("self.gamma * ", "")
"""the next value is not discounted. Multiply it by gamma."""

td_reward_discounted = update("+= self.gamma * ", "= self.gamma * reward + self.gamma * ")
"""gamma multiplies the reward as well. Only what comes after the reward is discounted."""

estimate_discounted = update(NEXT, f"{NEXT} + (1 - self.gamma) * estimate")
"""gamma multiplies the old estimate as well as the next value. Look at your brackets."""

step_size_twice = [update("alpha * (", "alpha**2 * ("), update("(target - ", "(alpha * target - ")]
"""the step size is applied twice, so each step has the size alpha squared."""

estimate_not_subtracted = update("(target - estimate)", "target")
"""you add a share of the target, and not of the error. Without subtracting the old estimate, the
values grow for ever."""

estimate_replaced = update("estimate + alpha", "alpha")
"""the step replaces the old estimate, when it should be added to it. Look for `=` in place of
`+=`."""

error_reversed = update("(target - estimate)", "(estimate - target)")
"""the estimate moves away from the target. The error is the target minus the estimate."""

error_adds_estimate = update("(target - estimate)", "(target + estimate)")
"""the error adds the old estimate to the target. It is the target minus the estimate."""

small_errors_skipped = update(MOVE, f"estimate if np.isclose(target, estimate) else {MOVE}")
"""you skip the update when the target is close to the estimate, as `np.isclose` judges it. Where
values are large, that leaves out real errors: always make the update."""

next_value_not_used = [
    update(NEXT, "self.Q[next_state].max()"),
    update(NEXT, "self.Q[next_state, next_action]"),
]
"""`update` reads the next state's value from the table itself. It should ask `self.next_value`,
which is where the three methods differ."""

action_zero_ends_update = update("not terminated", "next_action and not terminated")
"""your update takes next_action=0 for no action, as `if next_action:` does. Action 0 is an action
like any other: let `terminated` decide."""

step_size_not_used = update("self.step_size(state, action)", "self.alpha")
"""`update` uses `self.alpha` directly. It should call `self.step_size`, which also handles an alpha
that is a function."""

counted_twice = update("alpha * (", "self.step_size(state, action) * (")
"""one update calls `step_size` twice, so the pair is counted twice and the step size shrinks too
fast. Call it once, and keep the result."""
