from rlgrade.authoring.mistakes import Block

greedy = Block(
    "FeatureEncoder.get_optimal_action",
    """
    actions, values = self.get_Qs(state, info)
    best = [a for a, value in zip(actions, values) if value == max(values)]
    return self.rng.choice(best)
    """,
)
PAIRS = "zip(actions, values)"
ZEROS = "values = [dict(zip(actions, values)).get(a, 0) for a in range(self.n_actions)]"

ties_not_random = [greedy("self.rng.choice(best)", f"best[{end}]") for end in (0, -1)]
"""a tie always goes to the same action, as with `argmax`. Draw among all the best actions."""

ties_only_when_all_equal = [
    greedy("(best)", f"(best if len(best) == len(actions) else [best[{end}]])") for end in (0, -1)
]
"""you draw only when all the values are equal. A tie among some of them needs a draw too."""

ties_too_wide = greedy("value == max(values)", "np.isclose(value, max(values))")
"""close values count as tied, as with `np.isclose`. Only those within 1e-8 of the best may."""

position_for_action = greedy(PAIRS, "enumerate(values)")
"""you return the best value's position in the list. Under a mask, that is not the action."""

greedy_ignores_mask = greedy(", info", "")
"""`get_optimal_action` chooses among all the actions. Pass `info` on."""

illegal_worth_zero = greedy(PAIRS, "enumerate(values)", "best =", f"{ZEROS}\nbest =")
"""you give illegal actions the value 0, which wins when the legal values are negative."""

picks_the_worst = greedy("max", "min")
"""you choose the lowest value. Values are returns, not costs: higher is better."""
