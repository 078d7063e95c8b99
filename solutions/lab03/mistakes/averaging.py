"""Mistakes in the two agents that have an `update` of their own: double Q and Monte Carlo."""

from rlgrade.authoring.mistakes import ways

COIN = "if self.rng.random() < 0.5:"
GOES_ON = "if not terminated:\n            choice"
CHOICE = "choice = learner[next_state].argmax()"
PRICE = "self.gamma * critic.item(next_state, choice)"
MOVE = "learner[state, action] = old + rate * (goal - old)"
SUM = "return self.Q[state] + self.Q2[state]"

ENDED = "if not (terminated or truncated):"
RETURN = "G = r + self.gamma * G"
SAMPLE = "samples[s, a] = G  #"
EACH = "for (s, a), G in samples.items():"
AVERAGE = "(G - mean) / self.counts[s][a]"

MISTAKES = [
    *ways(
        "evaluates_own_choice",
        "double_q",
        "the table that selects the next action also evaluates it. That is plain Q-learning, with "
        "its maximization bias. The other table must say what the action is worth.",
        {PRICE: PRICE.replace("critic", "learner")},
        {"= self.Q2, self.Q, self": "= self.Q2, self.Q2, self"},
        {"= self.Q, self.Q2, self": "= self.Q, self.Q, self"},
    ),
    *ways(
        "other_table_selects",
        "double_q",
        "the next action is selected by the table that is not being updated. The table that is "
        "updated selects, and the other one evaluates.",
        {CHOICE: CHOICE.replace("learner", "critic")},
        {CHOICE: CHOICE.replace("learner", "critic"), PRICE: PRICE.replace("critic", "learner")},
    ),
    *ways(
        "sum_selects",
        "double_q",
        "the next action is selected by both tables together. That is right for acting, but in "
        "the target the updated table selects alone.",
        {CHOICE: "choice = self.values(next_state).argmax()"},
    ),
    *ways(
        "selects_in_current_state",
        "double_q",
        "the best action is looked up in the current state, and then used in the next one. Select "
        "it in `next_state`.",
        {CHOICE: CHOICE.replace("next_state", "state")},
    ),
    *ways(
        "double_uses_next_action",
        "double_q",
        "the target uses `next_action`, as SARSA does. It should use the action that the updated "
        "table thinks best.",
        {CHOICE: "choice = next_action"},
    ),
    *ways(
        "double_gamma_left_out",
        "double_q",
        "the next value is not discounted. Multiply it by gamma.",
        {PRICE: PRICE.removeprefix("self.gamma * ")},
    ),
    *ways(
        "double_terminated_reversed",
        "double_q",
        "you add the next value only when `terminated` is set. That is the one time not to.",
        {GOES_ON: "if terminated:\n            choice"},
    ),
    *ways(
        "double_never_bootstraps",
        "double_q",
        "your target is always the reward alone. Unless the step has terminated, add the "
        "discounted next value.",
        {GOES_ON: "if False:\n            choice"},
    ),
    *ways(
        "error_from_other_table",
        "double_q",
        "the error is measured from the other table's estimate. Measure it from the one that you "
        "are changing.",
        {MOVE: MOVE.replace("goal - old", "goal - critic[state, action]")},
    ),
    *ways(
        "terminal_updates_both",
        "double_q",
        "a terminal step updates both tables. Toss the coin there too: tables that learn from the "
        "same rewards share their errors, and the bias comes back.",
        {
            MOVE: f"{MOVE}\n        if terminated:\n"
            "            critic[state, action] += rate * (goal - critic[state, action])"
        },
    ),
    *ways(
        "both_tables_updated",
        "double_q",
        "every step updates both tables. A coin should pick just one, so that they learn from "
        "different experience.",
        {
            MOVE: "ahead = self.gamma * learner[next_state, critic[next_state].argmax()]\n"
            "        error = reward + (not terminated) * ahead - critic[state, action]\n"
            f"        critic[state, action] += rate * error\n        {MOVE}"
        },
    ),
    *ways(
        "double_bootstraps_from_terminal",
        "double_q",
        "your update adds the next value even when `terminated` is set. Nothing follows the end of "
        "an episode, whatever the tables hold for that state.",
        {GOES_ON: "if True:\n            choice"},
    ),
    *ways(
        "double_truncation_as_termination",
        "double_q",
        "your update stops bootstrapping when `truncated` is set. The clock ran out, but the next "
        'state still has a future. See "Terminated and truncated" in the handout.',
        {GOES_ON: "if not (terminated or truncated):\n            choice"},
    ),
    *ways(
        "one_table_always",
        "double_q",
        "the same table is picked every time. Toss a new coin for each update.",
        {COIN: "if True:"},
    ),
    *ways(
        "no_coin_on_terminal",
        "double_q",
        "terminal steps always update the same table, so the other never learns their rewards. "
        "Toss the coin there too.",
        {COIN: "if terminated or self.rng.random() < 0.5:"},
    ),
    *ways(
        "tables_take_turns",
        "double_q",
        "the tables take turns. In a task with a rhythm of its own, each could then miss some "
        "pairs for ever. Toss a coin.",
        {COIN: "if np.sum(self.counts) == np.sum(self.counts2):"},
    ),
    *ways(
        "tables_share_counts",
        "double_q",
        "the two tables share one count for each pair, as they do if both call the inherited "
        "`step_size`. Each table needs its own.",
        {"self.Q2, self.Q, self.counts2": "self.Q2, self.Q, self.counts"},
    ),
    *ways(
        "double_count_off_by_one",
        "double_q",
        "n is off by one. It is 1 at a pair's first update in each table. If you count "
        "through `step_size`, mend that first.",
        {"alpha(counts": "alpha(-1 + counts"},
        {"alpha(counts": "alpha(1 + counts"},
    ),
    *ways(
        "tables_are_one_array",
        "double_q",
        "`Q2` is another name for `Q`, so a change to one is a change to both. Make a new array.",
        {"self.Q2 = np.zeros((n_states, n_actions))": "self.Q2 = self.Q"},
    ),
    *ways(
        "values_from_one_table",
        "double_q",
        "`values` uses one table only, so the agent acts on half of what it has learned.",
        {SUM: "return self.Q[state]"},
        {SUM: "return self.Q2[state]"},
    ),
    *ways(
        "values_changes_table",
        "double_q",
        "`values` changes a table. A row of an array is a view of it, so `+=` on the row writes "
        "into the table.",
        {SUM: "row = self.Q[state]\n        row += self.Q2[state]\n        return row"},
    ),
    *ways(
        "last_visit",
        "monte_carlo",
        "you keep the return from a pair's last visit. Walking backwards through the episode, the "
        "visit that you meet first is the one that came last.",
        {SAMPLE: "samples.setdefault((s, a), G)  #"},
    ),
    *ways(
        "every_visit",
        "monte_carlo",
        "every visit of a pair counts as a sample. That is a method too, but this lab asks for the "
        "first visit of each episode only.",
        {
            "samples = {}": "samples = []",
            SAMPLE: "samples.append(((s, a), G))  #",
            EACH: "for (s, a), G in samples:",
        },
    ),
    *ways(
        "first_visit_by_state",
        "monte_carlo",
        "you look for the first visit of each state, so a second action tried there is never "
        "learned. Look for the first visit of each (state, action) pair.",
        {SAMPLE: "samples[s] = (s, a), G  #", EACH: "for (s, a), G in samples.values():"},
    ),
    *ways(
        "counts_start_at_one",
        "monte_carlo",
        "your counts are one too high, so the table's initial 0 is averaged in as if it were a "
        "return. A pair's first return should replace it.",
        {AVERAGE: "(G - mean) / (self.counts[s][a] + 1)"},
    ),
    *ways(
        "counts_every_visit",
        "monte_carlo",
        "n counts every visit of a pair, though only the first gives a sample. It should count the "
        "samples.",
        {SAMPLE: f"self.counts[s][a] += (s, a) in samples\n            {SAMPLE}"},
    ),
    *ways(
        "return_skips_repeats",
        "monte_carlo",
        "the return advances only at first visits, so the rewards of repeated pairs are lost. "
        "Every step adds to the return, whether or not it gives a sample.",
        {
            "for s, a, r in reversed(self.episode):": (
                "pairs = [step[:2] for step in self.episode]\n"
                "        for t, (s, a, r) in reversed(list(enumerate(self.episode))):\n"
                "            if (s, a) in pairs[:t]:\n                continue"
            )
        },
        {RETURN: f"if (s, a) in samples:\n                continue\n            {RETURN}"},
    ),
    *ways(
        "first_reward_discounted",
        "monte_carlo",
        "the first reward of each return is discounted too. It counts in full, and the one after "
        "it is multiplied by gamma.",
        {RETURN: "G = self.gamma * (r + G)"},
    ),
    *ways(
        "return_not_discounted",
        "monte_carlo",
        "your returns are plain sums. Each later reward should be discounted by one more gamma.",
        {RETURN: "G = r + G"},
    ),
    *ways(
        "returns_cut_to_integers",
        "monte_carlo",
        "your returns lose their fractions when the rewards are ints, as they are on the cliff. "
        "An array made from such rewards, or by `zeros_like`, holds only integers: ask for floats.",
        {
            "samples = {}": "samples, kind = {}, np.array([x[2] for x in self.episode]).dtype.type",
            RETURN: "G = kind(r + self.gamma * G)",
        },
    ),
    *ways(
        "return_runs_forwards",
        "monte_carlo",
        "you build the return while walking forwards, so it holds the rewards before a step. A "
        "return is made of the rewards that follow it.",
        {"reversed(self.episode)": "self.episode"},
        {"reversed(self.episode)": "self.episode", SAMPLE: "samples.setdefault((s, a), G)  #"},
    ),
    *ways(
        "discounted_from_episode_start",
        "monte_carlo",
        "rewards are discounted from the start of the episode. Discount them from the visit.",
        {
            SAMPLE: "samples[s, a] = G * self.gamma ** (t := t - 1)  #",
            "samples = {}": "samples, t = {}, len(self.episode)",
        },
    ),
    *ways(
        "latest_return_replaces_mean",
        "monte_carlo",
        "each new return replaces the estimate. Q should be the mean of all of the pair's returns "
        "so far, so the counts must outlive the episode.",
        {AVERAGE: "G - mean"},
    ),
    *ways(
        "monte_carlo_uses_alpha",
        "monte_carlo",
        "you step by alpha. Monte Carlo keeps a plain mean, so its step size is 1/n whatever alpha "
        "is.",
        {"self.counts[s][a] += 1": "pass", AVERAGE: "(G - mean) * self.step_size(s, a)"},
    ),
    *ways(
        "episode_never_cleared",
        "monte_carlo",
        "the steps of one episode are still there in the next, so returns run across episodes. "
        "Start afresh when an episode ends.",
        {"        self.episode.clear()\n": ""},
    ),
    *ways(
        "truncated_episode_ignored",
        "monte_carlo",
        "you learn only when `terminated` is set. A truncated episode is over too: learn from it, "
        "and then start afresh.",
        {ENDED: "if not terminated:"},
        {
            ENDED: "if truncated and not terminated:\n            self.episode.clear()\n"
            "        if not terminated:"
        },
    ),
    *ways(
        "monte_carlo_learns_nothing",
        "monte_carlo",
        "the table is still all zeros after an episode has terminated. Follow one short episode "
        "through your code: is its end noticed, do the rewards reach the return, and is the new "
        "mean written into `self.Q`?",
        {AVERAGE: "0"},
        {ENDED: "if not (terminated and truncated):"},
    ),
    *ways(
        "monte_carlo_counts_twice",
        "monte_carlo",
        "each sample is counted twice. Remember that `step_size` counts too, if you call it.",
        {"self.counts[s][a] += 1": "self.counts[s][a] += 2"},
    ),
    *ways(
        "last_reward_lost",
        "monte_carlo",
        "the step that ends the episode is never stored, so its reward is in no return.",
        {"reversed(self.episode)": "reversed(self.episode[:-1])"},
    ),
]
