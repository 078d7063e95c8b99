"""What can go wrong in the TD error of an agent in Labs 3, 5 and 6. Each is {old: new}."""

BEST, NEXT = "self.Q[next_state].max()", "self.Q[next_state, next_action]"
ERROR = """
    estimate = self.Q[state, action]
    next_value = 0.0 if terminated else {}
    delta = reward + self.gamma * next_value - estimate"""
ONE_STEP = ERROR + "\n    self.Q[state, action] += self.alpha * delta"
ENDED = "if terminated else"

terminal_bootstrap = [{ENDED: "if False else"}, {ENDED: "if terminated and not truncated else"}]
"""your update bootstraps from a terminal state. After termination there is no future, whatever the
estimates say."""

truncation_as_termination = {ENDED: "if terminated or truncated else"}
"""your update stops bootstrapping when `truncated` is set. The clock ran out, but the next state
still has a future."""

terminated_reversed = {ENDED: "if not terminated else"}
"""your update bootstraps only when `terminated` is set. It should be the other way round."""

last_step_skipped = {"delta = ": "if terminated: return\ndelta = "}
"""an episode's last step is not learned from, though it carries the goal's reward."""

no_bootstrap = {ENDED: "if True else"}
"""your target is the reward alone, even when the episode goes on."""

table_never_changes = {"self.alpha": "0"}
"""`update` leaves `self.Q` as it was. Does the new value go into a local variable?"""

no_discount = {"self.gamma * next": "next"}
"""the target leaves out gamma."""

reward_discounted = {"reward": "self.gamma * reward"}
"""gamma multiplies the reward too. It discounts only the next state's value."""

estimate_not_subtracted = {" - estimate": ""}
"""the update adds a share of the target, not of the gap between target and estimate."""

error_adds_estimate = {" - estimate": " + estimate"}
"""the TD error adds the old estimate to the target. It is the target minus the estimate."""

error_reversed = {"self.alpha": "-self.alpha"}
"""the TD error has the wrong sign. It is the target minus the estimate."""

step_size_twice = {"self.alpha": "self.alpha**2"}
"""the step size is applied twice."""

no_step_size = {"self.alpha": "1"}
"""the step size is left out, so the whole error is added. Scale it by alpha."""

sarsa_takes_max = {NEXT: BEST}
"""your target uses the best next action, as Q-learning does, or chooses one anew. SARSA's uses
`next_action`, the one that will be taken."""

sarsa_reads_old_action = {NEXT: "self.Q[next_state, action]"}
"""your target reads the next state at `action`, not at `next_action`."""
