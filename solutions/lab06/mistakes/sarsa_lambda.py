from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes
from solutions.td_mistakes import BEST, ERROR, NEXT

init = Block("SarsaLambda.__init__", "self.z = np.zeros((n_states, n_actions))")
update = Block(
    "SarsaLambda.update",
    ERROR.format(NEXT)
    + """
    self.z[state, action] = 1 if self.replacing else self.z[state, action] + 1
    self.Q += alpha * delta * self.z
    self.z *= self.gamma * self.lam
    if terminated or truncated:
        self.z[:] = 0
    """,
)
SHARED = {update: td_mistakes}
RAISE, MOVE = "self.z[state, action] = ", "self.Q += alpha * delta * self.z"
MOVE_ONE = "self.Q[state, action] += alpha * delta * self.z[state, action]"
EXPLORES = f"next_value < {BEST}", "next_action != self.Q[next_state].argmax()"
END, RATE = "terminated or truncated:", "self.gamma * self.lam"

traces_survive_episode = update(END, "False:")
"""traces survive into the next episode, whose rewards then go to the last one's actions."""

traces_survive_truncation = update(END, "terminated:")
"""traces are cleared on termination only. A truncated episode is over too."""

cleared_only_on_both_flags = update(END, "terminated and truncated:")
"""traces are cleared only when both flags are set. Either one ends an episode: use `or`."""

traces_cleared_too_early = [
    update(place, f"if {when} self.z[:] = 0\n{place}")
    for place in (RAISE, MOVE)
    for when in (END, "terminated:")
]
"""traces are cleared before the episode's last update, so earlier pairs miss its reward."""

traces_cut_when_exploring = [update(END, f"{test} or {END}") for test in EXPLORES]
"""you clear traces after an exploring action, as Watkins's Q(λ) does. SARSA keeps them."""

decay_without_gamma = update(RATE, "self.lam")
"""your traces shrink by lambda alone. They shrink by gamma times lambda."""

decay_without_lambda = update(RATE, "self.gamma")
"""your traces shrink by gamma alone, so lambda has no effect."""

decay_by_sum = update(RATE, "self.gamma + self.lam")
"""your traces are multiplied by the sum of gamma and lambda, not by their product."""

no_decay = update(RATE, "1")
"""your traces never shrink."""

traces_dropped_early = [update(RATE, f"{RATE} * (self.z > 1e-{n})") for n in (2, 3, 4, 5)]
"""small traces are dropped while they still count. You may drop only those below 1e-8."""

zero_error_skipped = update(RAISE, f"if delta == 0: return\n{RAISE}")
"""a step whose TD error is 0 is skipped. Its trace is still raised, and all traces shrink."""

decay_before_use = update(RATE, "1", MOVE, f"self.z *= {RATE}\n{MOVE}")
"""the new trace shrinks before it is first used. It counts in full at its own step."""

trace_raised_late = update(MOVE, "", RAISE, f"{MOVE}\n{RAISE}")
"""this pair's trace is raised after the update, so the pair misses its own error."""

only_current_pair_updated = [update(MOVE, MOVE_ONE), update(RATE, "0")]
"""only the current pair is updated. Every pair with a trace shares in the error."""

error_for_each_pair = update("- estimate", "- self.Q")
"""each pair gets a TD error of its own. There is just one, the current pair's, for all."""

traces_by_state = update(RAISE, "self.z[state] = ")
"""a visit raises the trace of all of the state's actions. Each pair has its own."""

always_accumulating = update("self.replacing", "False")
"""your traces accumulate even when `replacing` is set."""

always_replacing = update("self.replacing", "True")
"""a revisit sets the trace to 1 even when `replacing` is not set."""

kinds_swapped = update("self.replacing", "not self.replacing")
"""the two kinds of trace are swapped."""

other_actions_cleared = update(RAISE, f"if self.replacing: self.z[state] = 0\n{RAISE}")
"""a replacing trace clears the state's other actions, as in some books. Here they are kept."""

traces_shared = init("self.z", "type(self).z") | update("self.z *=", "self.z[:] *=")
"""all of your agents share one set of traces. Make them in `__init__`, on `self`."""

traces_are_the_table = init("self.z = self.Q") | update()
"""your traces are the very same array as `self.Q`. They need an array of their own, of zeros."""
