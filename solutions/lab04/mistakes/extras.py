"""Mistakes in the optional questions."""

from rlgrade.authoring.mistakes import ways

TAU = "self.clock - self.last_tried[key]"
BONUS = f"aim += self.kappa * math.sqrt({TAU})"
COUNT = "self.updates += self.planning_steps + 1"
TRIED = "self.last_tried[latest] = self.clock"

SAMPLES = "self.rng.choices(self.history[chosen], k=3)"

MISTAKES = [
    *ways(
        "clock_restarts",
        "extra_dyna_q_plus",
        "your clock restarts with each episode. It counts all real steps, from the first.",
        {
            COUNT: f"{COUNT}\n        if terminated:\n            self.clock = 0\n"
            "            self.last_tried = dict.fromkeys(self.last_tried, 0)"
        },
        {
            COUNT: f"{COUNT}\n        self.clock *= not terminated",
            TAU: f"abs({TAU})",
        },
    ),
    *ways(
        "placeholders_overwrite",
        "extra_dyna_q_plus",
        "each visit to a state puts placeholders over the outcomes that its other actions have "
        "really had. Add them on the first visit only.",
        {
            "if latest not in self.model:": "if True:",
            "self.pairs.append((state, other))": "self.pairs += {(state, other)} - {*self.pairs}",
        },
        {
            "if latest not in self.model:": "if True:",
            "self.pairs.append((state, other))": "self.pairs += {(state, other)} - {*self.pairs}",
            "self.last_tried[state, other] = 0": "self.last_tried.setdefault((state, other), 0)",
        },
    ),
    *ways(
        "no_placeholders",
        "extra_dyna_q_plus",
        "untried actions are not in your model, so they never earn a bonus.",
        {
            "for other in range(table.shape[1]):": "for other in [action]:",
        },
    ),
    *ways(
        "bonus_without_square_root",
        "extra_dyna_q_plus",
        "your bonus grows with tau. It should grow with its square root.",
        {BONUS: BONUS.replace("math.sqrt", "")},
    ),
    *ways(
        "bonus_not_a_product",
        "extra_dyna_q_plus",
        "your bonus is not 0 for a pair that has just been tried. It is kappa times the root of "
        "tau.",
        {BONUS: "aim += self.kappa"},
        {BONUS: BONUS.replace("*", "+")},
    ),
    *ways(
        "bonus_skips_terminated",
        "extra_dyna_q_plus",
        "a pair whose outcome is terminated gets no bonus. The bonus is part of the reward.",
        {BONUS: f"{BONUS} * (not stops)"},
    ),
    *ways(
        "bonus_in_direct_update",
        "extra_dyna_q_plus",
        "your direct update gets a bonus. The bonus belongs to planning alone.",
        {
            TRIED: f"waited = self.clock - self.last_tried[latest]\n        {TRIED}",
            BONUS: f"{BONUS} + self.kappa * math.sqrt(waited)\n            waited = 0",
        },
    ),
    *ways(
        "one_sample",
        "extra_sample_dyna",
        "a planning step makes one sample update, not three.",
        {SAMPLES: SAMPLES.replace("3", "1")},
    ),
    *ways(
        "sample_reused",
        "extra_sample_dyna",
        "you draw one outcome and use it three times. Each update draws its own.",
        {SAMPLES: "[self.rng.choice(self.history[chosen])] * 3"},
    ),
    *ways(
        "samples_equally_likely",
        "extra_sample_dyna",
        "you draw a pair's distinct outcomes as if they were equally likely. Use their counts.",
        {SAMPLES: "self.rng.choices(sorted(set(self.history[chosen])), k=3)"},
    ),
    *ways(
        "trial_passes_solved",
        "extra_labeled_rtdp",
        "your trial goes on through solved states. Stopping there is what saves the updates.",
        {"not halted and here not in solved and": "not halted and"},
    ),
    *ways(
        "labels_by_own_residual",
        "extra_labeled_rtdp",
        "you label a state because it has settled itself. All that greedy actions can reach from "
        "it must have settled too, or its value may yet move.",
        {"in branches:": "in []:"},
    ),
    *ways(
        "signed_residual",
        "extra_labeled_rtdp",
        "you count a state as settled if its backup would raise it, however far. Compare the size "
        "of the move with `tolerance`.",
        {"abs(fresh - V[s])": "V[s] - fresh"},
    ),
    *ways(
        "labels_only_the_root",
        "extra_labeled_rtdp",
        "a test that succeeds labels only its first state. All that it explored are solved.",
        {"solved.update(region)": "solved.add(visited)"},
    ),
    *ways(
        "failed_test_backs_up_nothing",
        "extra_labeled_rtdp",
        "a test that fails should back up the states that it explored.",
        {"region.reverse()": "region.clear()"},
    ),
]
