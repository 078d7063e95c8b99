"""Mistakes in the update rules."""

from rlgrade.authoring.mistakes import Mistake, ways

BEST = "max(self.Q[next_state].tolist())"
NEXT = "self.Q.item(next_state, next_action)"
CHANGE = "        self.Q += self.alpha * error * self.traces\n"
END = "if terminated or truncated:"
DECAY = "self.traces *= self.gamma * self.lam"
REPLACE = "self.traces[state, action] = 1.0"
ADD = "self.traces[state, action] += 1.0"
KIND = "        if self.replacing:\n"
NEW = "self.traces = np.zeros_like(self.Q)"


def td_mistakes(question: str, name: str, value: str, estimate: str, rate: str) -> list[Mistake]:
    """What can go wrong in any of the three. `name` is the variable for the next state's value."""
    future, target = f"{name} = 0.0 if terminated else", f"reward + self.gamma * {name}"
    found = [
        *ways(
            "terminal_bootstrap",
            question,
            "your update bootstraps from a terminal state. After termination there is no future, "
            "whatever the table holds.",
            {future: f"{name} ="},
            {future: f"{name} = 0.0 if terminated and not truncated else"},
        ),
        *ways(
            "truncation_as_termination",
            question,
            "your update stops bootstrapping when `truncated` is set. The clock ran out, but the "
            "next state still has a future.",
            {future: f"{name} = 0.0 if terminated or truncated else"},
        ),
        *ways(
            "last_step_skipped",
            question,
            "an episode's last step is not learned from, though it carries the goal's reward.",
            {future: f"if terminated:\n            return\n        {future}"},
        ),
        *ways(
            "no_bootstrap",
            question,
            "your target is the reward alone, even when the episode goes on.",
            {target: "reward"},
        ),
        *ways(
            "table_never_changes",
            question,
            "`update` leaves `self.Q` as it was. Does the new value go into a local variable?",
            {rate: f"{rate}0 * "},
        ),
        *ways(
            "no_discount", question, "the target leaves out gamma.", {target: f"reward + {name}"}
        ),
        *ways(
            "reward_discounted",
            question,
            "gamma multiplies the reward too. It discounts only the next state's value.",
            {target: f"self.gamma * (reward + {name})"},
        ),
        *ways(
            "estimate_not_subtracted",
            question,
            "the update adds a share of the target, not of the gap between target and estimate.",
            {f"{target} - {estimate}": target},
        ),
        *ways(
            "step_size_twice",
            question,
            "the step size is applied twice.",
            {rate: rate.replace("self.alpha", "self.alpha**2")},
        ),
        *ways(
            "no_step_size",
            question,
            "the step size is left out, so the estimate jumps all the way to its target.",
            {rate: rate.replace("self.alpha * ", "")},
        ),
    ]
    if value == NEXT:
        found += ways(
            "sarsa_takes_max",
            question,
            "your target uses the best next action, as Q-learning does, or chooses one anew. "
            "SARSA's uses `next_action`, the one that will be taken.",
            {f"{future} {NEXT}": f"{future} {BEST}"},
        )
        found += ways(
            "sarsa_reads_old_action",
            question,
            "your target reads the next state at `action`, not at `next_action`.",
            {f"{future} {NEXT}": f"{future} self.Q[next_state, action]"},
        )
    return found


MISTAKES = [
    *td_mistakes("q_learning", "best", BEST, "old", "old + self.alpha * "),
    *ways(
        "q_reads_one_action",
        "q_learning",
        "your target reads one action of the next state. Q-learning takes the best of them all.",
        {BEST: NEXT},
        {BEST: "self.Q[next_state, action]"},
    ),
    *ways(
        "argmax_as_value",
        "q_learning",
        "your target uses the best action's index, and not its value.",
        {BEST: "self.Q[next_state].argmax()"},
    ),
    *ways(
        "max_starts_at_zero",
        "q_learning",
        "your maximum is never below 0, which is wrong where all actions have negative values.",
        {BEST: "max(0.0, *self.Q[next_state])"},
    ),
    *ways(
        "max_of_current_state",
        "q_learning",
        "your target takes the maximum in `state`, not in `next_state`.",
        {BEST: "self.Q[state].max()"},
    ),
    *td_mistakes("sarsa", "taken", NEXT, "now", "now + self.alpha * "),
    *td_mistakes("sarsa_lambda", "ahead", NEXT, "self.Q.item(state, action)", "+= self.alpha * "),
    *ways(
        "traces_survive_episode",
        "sarsa_lambda",
        "traces survive into the next episode, whose rewards then go to the last one's actions.",
        {END: "if False:"},
        {"self.traces.fill(0.0)": "pass"},
    ),
    *ways(
        "traces_survive_truncation",
        "sarsa_lambda",
        "traces are cleared on termination only. A truncated episode is over too.",
        {END: "if terminated:"},
    ),
    *ways(
        "traces_cleared_too_early",
        "sarsa_lambda",
        "traces are cleared before the episode's last update, so its reward does not reach the "
        "earlier pairs. Update first.",
        *(
            {place: f"        if {when}:\n            self.traces.fill(0.0)\n{place}"}
            for place in (KIND, CHANGE)
            for when in ("terminated or truncated", "terminated")
        ),
    ),
    *ways(
        "traces_cut_when_exploring",
        "sarsa_lambda",
        "traces are cleared when the next action is not greedy, as in Watkins's Q(lambda). SARSA "
        "learns about the policy that it follows, so they last until the episode ends.",
        *(
            {END: END.replace(":", f" or {exploring}:")}
            for exploring in (f"ahead < {BEST}", "next_action != self.Q[next_state].argmax()")
        ),
    ),
    *ways(
        "decay_without_gamma",
        "sarsa_lambda",
        "your traces shrink by lambda alone. They shrink by gamma times lambda.",
        {DECAY: "self.traces *= self.lam"},
    ),
    *ways(
        "decay_without_lambda",
        "sarsa_lambda",
        "your traces shrink by gamma alone, so lambda has no effect.",
        {DECAY: "self.traces *= self.gamma"},
    ),
    *ways(
        "decay_by_sum",
        "sarsa_lambda",
        "your traces are multiplied by the sum of gamma and lambda, not by their product.",
        {DECAY: "self.traces *= self.gamma + self.lam"},
    ),
    *ways("no_decay", "sarsa_lambda", "your traces never shrink.", {DECAY: "pass"}),
    *ways(
        "traces_dropped_early",
        "sarsa_lambda",
        "small traces are dropped while they still count. You may drop only those below 1e-8.",
        {DECAY: f"{DECAY}\n            self.traces[self.traces < 1e-3] = 0.0"},
        {DECAY: f"{DECAY}\n            self.traces[self.traces < 1e-2] = 0.0"},
    ),
    *ways(
        "zero_error_skipped",
        "sarsa_lambda",
        "a step whose TD error is 0 is skipped. It leaves the table alone, but its trace is still "
        "raised, and all traces still shrink.",
        {KIND: f"        if error == 0:\n            return\n{KIND}"},
    ),
    *ways(
        "decay_before_use",
        "sarsa_lambda",
        "the new trace shrinks before it is first used. It counts in full at its own step.",
        {DECAY: "pass", CHANGE: f"        {DECAY}\n{CHANGE}"},
    ),
    *ways(
        "trace_raised_late",
        "sarsa_lambda",
        "this pair's trace is raised after the update, so the pair misses its own error.",
        {CHANGE: "", KIND: CHANGE + KIND},
    ),
    *ways(
        "only_current_pair_updated",
        "sarsa_lambda",
        "only the current pair is updated. Every pair with a trace shares in the error.",
        {
            CHANGE: "        pair = state, action\n"
            "        self.Q[pair] += self.alpha * error * self.traces[pair]\n"
        },
        {DECAY: "self.traces *= 0"},
    ),
    *ways(
        "error_for_each_pair",
        "sarsa_lambda",
        "each pair moves toward the target by its own gap. There is one TD error, the current "
        "pair's, and all share it.",
        {CHANGE: CHANGE.replace("error", "(reward + self.gamma * ahead - self.Q)")},
    ),
    *ways(
        "traces_by_state",
        "sarsa_lambda",
        "a visit raises the trace of all of the state's actions. Each pair has its own.",
        {REPLACE: "self.traces[state] = 1.0", ADD: "self.traces[state] += 1.0"},
    ),
    *ways(
        "always_accumulating",
        "sarsa_lambda",
        "your traces accumulate even when `replacing` is set.",
        {REPLACE: ADD},
    ),
    *ways(
        "always_replacing",
        "sarsa_lambda",
        "a revisit sets the trace to 1 even when `replacing` is not set.",
        {ADD: REPLACE},
    ),
    *ways(
        "kinds_swapped",
        "sarsa_lambda",
        "the two kinds of trace are swapped.",
        {KIND: "        if not self.replacing:\n"},
    ),
    *ways(
        "other_actions_cleared",
        "sarsa_lambda",
        "a replacing trace clears the state's other actions. Some texts do so, but in this lab "
        "they keep their traces.",
        {REPLACE: f"self.traces[state] = 0.0\n            {REPLACE}"},
    ),
    *ways(
        "traces_shared",
        "sarsa_lambda",
        "all of your agents share one set of traces. Make them in `__init__`, on `self`.",
        {NEW: "type(self).traces = np.zeros_like(self.Q)"},
    ),
]
