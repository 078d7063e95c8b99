"""Mistakes in the update rules."""

from functools import partial

from rlgrade.authoring.mistakes import Mistake

from .forms import forms

traces = partial(forms, "sarsa_lambda")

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
    mistake = partial(forms, question)
    future, target = f"{name} = 0.0 if terminated else", f"reward + self.gamma * {name}"
    found = [
        *mistake(
            "terminal_bootstrap",
            "your update bootstraps from a terminal state. After termination there is no future, "
            "whatever the table holds.",
            {future: f"{name} ="},
            {future: f"{name} = 0.0 if terminated and not truncated else"},
        ),
        *mistake(
            "truncation_as_termination",
            "your update stops bootstrapping when `truncated` is set. The clock ran out, but the "
            "next state still has a future.",
            {future: f"{name} = 0.0 if terminated or truncated else"},
        ),
        *mistake(
            "last_step_skipped",
            "an episode's last step is not learned from, though it carries the goal's reward.",
            {future: f"if terminated:\n            return\n        {future}"},
        ),
        *mistake(
            "no_bootstrap",
            "your target is the reward alone, even when the episode goes on.",
            {target: "reward"},
        ),
        *mistake(
            "table_never_changes",
            "`update` leaves `self.Q` as it was. Does the new value go into a local variable?",
            {rate: f"{rate}0 * "},
        ),
        *mistake("no_discount", "the target leaves out gamma.", {target: f"reward + {name}"}),
        *mistake(
            "reward_discounted",
            "gamma multiplies the reward too. It discounts only the next state's value.",
            {target: f"self.gamma * (reward + {name})"},
        ),
        *mistake(
            "estimate_not_subtracted",
            "the update adds a share of the target, not of the gap between target and estimate.",
            {f"{target} - {estimate}": target},
        ),
        *mistake(
            "step_size_twice",
            "the step size is applied twice.",
            {rate: rate.replace("self.alpha", "self.alpha**2")},
        ),
        *mistake(
            "no_step_size",
            "the step size is left out, so the estimate jumps all the way to its target.",
            {rate: rate.replace("self.alpha * ", "")},
        ),
    ]
    if value == NEXT:
        found += mistake(
            "sarsa_takes_max",
            "your target uses the best next action, as Q-learning does. SARSA's uses the action "
            "that will be taken.",
            {f"{future} {NEXT}": f"{future} {BEST}"},
        )
        found += mistake(
            "sarsa_reads_old_action",
            "your target reads the next state at `action`, not at `next_action`.",
            {f"{future} {NEXT}": f"{future} self.Q[next_state, action]"},
        )
    return found


MISTAKES = [
    *td_mistakes("q_learning", "best", BEST, "old", "old + self.alpha * "),
    *forms(
        "q_learning",
        "q_reads_one_action",
        "your target reads one action of the next state. Q-learning takes the best of them all.",
        {BEST: NEXT},
        {BEST: "self.Q[next_state, action]"},
    ),
    *forms(
        "q_learning",
        "argmax_as_value",
        "your target uses the best action's index, and not its value.",
        {BEST: "self.Q[next_state].argmax()"},
    ),
    *forms(
        "q_learning",
        "max_starts_at_zero",
        "your maximum is never below 0, which is wrong where all actions have negative values.",
        {BEST: "max(0.0, *self.Q[next_state])"},
    ),
    *forms(
        "q_learning",
        "max_of_current_state",
        "your target takes the maximum in `state`, not in `next_state`.",
        {BEST: "self.Q[state].max()"},
    ),
    *td_mistakes("sarsa", "taken", NEXT, "now", "now + self.alpha * "),
    *td_mistakes("sarsa_lambda", "ahead", NEXT, "self.Q.item(state, action)", "+= self.alpha * "),
    *traces(
        "traces_survive_episode",
        "traces survive into the next episode, whose rewards then go to the last one's actions.",
        {END: "if False:"},
        {"self.traces.fill(0.0)": "pass"},
    ),
    *traces(
        "traces_survive_truncation",
        "traces are cleared on termination only. A truncated episode is over too.",
        {END: "if terminated:"},
    ),
    *traces(
        "traces_cleared_too_early",
        "traces are cleared before the episode's last update, so its reward does not reach the "
        "earlier pairs. Update first.",
        *(
            {place: f"        if {when}:\n            self.traces.fill(0.0)\n{place}"}
            for place in (KIND, CHANGE)
            for when in ("terminated or truncated", "terminated")
        ),
    ),
    *traces(
        "decay_without_gamma",
        "your traces shrink by lambda alone. They shrink by gamma times lambda.",
        {DECAY: "self.traces *= self.lam"},
    ),
    *traces(
        "decay_without_lambda",
        "your traces shrink by gamma alone, so lambda has no effect.",
        {DECAY: "self.traces *= self.gamma"},
    ),
    *traces(
        "decay_by_sum",
        "your traces are multiplied by the sum of gamma and lambda, not by their product.",
        {DECAY: "self.traces *= self.gamma + self.lam"},
    ),
    *traces("no_decay", "your traces never shrink.", {DECAY: "pass"}),
    *traces(
        "decay_before_use",
        "the new trace shrinks before it is first used. It counts in full at its own step.",
        {DECAY: "pass", CHANGE: f"        {DECAY}\n{CHANGE}"},
    ),
    *traces(
        "trace_raised_late",
        "this pair's trace is raised after the update, so the pair misses its own error.",
        {CHANGE: "", KIND: CHANGE + KIND},
    ),
    *traces(
        "only_current_pair_updated",
        "only the current pair is updated. Every pair with a trace shares in the error.",
        {
            CHANGE: "        pair = state, action\n"
            "        self.Q[pair] += self.alpha * error * self.traces[pair]\n"
        },
        {DECAY: "self.traces *= 0"},
    ),
    *traces(
        "error_for_each_pair",
        "each pair moves toward the target by its own gap. There is one TD error, the current "
        "pair's, and all share it.",
        {CHANGE: CHANGE.replace("error", "(reward + self.gamma * ahead - self.Q)")},
    ),
    *traces(
        "traces_by_state",
        "a visit raises the trace of all of the state's actions. Each pair has its own.",
        {REPLACE: "self.traces[state] = 1.0", ADD: "self.traces[state] += 1.0"},
    ),
    *traces(
        "always_accumulating",
        "your traces accumulate even when `replacing` is set.",
        {REPLACE: ADD},
    ),
    *traces(
        "always_replacing",
        "a revisit sets the trace to 1 even when `replacing` is not set.",
        {ADD: REPLACE},
    ),
    *traces(
        "kinds_swapped",
        "the two kinds of trace are swapped.",
        {KIND: "        if not self.replacing:\n"},
    ),
    *traces(
        "other_actions_cleared",
        "a replacing trace clears the state's other actions. Some texts do so, but in this lab "
        "they keep their traces.",
        {REPLACE: f"self.traces[state] = 0.0\n            {REPLACE}"},
    ),
    *traces(
        "traces_shared",
        "all of your agents share one set of traces. Make them in `__init__`, on `self`.",
        {NEW: "type(self).traces = np.zeros_like(self.Q)"},
    ),
]
