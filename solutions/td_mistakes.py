"""What can go wrong in the TD error of an agent in Labs 3, 5 and 6. Each is {old: new}."""

BEST, NEXT = "max(self.Q[next_state])", "self.Q[next_state, next_action]"
OLD = "else self.Q[next_state, action]"  # only `update` knows the old action
ERROR = """
    estimate, alpha = self.Q[state, action], self.alpha
    next_value = 0.0 if terminated else {}
    delta = reward + self.gamma * next_value - estimate"""
ONE_STEP = ERROR + "\n    self.Q[state, action] += alpha * delta"
ENDED, MOVE, MAX = "if terminated else", "alpha * delta", " max("
FLAGS = ["terminated", "truncated", "terminated or truncated"]

terminal_bootstrap = {ENDED: "if False else"}
"""your update bootstraps from a terminal state. After termination there is no future, whatever the
estimates say."""

truncation_as_termination = {ENDED: "if terminated or truncated else"}
"""your update stops bootstrapping when `truncated` is set. The clock ran out, but the next state
still has a future."""

truncation_overrides_termination = {ENDED: "if terminated and not truncated else"}
"""you bootstrap when both flags are set. The task has still ended: `terminated` alone decides."""

action_zero_ends_update = {ENDED: "if terminated or not next_action else"}
"""you take next_action=0 for no action, as `if next_action:` does. Let `terminated` decide."""

terminated_reversed = {ENDED: "if not terminated else"}
"""your update bootstraps only when `terminated` is set. It should be the other way round."""

last_step_skipped = [{"delta = ": f"if {flag}: return\ndelta = "} for flag in FLAGS]
"""your update does nothing on an episode's last step, which is often the only one with a reward."""

no_bootstrap = {ENDED: "if True else"}
"""your target is the reward alone, even when the episode goes on."""

estimate_never_stored = {MOVE: "0 * delta"}
"""`update` leaves the estimates as they were. Does the result go only into a local variable?"""

no_discount = {"self.gamma * next": "next"}
"""the target leaves out gamma."""

reward_discounted = {"reward": "self.gamma * reward"}
"""gamma multiplies the reward too. It discounts only the next state's value."""

estimate_not_subtracted = {" - estimate": ""}
"""the update adds a share of the target, not of the gap between target and estimate."""

error_adds_estimate = {" - estimate": " + estimate"}
"""the TD error adds the old estimate to the target. It is the target minus the estimate."""

error_reversed = {MOVE: f"-{MOVE}"}
"""the TD error has the wrong sign. It is the target minus the estimate."""

step_size_twice = [{MOVE: f"alpha * {MOVE}"}, {MOVE: f"alpha * ({MOVE} + (alpha - 1) * estimate)"}]
"""the step size is applied twice."""

no_step_size = {MOVE: "delta"}
"""the step size is left out, so the whole error is added. Scale it by alpha."""

sarsa_takes_max = {NEXT: BEST}
"""your target uses the best next action, as Q-learning does, or chooses one anew. SARSA's uses
`next_action`, the one that will be taken."""

sarsa_reads_old_action = {f"else {NEXT}": OLD}
"""your target reads the next state at `action`, not at `next_action`."""

q_learning_reads_one_action = [{BEST: NEXT}, {BEST: "self.Q[next_state, 0]"}, {f"else {BEST}": OLD}]
"""you read the value of one particular action. Q-learning takes the next state's best value."""

argmax_as_value = {MAX: " np.argmax("}
"""you take the best action's index, as `argmax` does. The target needs its value."""

maximum_starts_at_zero = {MAX: " max(0, *"}
"""your maximum never goes below 0, but all of a state's values may be negative."""

discounts_twice = {"return ": "return self.gamma * "}
"""`next_value` multiplies by gamma, which `update` does already. Return the undiscounted value."""
