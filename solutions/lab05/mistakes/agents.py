"""Mistakes in exploring, in the update, and in the two targets."""

from .spelling import written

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
    *written(
        "acting_ties_not_random",
        "epsilon_greedy",
        "`act` always gives a tie to the same action, as `argmax` does. Draw among the best.",
        {EXPLOIT: f"{ARGMAX}return first"},
        {EXPLOIT: "return max(zip(*self.encoder.get_Qs(state, info)[::-1]))[1]"},
    ),
    *written(
        "acting_ties_only_when_all_equal",
        "epsilon_greedy",
        "`act` draws at random only when all the values are equal. A tie among some of them needs "
        "a draw too.",
        {EXPLOIT: f"{ARGMAX}return {EXPLORE} if min(q) == max(q) else first"},
    ),
    *written(
        "exploring_skips_greedy",
        "epsilon_greedy",
        "exploring leaves out the greedy action. It is uniform over all the legal actions.",
        {
            LEGAL: f"{LEGAL}\n            best = self.encoder.get_optimal_action(state, info)",
            EXPLORE: "self.rng.choice([a for a in legal if a != best] or legal)",
        },
    ),
    *written(
        "last_action_never_explored",
        "epsilon_greedy",
        "exploring never picks the last action. NumPy's upper bounds are already exclusive.",
        {EXPLORE: "self.rng.choice(legal[:-1] or legal)"},
    ),
    *written(
        "epsilon_reversed",
        "epsilon_greedy",
        "you explore with chance 1 - epsilon. Epsilon is the chance of exploring.",
        {COIN: COIN.replace("<", ">")},
    ),
    *written(
        "never_explores",
        "epsilon_greedy",
        "`act` is always greedy, whatever epsilon is.",
        {COIN: "False"},
    ),
    *written(
        "epsilon_read_once",
        "epsilon_greedy",
        "`act` keeps using the first value of epsilon. Read `self.epsilon` at each call.",
        {COIN: 'self.rng.random() < vars(self).setdefault("first", self.epsilon)'},
    ),
    *written(
        "explores_illegal_actions",
        "epsilon_greedy",
        "exploring draws from all the actions. The mask holds then too.",
        {LEGAL: LEGAL.replace(", info", "")},
    ),
    *written(
        "explores_positions",
        "epsilon_greedy",
        "exploring returns a position in the list of legal actions, and not the action there.",
        {EXPLORE: "self.rng.randrange(len(legal))"},
    ),
    *written(
        "exploits_illegal_actions",
        "epsilon_greedy",
        "the greedy choice in `act` does not see the mask. Pass `info` on.",
        {EXPLOIT: EXPLOIT.replace(", info", "")},
    ),
    *written(
        "bootstraps_from_terminal",
        "td_update",
        "your target includes the next state's value even when `terminated` is set. Nothing "
        "follows a terminal state, though its features may well give it a value.",
        {GOES_ON: "if next_action is not None:"},
    ),
    *written(
        "truncation_as_termination",
        "td_update",
        "your update stops bootstrapping when `truncated` is set. The clock ran out, but the next "
        'state still has a future. See "Terminated and truncated" in the handout.',
        {GOES_ON: "if not (terminated or truncated):"},
    ),
    *written(
        "flags_confused",
        "td_update",
        "you test `truncated` where `terminated` is meant. Only termination ends the future.",
        {GOES_ON: "if not truncated and next_action is not None:"},
    ),
    *written(
        "terminal_step_skipped",
        "td_update",
        "nothing is learned from a terminal step. It has a target too: the reward.",
        {STEP: f"{STEP} * (not terminated)"},
    ),
    *written(
        "gamma_left_out",
        "td_update",
        "the next state's value is not discounted. Multiply it by gamma.",
        {AHEAD: AHEAD.removeprefix("self.gamma * ")},
    ),
    *written(
        "step_size_twice",
        "td_update",
        "alpha is applied twice: once in the error, and once more in the step.",
        {STEP: f"{STEP} * self.alpha"},
    ),
    *written(
        "step_size_left_out",
        "td_update",
        "the weights move by the whole error. Scale the step by alpha.",
        {STEP: STEP.replace("self.alpha * ", "")},
    ),
    *written(
        "alpha_divided_again",
        "td_update",
        "you divide alpha by the number of tilings, or by the size of x. Whoever builds the agent "
        "has done that already: use alpha as it is.",
        {STEP: f'{STEP} / getattr(self.encoder, "tilings", 1)'},
        {STEP: f"{STEP} / np.count_nonzero({X})"},
        {STEP: f"{STEP} / {X}.sum()"},
        {STEP: f"{STEP} / np.square({X}).sum()"},
    ),
    *written(
        "each_tiling_own_error",
        "td_update",
        "each weight learns from its own error, as if it were a table's entry. There is one error, "
        "between the target and the whole sum Q(s, a), and all the features share it.",
        {STEP: f"self.encoder.w += self.alpha * (target - self.encoder.w) * {X}"},
        {STEP: f"self.encoder.w += self.alpha * (target - self.encoder.w * {X}) * {X}"},
        {STEP: f"self.encoder.w += self.alpha * (target - self.encoder.w) * ({X} != 0)"},
    ),
    *written(
        "error_recomputed",
        "td_update",
        "you work the error out again after each weight has moved. Compute it once, beforehand.",
        {
            STEP: f"for i, feature in enumerate({X}):\n            {ERROR}\n"
            "            self.encoder.w[i] += self.alpha * error * feature"
        },
    ),
    *written(
        "gradient_taken_as_binary",
        "td_update",
        "every active weight takes the same step. Each should move in proportion to its feature, "
        "which need not be 1.",
        {STEP: STEP.replace(X, f"({X} != 0)")},
        {STEP: STEP.replace(X, f"({X} == 1)")},
    ),
    *written(
        "gradient_left_out",
        "td_update",
        "all the weights move, even those whose feature is 0. The gradient of x·w is x.",
        {STEP: STEP.replace(f" * {X}", "")},
    ),
    *written(
        "gradient_of_next_pair",
        "td_update",
        "you move the weights along the next pair's features. It is Q(state, action) that learns.",
        {STEP: STEP.replace(X, "self.encoder.x(next_state, next_action or 0)")},
    ),
    *written(
        "full_gradient",
        "td_update",
        "you take the gradient of the target too. A semi-gradient method treats it as a constant.",
        {
            STEP: f"{STEP}\n        {GOES_ON}\n            self.encoder.w -= "
            "self.alpha * error * self.gamma * self.encoder.x(next_state, next_action)"
        },
    ),
    *written(
        "wrong_sign",
        "td_update",
        "the estimate moves away from its target. Check the sign of the error, and of the step.",
        {STEP: STEP.replace("+=", "-=")},
    ),
    *written(
        "estimate_not_subtracted",
        "td_update",
        "you step by the target itself. The error is the target less the current estimate.",
        {ERROR: "error = target"},
    ),
    *written(
        "weights_unchanged",
        "td_update",
        "`encoder.w` did not change. If you made a new array, store it there.",
        {STEP: f"self.w = self.encoder.w + self.alpha * error * {X}"},
    ),
    *written(
        "next_info_dropped",
        "td_update",
        "`next_value` does not get `next_info`, so Q-learning would count on illegal actions.",
        {AHEAD: AHEAD.replace(", next_info", "")},
    ),
    *written(
        "sarsa_takes_maximum",
        "sarsa",
        "you use the best next action, which is Q-learning. SARSA uses the one that will be taken.",
        {SARSA: "return max(self.encoder.get_Qs(next_state, next_info)[1])"},
        {SARSA: "return max(self.encoder.get_Qs(next_state)[1])"},
    ),
    *written(
        "sarsa_draws_again",
        "sarsa",
        "you draw a new next action. SARSA learns from `next_action`, which will really be taken.",
        {SARSA: "return self.encoder.Q(next_state, self.act(next_state, next_info))"},
    ),
    *written(
        "action_used_as_position",
        "sarsa",
        "you index the legal actions' values by `next_action`. Under a mask, an action's place in "
        "that list is not its number.",
        {SARSA: "return self.encoder.get_Qs(next_state, next_info)[1][next_action]"},
    ),
    *written(
        "sarsa_discounts_twice",
        "sarsa",
        "`next_value` applies gamma, and `update` does so again. Return the plain value.",
        {SARSA: f"{SARSA} * self.gamma"},
    ),
    *written(
        "q_learning_reads_one_action",
        "q_learning",
        "you use the value of `next_action`, which is SARSA. Q-learning uses the best one.",
        {BEST: SARSA},
    ),
    *written(
        "index_as_value",
        "q_learning",
        "you return which action is best (`argmax`), and not what it is worth (`max`).",
        {BEST: "return np.argmax(next_values)"},
        {BEST: "return self.encoder.get_optimal_action(next_state, next_info)"},
    ),
    *written(
        "maximum_over_illegal",
        "q_learning",
        "your maximum includes actions that `next_info` forbids.",
        {ROW: ROW.replace(", next_info", "")},
    ),
    *written(
        "maximum_starts_at_zero",
        "q_learning",
        "your maximum is never below 0, though all the values may be negative.",
        {BEST: "return max(0, *next_values)"},
    ),
    *written(
        "q_learning_discounts_twice",
        "q_learning",
        "`next_value` applies gamma, and `update` does so again. Return the plain value.",
        {BEST: f"{BEST} * self.gamma"},
    ),
]
