"""Mistakes in Dyna-Q and expected Dyna."""

from rlgrade.authoring.mistakes import ways

FLAG = 'See "Terminated steps" in the handout.'

REPLAYS = "[(state, action), *self.rng.choices(self.pairs, k=self.planning_steps)]"
LOOP = "for pair in replays:\n            r, after, ended = model[pair]"
TARGET = "r if ended else r + gamma * max(Q[after].tolist())"
MOVE = "estimate + alpha * (target - estimate)"
IS_NEW = "if (state, action) not in self.model:\n            self.pairs.append((state, action))"
STORE = "self.model[state, action] = reward, next_state, terminated"
BY_STATE = (
    "(self.rng.choice([p for p in self.pairs if p[0] == s]) "
    "for s in self.rng.choices(sorted({s for s, _ in self.pairs}), k=self.planning_steps))"
)
STATE_FIRST = (
    "you draw a state and then one of its actions, as the book's pseudocode does. That favours "
    "states with few tried actions. This lab draws uniformly from the pairs."
)
BY_VISITS = "you draw from a list that holds a pair once for each visit. List each pair once."
DISTINCT = "your planning steps never repeat a pair. Draw each one independently, with replacement."
ONE_STEP = "you make one planning update for each real step. Make `planning_steps` of them."
ONE_DRAW = "you draw one pair and use it for all the planning steps. Draw anew for each."


def in_planning(line: str) -> dict[str, str]:
    """Spoils the remembered outcome in planning, and leaves the direct update alone."""
    loop = LOOP.replace("pair in replays", "turn, pair in enumerate(replays)")
    return {LOOP: f"{loop}\n            if turn:\n                {line}"}


def drawing(draws: str) -> dict[str, str]:
    return {REPLAYS: f"[(state, action), *{draws}]"}


DIRECT = "Q[real] += self.alpha * (backup(reward, next_state, terminated) - Q.item(real))"
COUNT = "self.counts[real][reward, next_state, terminated] += 1"
WEIGH = "weighted += count * backup(*outcome)"
DRAWS = "for drawn in self.rng.choices(self.pairs, k=self.planning_steps):"
SET = "Q[drawn] = weighted / tries"
OUTCOMES = "for outcome, count in self.counts[drawn].items():"

MISTAKES = [
    *ways(
        "model_drops_terminal_flag",
        "dyna_q",
        "your planning updates bootstrap from steps that ended the episode. The model must keep "
        f"the `terminated` flag. {FLAG}",
        in_planning("ended = False"),
    ),
    *ways(
        "dyna_bootstraps_from_terminal",
        "dyna_q",
        f"your updates add the next state's value even when `terminated` is set. {FLAG}",
        {TARGET: "r + gamma * max(Q[after].tolist())"},
    ),
    *ways(
        "planning_reuses_real_reward",
        "dyna_q",
        "your planning updates use the reward of the real step, not that of the pair that they "
        "drew.",
        in_planning("r = reward"),
    ),
    *ways(
        "planning_reuses_real_next_state",
        "dyna_q",
        "your planning updates use the next state of the real step, not that of the drawn pair.",
        in_planning("after = next_state"),
    ),
    *ways(
        "planning_reuses_real_flag",
        "dyna_q",
        "your planning updates use the `terminated` flag of the real step, not that of the drawn "
        "pair.",
        in_planning("ended = terminated"),
    ),
    *ways(
        "dyna_no_discount",
        "dyna_q",
        "your target leaves out gamma.",
        {TARGET: "r if ended else r + max(Q[after].tolist())"},
    ),
    *ways(
        "dyna_index_as_value",
        "dyna_q",
        "your target uses the index of the best action, where it needs that action's value.",
        {TARGET: "r if ended else r + gamma * Q[after].argmax()"},
    ),
    *ways(
        "dyna_no_next_value",
        "dyna_q",
        "your updates leave out the next state's value for a step that is not terminated. Check "
        "the target, and that you unpack an outcome in the order in which you stored it.",
        {TARGET: "r"},
        {TARGET: "r if ended else r + gamma"},
        in_planning("after, ended = int(ended), after"),
    ),
    *ways(
        "dyna_reads_one_action",
        "dyna_q",
        "your target reads the same action in the next state. Q-learning takes the best one there.",
        {TARGET: "r if ended else r + gamma * Q[after, pair[1]]"},
    ),
    *ways(
        "dyna_ignores_alpha",
        "dyna_q",
        "your updates jump all the way to the target. They should move by the step size `alpha`.",
        {MOVE: "target"},
    ),
    *ways(
        "planning_ignores_alpha",
        "dyna_q",
        "your planning updates jump all the way to the target. In Dyna-Q they use `alpha` too.",
        in_planning("alpha = 1"),
    ),
    *ways(
        "planning_reads_old_table",
        "dyna_q",
        "your planning steps all take their targets from the table as it was before them. Each "
        "update should see those before it.",
        in_planning("before = Q.copy() if turn == 1 else before")
        | {TARGET: TARGET.replace("Q[after]", "(before if turn else Q)[after]")},
    ),
    *ways(
        "model_keeps_first_outcome",
        "dyna_q",
        "your model keeps each pair's first outcome. It should hold the last.",
        {
            STORE: "self.model.setdefault((state, action), (reward, next_state, terminated))",
            LOOP: "for turn, pair in enumerate(replays):\n"
            "            r, after, ended = model[pair] if turn else "
            "(reward, next_state, terminated)",
        },
    ),
    *ways(
        "dyna_no_direct_update",
        "dyna_q",
        "you plan, but make no direct update from the real step first.",
        {REPLAYS: "self.rng.choices(self.pairs, k=self.planning_steps)"},
    ),
    *ways(
        "dyna_plans_first",
        "dyna_q",
        "you plan before the direct update. Make it first, so that planning can pass its news on.",
        {REPLAYS: "[*self.rng.choices(self.pairs, k=self.planning_steps), (state, action)]"},
    ),
    *ways("dyna_draws_state_first", "dyna_q", STATE_FIRST, drawing(BY_STATE)),
    *ways(
        "dyna_draws_by_visits", "dyna_q", BY_VISITS, {IS_NEW: "self.pairs.append((state, action))"}
    ),
    *ways(
        "dyna_draws_without_replacement",
        "dyna_q",
        DISTINCT,
        drawing("self.rng.sample(self.pairs, min(len(self.pairs), self.planning_steps))"),
    ),
    *ways(
        "dyna_plans_once",
        "dyna_q",
        ONE_STEP,
        drawing("self.rng.choices(self.pairs, k=min(1, self.planning_steps))"),
        drawing("self.rng.choices(self.pairs)"),
    ),
    *ways(
        "dyna_draws_once",
        "dyna_q",
        ONE_DRAW,
        drawing("[self.rng.choice(self.pairs)] * self.planning_steps"),
    ),
    *ways(
        "dyna_leaves_out_newest",
        "dyna_q",
        "the pair just seen is not yet among those that you draw. Add it before planning.",
        {
            IS_NEW: f"old = self.pairs[:]\n        {IS_NEW}",
            **drawing("(old and self.rng.choices(old, k=self.planning_steps))"),
        },
    ),
    *ways(
        "dyna_replays_only_newest",
        "dyna_q",
        "every planning step replays the real step. Draw from all the pairs seen so far, with a "
        "generator that you seed only once.",
        drawing("[(state, action)] * self.planning_steps"),
    ),
    *ways(
        "dyna_counts_one_kind",
        "dyna_q",
        "`updates` misses some of your updates. It counts the direct one and each planning one.",
        {"self.updates += len(replays)": "self.updates += 1"},
        {"self.updates += len(replays)": "self.updates += self.planning_steps"},
        {"self.updates += len(replays)": "pass"},
    ),
    *ways(
        "counts_drop_terminal_flag",
        "expected_dyna",
        "your expected updates bootstrap from outcomes that ended the episode. The `terminated` "
        f"flag is part of an outcome. {FLAG}",
        {COUNT: "self.counts[real][reward, next_state, False] += 1"},
    ),
    *ways(
        "expected_bootstraps_from_terminal",
        "expected_dyna",
        f"your updates add the next state's value even when `terminated` is set. {FLAG}",
        {"return reward if final else reward": "return reward"},
    ),
    *ways(
        "outcomes_equally_likely",
        "expected_dyna",
        "you treat the outcomes that a pair has had as equally likely. Weigh each by its count.",
        {COUNT: COUNT.replace("+=", "=")},
    ),
    *ways(
        "stale_probabilities",
        "expected_dyna",
        "you refresh only the latest outcome's probability, so that they no longer sum to 1. A new "
        "observation changes them all: keep counts, and divide when you use them.",
        {
            COUNT: f"{COUNT}\n"
            "        seen, latest = self.counts[real], (reward, next_state, terminated)\n"
            "        shares = vars(self).setdefault('shares', {})\n"
            "        shares[real, latest] = seen[latest] / sum(seen.values())",
            WEIGH: "weighted += shares[drawn, outcome] * backup(*outcome)",
            SET: "Q[drawn] = weighted",
        },
    ),
    *ways(
        "counts_not_normalised",
        "expected_dyna",
        "you weigh the outcomes by their counts, but do not divide by the pair's total.",
        {SET: "Q[drawn] = weighted"},
    ),
    *ways(
        "counts_only_last_outcome",
        "expected_dyna",
        "your model holds only a pair's last outcome. It should count them all.",
        {COUNT: f"self.counts[real].clear()\n        {COUNT}"},
    ),
    *ways(
        "counts_by_next_state",
        "expected_dyna",
        "you count next states, and keep one reward and flag for each. Outcomes that differ only "
        "in their reward or flag are different outcomes.",
        {
            COUNT: "seen = self.counts[real]\n"
            "        merged = sum(seen.pop(old) for old in list(seen) if old[1] == next_state)\n"
            "        seen[reward, next_state, terminated] = merged + 1"
        },
    ),
    *ways(
        "expected_update_uses_alpha",
        "expected_dyna",
        "your expected updates move by `alpha`. With no noise to average out, their step is 1.",
        {SET: "Q[drawn] += self.alpha * (weighted / tries - Q[drawn])"},
    ),
    *ways(
        "expected_update_samples",
        "expected_dyna",
        "your planning draws one outcome. An expected update weighs all of them.",
        {
            OUTCOMES: "for outcome, count in "
            "[(self.rng.choice([*self.counts[drawn].elements()]), 1)]:"
        },
    ),
    *ways(
        "expected_update_in_place",
        "expected_dyna",
        "you clear the entry of Q before adding up its new value, which spoils a pair that leads "
        "back to its own state. Add up in a variable, and then assign.",
        {"weighted, tries = 0.0, 0": "weighted = tries = Q[drawn] = 0"},
    ),
    *ways(
        "expected_no_direct_update",
        "expected_dyna",
        "you plan, but make no direct update from the real step first.",
        {DIRECT: "pass"},
    ),
    *ways(
        "direct_update_overwrites",
        "expected_dyna",
        "your direct update sets the entry of Q to `alpha` times the error. Add that to the old "
        "value.",
        {DIRECT: DIRECT.replace("+=", "=")},
    ),
    *ways(
        "direct_update_ignores_alpha",
        "expected_dyna",
        "your direct update jumps all the way to its target. It is one sample, so it uses `alpha`.",
        {DIRECT: "Q[real] = backup(reward, next_state, terminated)"},
    ),
    *ways(
        "expected_draws_state_first",
        "expected_dyna",
        STATE_FIRST,
        {DRAWS: f"for drawn in {BY_STATE}:"},
    ),
    *ways(
        "expected_draws_by_visits",
        "expected_dyna",
        BY_VISITS,
        {"if real not in self.counts:": "if True:"},
    ),
    *ways(
        "expected_draws_without_replacement",
        "expected_dyna",
        DISTINCT,
        {
            DRAWS: "for drawn in "
            "self.rng.sample(self.pairs, min(len(self.pairs), self.planning_steps)):"
        },
    ),
    *ways(
        "expected_draws_once",
        "expected_dyna",
        ONE_DRAW,
        {DRAWS: "for drawn in [self.rng.choice(self.pairs)] * self.planning_steps:"},
    ),
    *ways(
        "expected_plans_once",
        "expected_dyna",
        ONE_STEP,
        {DRAWS: "for drawn in self.rng.choices(self.pairs, k=min(1, self.planning_steps)):"},
        {DRAWS: "for drawn in self.rng.choices(self.pairs):"},
    ),
    *ways(
        "expected_counts_one_kind",
        "expected_dyna",
        "`updates` misses some of your updates. It counts the direct one and each expected one.",
        {"self.updates += 1 + self.planning_steps": "self.updates += 1"},
        {"self.updates += 1 + self.planning_steps": "self.updates += self.planning_steps"},
    ),
]
