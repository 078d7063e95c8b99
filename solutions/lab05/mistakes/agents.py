"""Mistakes in exploring, in the update, and in the two targets."""

from rlgrade.authoring.mistakes import ways

COIN = "self.rng.random() < self.epsilon"
LEGAL = "legal, _ = self.encoder.get_Qs(state, info)"
EXPLORE = "self.rng.choice(legal)"
EXPLOIT = "return self.encoder.get_optimal_action(state, info)"
ARGMAX = (
    "legal, q = self.encoder.get_Qs(state, info)\n        first = legal[np.argmax(q)]\n        "
)
GOES_ON = "if not terminated:"
AHEAD = "self.gamma * self.next_value(next_state, next_action, next_info)"
ERROR = "error = target - self.encoder.Q(state, action)"
X = "self.encoder.x(state, action)"
STEP = f"self.encoder.w += self.alpha * error * {X}"
SARSA = "return self.encoder.Q(next_state, next_action)"
ROW = "_, next_values = self.encoder.get_Qs(next_state, next_info)"
BEST = "return max(next_values)"

MISTAKES = [
    *ways(
        "acting_ties_not_random",
        "epsilon_greedy",
        "`act` always gives a tie to the same action, as `argmax` does. Draw among the best.",
        {EXPLOIT: f"{ARGMAX}return first"},
        {EXPLOIT: "return max(zip(*self.encoder.get_Qs(state, info)[::-1]))[1]"},
    ),
    *ways(
        "acting_ties_only_when_all_equal",
        "epsilon_greedy",
        "`act` draws at random only when all the values are equal. A tie among some of them needs "
        "a draw too.",
        {EXPLOIT: f"{ARGMAX}return {EXPLORE} if min(q) == max(q) else first"},
    ),
    *ways(
        "exploring_skips_greedy",
        "epsilon_greedy",
        "exploring leaves out the greedy action. It is uniform over all the legal actions.",
        {
            LEGAL: f"{LEGAL}\n            best = self.encoder.get_optimal_action(state, info)",
            EXPLORE: "self.rng.choice([a for a in legal if a != best] or legal)",
        },
    ),
    *ways(
        "last_action_never_explored",
        "epsilon_greedy",
        "exploring never picks the last action. NumPy's upper bounds are already exclusive.",
        {EXPLORE: "self.rng.choice(legal[:-1] or legal)"},
    ),
    *ways(
        "epsilon_reversed",
        "epsilon_greedy",
        "you explore with chance 1 - epsilon. Epsilon is the chance of exploring.",
        {COIN: COIN.replace("<", ">")},
    ),
    *ways(
        "never_explores",
        "epsilon_greedy",
        "`act` is always greedy, whatever epsilon is.",
        {COIN: "False"},
    ),
    *ways(
        "epsilon_read_once",
        "epsilon_greedy",
        "`act` keeps using the first value of epsilon. Read `self.epsilon` at each call.",
        {COIN: 'self.rng.random() < vars(self).setdefault("first", self.epsilon)'},
    ),
    *ways(
        "explores_illegal_actions",
        "epsilon_greedy",
        "exploring draws from all the actions. The mask holds then too.",
        {LEGAL: LEGAL.replace(", info", "")},
    ),
    *ways(
        "explores_positions",
        "epsilon_greedy",
        "exploring returns a position in the list of legal actions, and not the action there.",
        {EXPLORE: "self.rng.randrange(len(legal))"},
    ),
    *ways(
        "exploits_illegal_actions",
        "epsilon_greedy",
        "the greedy choice in `act` does not see the mask. Pass `info` on.",
        {EXPLOIT: EXPLOIT.replace(", info", "")},
    ),
    *ways(
        "bootstraps_from_terminal",
        "td_update",
        "your target includes the next state's value even when `terminated` is set. Nothing "
        "follows a terminal state, though its features may well give it a value.",
        {GOES_ON: "if next_action is not None:"},
    ),
    *ways(
        "truncation_as_termination",
        "td_update",
        "your update stops bootstrapping when `truncated` is set. The clock ran out, but the next "
        'state still has a future. See "Terminated and truncated" in the handout.',
        {GOES_ON: "if not (terminated or truncated):"},
    ),
    *ways(
        "truncation_overrides_termination",
        "td_update",
        "you bootstrap when both flags are set. A task that ends just as the clock runs out has "
        "still ended.",
        {GOES_ON: "if (truncated or not terminated) and next_action is not None:"},
    ),
    *ways(
        "flags_confused",
        "td_update",
        "you test `truncated` where `terminated` is meant. Only termination ends the future.",
        {GOES_ON: "if not truncated and next_action is not None:"},
    ),
    *ways(
        "terminal_step_skipped",
        "td_update",
        "nothing is learned from a terminal step. It has a target too: the reward.",
        {STEP: f"{STEP} * (not terminated)"},
    ),
    *ways(
        "gamma_left_out",
        "td_update",
        "the next state's value is not discounted. Multiply it by gamma.",
        {AHEAD: AHEAD.removeprefix("self.gamma * ")},
    ),
    *ways(
        "step_size_twice",
        "td_update",
        "alpha is applied twice: once in the error, and once more in the step.",
        {STEP: f"{STEP} * self.alpha"},
    ),
    *ways(
        "step_size_left_out",
        "td_update",
        "the weights move by the whole error. Scale the step by alpha.",
        {STEP: STEP.replace("self.alpha * ", "")},
    ),
    *ways(
        "alpha_divided_again",
        "td_update",
        "you divide alpha by the number of tilings, or by the size of x. Whoever builds the agent "
        "has done that already: use alpha as it is.",
        {STEP: f'{STEP} / getattr(self.encoder, "tilings", 1)'},
        {STEP: f"{STEP} / np.count_nonzero({X})"},
        {STEP: f"{STEP} / {X}.sum()"},
        {STEP: f"{STEP} / np.square({X}).sum()"},
    ),
    *ways(
        "each_tiling_own_error",
        "td_update",
        "each weight learns from its own error, as if it were a table's entry. There is one error, "
        "between the target and the whole sum Q(s, a), and all the features share it.",
        {STEP: f"self.encoder.w += self.alpha * (target - self.encoder.w) * {X}"},
        {STEP: f"self.encoder.w += self.alpha * (target - self.encoder.w * {X}) * {X}"},
        {STEP: f"self.encoder.w += self.alpha * (target - self.encoder.w) * ({X} != 0)"},
    ),
    *ways(
        "error_recomputed",
        "td_update",
        "you work the error out again after each weight has moved. Compute it once, beforehand.",
        {
            STEP: f"for i, feature in enumerate({X}):\n            {ERROR}\n"
            "            self.encoder.w[i] += self.alpha * error * feature"
        },
    ),
    *ways(
        "gradient_taken_as_binary",
        "td_update",
        "every active weight takes the same step. Each should move in proportion to its feature, "
        "which need not be 1.",
        {STEP: STEP.replace(X, f"({X} != 0)")},
        {STEP: STEP.replace(X, f"({X} == 1)")},
    ),
    *ways(
        "gradient_left_out",
        "td_update",
        "all the weights move, even those whose feature is 0. The gradient of x·w is x.",
        {STEP: STEP.replace(f" * {X}", "")},
    ),
    *ways(
        "gradient_of_next_pair",
        "td_update",
        "you move the weights along the next pair's features. It is Q(state, action) that learns.",
        {STEP: STEP.replace(X, "self.encoder.x(next_state, next_action or 0)")},
    ),
    *ways(
        "full_gradient",
        "td_update",
        "you take the gradient of the target too. A semi-gradient method treats it as a constant.",
        {
            STEP: f"{STEP}\n        {GOES_ON}\n            self.encoder.w -= "
            "self.alpha * error * self.gamma * self.encoder.x(next_state, next_action)"
        },
    ),
    *ways(
        "wrong_sign",
        "td_update",
        "the estimate moves away from its target. Check the sign of the error, and of the step.",
        {STEP: STEP.replace("+=", "-=")},
    ),
    *ways(
        "estimate_not_subtracted",
        "td_update",
        "you step by the target itself. The error is the target less the current estimate.",
        {ERROR: "error = target"},
    ),
    *ways(
        "weights_unchanged",
        "td_update",
        "`encoder.w` did not change. If you made a new array, store it there.",
        {STEP: f"self.w = self.encoder.w + self.alpha * error * {X}"},
    ),
    *ways(
        "next_info_dropped",
        "td_update",
        "`next_value` does not get `next_info`, so Q-learning would count on illegal actions.",
        {AHEAD: AHEAD.replace(", next_info", "")},
    ),
    *ways(
        "sarsa_takes_maximum",
        "sarsa",
        "you use the best next action, which is Q-learning. SARSA uses the one that will be taken.",
        {SARSA: "return max(self.encoder.get_Qs(next_state, next_info)[1])"},
        {SARSA: "return max(self.encoder.get_Qs(next_state)[1])"},
    ),
    *ways(
        "sarsa_draws_again",
        "sarsa",
        "you draw a new next action. SARSA learns from `next_action`, which will really be taken.",
        {SARSA: "return self.encoder.Q(next_state, self.act(next_state, next_info))"},
    ),
    *ways(
        "action_used_as_position",
        "sarsa",
        "you index the legal actions' values by `next_action`. Under a mask, an action's place in "
        "that list is not its number.",
        {SARSA: "return self.encoder.get_Qs(next_state, next_info)[1][next_action]"},
    ),
    *ways(
        "sarsa_discounts_twice",
        "sarsa",
        "`next_value` applies gamma, and `update` does so again. Return the plain value.",
        {SARSA: f"{SARSA} * self.gamma"},
    ),
    *ways(
        "q_learning_reads_one_action",
        "q_learning",
        "you use the value of `next_action`, which is SARSA. Q-learning uses the best one.",
        {BEST: SARSA},
    ),
    *ways(
        "index_as_value",
        "q_learning",
        "you return which action is best (`argmax`), and not what it is worth (`max`).",
        {BEST: "return np.argmax(next_values)"},
        {BEST: "return self.encoder.get_optimal_action(next_state, next_info)"},
    ),
    *ways(
        "maximum_over_illegal",
        "q_learning",
        "your maximum includes actions that `next_info` forbids.",
        {ROW: ROW.replace(", next_info", "")},
    ),
    *ways(
        "maximum_starts_at_zero",
        "q_learning",
        "your maximum is never below 0, though all the values may be negative.",
        {BEST: "return max(0, *next_values)"},
    ),
    *ways(
        "q_learning_discounts_twice",
        "q_learning",
        "`next_value` applies gamma, and `update` does so again. Return the plain value.",
        {BEST: f"{BEST} * self.gamma"},
    ),
]
