from rlgrade.authoring.mistakes import Block
from solutions import act_mistakes

greedy = Block(
    "FeatureEncoder.get_optimal_action",
    """
    actions, q = self.get_Qs(state, info)
    best = [a for a, value in zip(actions, q) if value == max(q)]
    return self.rng.choice(best)
    """,
)
SHARED = {greedy: act_mistakes}
PAIRS = "zip(actions, q)"
ZEROS = "q = [dict(zip(actions, q)).get(a, 0) for a in range(self.n_actions)]"

ties_too_wide = greedy("value == max(q)", "np.isclose(value, max(q))")
"""close values count as tied, as with `np.isclose`. Only those within 1e-8 of the best may."""

position_for_action = greedy(PAIRS, "enumerate(q)")
"""you return the best value's position in the list. Under a mask, that is not the action."""

greedy_ignores_mask = greedy(", info", "")
"""`get_optimal_action` chooses among all the actions. Pass `info` on."""

illegal_worth_zero = greedy(PAIRS, "enumerate(q)", "best =", f"{ZEROS}\nbest =")
"""you give illegal actions the value 0, which wins when the legal values are negative."""

picks_the_worst = greedy("max", "min")
"""you choose the lowest value. Values are returns, not costs: higher is better."""
