"""Mistakes in the TD update, and in what each method takes the next state to be worth."""

from rlgrade.authoring.mistakes import ways

BOOTSTRAP = "target += self.gamma * self.next_value(next_state, next_action)"
MOVE = "estimate + self.step_size(state, action) * (target - estimate)"
SARSA = "return self.Q.item(next_state, next_action)"
EXPECTED = "return (1 - self.epsilon) * max(row) + self.epsilon * sum(row) / len(row)"
BEST = "return max(self.Q[next_state].tolist())"
CURRENT_WEIGHTS = """class ExpectedSarsa(Agent):
    def update(self, state, action, reward, next_state, next_action, terminated, truncated):
        row = self.Q[next_state]
        future = (1 - self.epsilon) * row[self.Q[state].argmax()] + self.epsilon * row.mean()
        error = reward + (not terminated) * self.gamma * future - self.Q[state, action]
        self.Q[state, action] += self.alpha * error
"""


def bootstraps_if(condition: str, before: str = "") -> dict[str, str]:
    return {
        "if not terminated:\n            target": f"{before}if {condition}:\n            target"
    }


def discounted_twice(question: str, line: str) -> list:
    return ways(
        f"{question}_discounts_twice",
        question,
        "`next_value` multiplies by gamma, which `update` does already. Return the undiscounted "
        "value.",
        {line: f"return self.gamma * ({line.removeprefix('return ')})"},
    )


MISTAKES = [
    *ways(
        "bootstraps_from_terminal",
        "td_update",
        "your update adds the next value even when `terminated` is set. Nothing follows the end of "
        'an episode, whatever the table holds for that state. See "Terminated and truncated" in '
        "the handout.",
        bootstraps_if("next_action is not None"),
    ),
    *ways(
        "truncation_as_termination",
        "td_update",
        "your update stops bootstrapping when `truncated` is set. The clock ran out, but the next "
        'state still has a future. See "Terminated and truncated" in the handout.',
        bootstraps_if("not (terminated or truncated)"),
    ),
    *ways(
        "truncation_overrides_termination",
        "td_update",
        "your update bootstraps when both flags are set. A task that ends on the last allowed step "
        "has still ended: `terminated` alone decides.",
        bootstraps_if("not terminated or truncated and next_action is not None"),
    ),
    *ways(
        "wrong_flag",
        "td_update",
        "your update stops bootstrapping on `truncated`, and goes on after `terminated`. It should "
        'be the other way round. See "Terminated and truncated" in the handout.',
        bootstraps_if("not truncated and next_action is not None"),
    ),
    *ways(
        "terminated_reversed",
        "td_update",
        "you add the next value only when `terminated` is set. That is the one time not to.",
        bootstraps_if("terminated and next_action is not None"),
    ),
    *ways(
        "never_bootstraps",
        "td_update",
        "your target is always the reward alone. Unless the step has terminated, add the "
        "discounted next value.",
        bootstraps_if("False"),
    ),
    *ways(
        "estimate_never_stored",
        "td_update",
        "`update` leaves the table as it was. A number read from an array is a copy: write the new "
        "estimate back into `self.Q`.",
        {MOVE: "estimate"},
    ),
    *ways(
        "step_size_left_out",
        "td_update",
        "the estimate jumps all the way to the target. Move only a share of the way.",
        {MOVE: "target"},
    ),
    *ways(
        "last_step_not_learned",
        "td_update",
        "your update does nothing on the step that ends an episode. That step is often the only "
        "one with a reward.",
        *(
            bootstraps_if("not terminated", before=f"if {flag}:\n            return\n        ")
            for flag in ("terminated", "truncated", "terminated or truncated")
        ),
    ),
    *ways(
        "terminal_overwrites",
        "td_update",
        "on termination you set the estimate to the reward. The reward is only the target: still "
        "move a step of the usual size toward it.",
        {MOVE: f"reward if terminated else {MOVE}"},
    ),
    *ways(
        "gamma_left_out",
        "td_update",
        "the next value is not discounted. Multiply it by gamma.",
        {BOOTSTRAP: BOOTSTRAP.replace("self.gamma * ", "")},
    ),
    *ways(
        "td_reward_discounted",
        "td_update",
        "gamma multiplies the reward as well. Only what comes after the reward is discounted.",
        {BOOTSTRAP: "target = self.gamma * (reward + self.next_value(next_state, next_action))"},
    ),
    *ways(
        "estimate_discounted",
        "td_update",
        "gamma multiplies the old estimate as well as the next value. Look at your brackets.",
        {BOOTSTRAP: BOOTSTRAP + " + (1 - self.gamma) * self.Q[state, action]"},
    ),
    *ways(
        "step_size_twice",
        "td_update",
        "the step size is applied twice, so each step has the size alpha squared.",
        {MOVE: MOVE.replace("action) *", "action) ** 2 *")},
        {MOVE: "estimate + (rate := self.step_size(state, action)) * (rate * target - estimate)"},
    ),
    *ways(
        "estimate_not_subtracted",
        "td_update",
        "you add a share of the target, and not of the error. Without subtracting the old "
        "estimate, the values grow for ever.",
        {"(target - estimate)": "target"},
    ),
    *ways(
        "estimate_replaced",
        "td_update",
        "the step replaces the old estimate, when it should be added to it. Look for `=` in place "
        "of `+=`.",
        {MOVE: MOVE.removeprefix("estimate + ")},
    ),
    *ways(
        "error_reversed",
        "td_update",
        "the estimate moves away from the target. The error is the target minus the estimate.",
        {"(target - estimate)": "(estimate - target)"},
    ),
    *ways(
        "next_value_not_used",
        "td_update",
        "`update` reads the next state's value from the table itself. It should ask "
        "`self.next_value`, which is where the three methods differ.",
        {BOOTSTRAP: "target += self.gamma * self.Q[next_state].max()"},
        {BOOTSTRAP: "target += self.gamma * self.Q[next_state, next_action]"},
    ),
    *ways(
        "action_zero_ends_update",
        "td_update",
        "your update takes next_action=0 for no action, as `if next_action:` does. Action 0 is an "
        "action like any other: let `terminated` decide.",
        bootstraps_if("next_action and not terminated"),
    ),
    *ways(
        "step_size_not_used",
        "td_update",
        "`update` uses `self.alpha` directly. It should call `self.step_size`, which also handles "
        "an alpha that is a function.",
        {"self.step_size(state, action) *": "self.alpha *"},
    ),
    *ways(
        "counted_twice",
        "td_update",
        "one update calls `step_size` twice, so the pair is counted twice and the step size "
        "shrinks too fast. Call it once, and keep the result.",
        {MOVE: f"{MOVE}\n        self.step_size(state, action)"},
        {MOVE: f"0 * self.step_size(state, action) + {MOVE}"},
        {
            MOVE: "(1 - self.step_size(state, action)) * estimate"
            " + self.step_size(state, action) * target"
        },
    ),
    *ways(
        "sarsa_takes_max",
        "sarsa",
        "you take the best action's value, which is Q-learning. SARSA uses the action that the "
        "agent will really take, even when that is an exploring one.",
        {SARSA: "return self.Q[next_state].max()"},
    ),
    *ways(
        "sarsa_draws_again",
        "sarsa",
        "`next_value` draws an action of its own. Use the `next_action` that it is given, which is "
        "the one that will be executed.",
        {SARSA: "return self.Q[next_state, self.act(next_state)]"},
    ),
    *discounted_twice("sarsa", SARSA),
    *ways(
        "expected_gives_each_epsilon",
        "expected_sarsa",
        "each action gets the whole of epsilon, so your weights add up to more than 1. "
        "The actions have to share it.",
        {EXPECTED: EXPECTED.removesuffix(" / len(row)")},
        {EXPECTED: "return (1 - 2 * self.epsilon) * max(row) + self.epsilon * sum(row)"},
    ),
    *ways(
        "expected_weights_current_state",
        "expected_sarsa",
        "the next state's values are weighted by the policy in the current state. The weights are "
        "the chances of the actions in the next state.",
        {"class ExpectedSarsa(Agent):\n": CURRENT_WEIGHTS},
        {EXPECTED: EXPECTED.replace("max(row)", "row[self.Q[0].argmax()]")},
    ),
    *ways(
        "expected_ties_each_get_everything",
        "expected_sarsa",
        "when actions tie for the best value, each gets the whole of 1 - epsilon, so your weights "
        "add up to more than 1. The tied actions have to share it.",
        {EXPECTED: EXPECTED.replace("max(row)", "max(row) * row.count(max(row))")},
    ),
    *ways(
        "expected_skips_greedy",
        "expected_sarsa",
        "the best action gets none of epsilon. Exploration is uniform over all actions, so it gets "
        "its share on top of 1 - epsilon.",
        {"sum(row) / len(row)": "(sum(row) - max(row)) / (len(row) - 1)"},
        {"sum(row) / len(row)": "(sum(row) - max(row)) / len(row)"},
    ),
    *ways(
        "expected_is_plain_mean",
        "expected_sarsa",
        "you weight all actions equally. Weight each by its epsilon-greedy probability.",
        {EXPECTED: "return sum(row) / len(row)"},
    ),
    *ways(
        "expected_takes_max",
        "expected_sarsa",
        "you take the best action's value, which is Q-learning. Exploring actions count too.",
        {EXPECTED: "return max(row)"},
    ),
    *ways(
        "expected_trusts_next_action",
        "expected_sarsa",
        "you treat `next_action` as the greedy action. It may be an exploring one, and Expected "
        "SARSA has no use for it.",
        {EXPECTED: EXPECTED.replace("max(row)", "row[next_action]")},
        {EXPECTED: "return row[next_action]"},
    ),
    *ways(
        "expected_epsilon_read_once",
        "expected_sarsa",
        "`next_value` goes on using the epsilon that the agent began with. Read `self.epsilon` at "
        "each call.",
        {EXPECTED: EXPECTED.replace("self.epsilon", 'vars(self).setdefault("e", self.epsilon)')},
    ),
    *discounted_twice("expected_sarsa", EXPECTED),
    *ways(
        "q_learning_reads_one_action",
        "q_learning",
        "you read the value of one particular action. Q-learning takes the best of the next "
        "state's values, whichever action is taken there.",
        {BEST: "return self.Q[next_state, next_action]"},
        {BEST: "return self.Q[next_state, 0]"},
    ),
    *ways(
        "argmax_as_value",
        "q_learning",
        "you return the best action's index, as `argmax` does. The target needs its value.",
        {BEST: "return self.Q[next_state].argmax()"},
    ),
    *ways(
        "q_learning_max_from_zero",
        "q_learning",
        "your maximum never goes below 0. Where all rewards are negative, as on the cliff, so are "
        "all values.",
        {BEST: "return max(0, *self.Q[next_state])"},
    ),
    *ways(
        "q_learning_max_of_table",
        "q_learning",
        "your maximum runs over other states too. Take it over the next state's row alone.",
        {BEST: "return self.Q.max()"},
        {BEST: "return self.Q[:, next_action].max()"},
    ),
    *discounted_twice("q_learning", BEST),
]
