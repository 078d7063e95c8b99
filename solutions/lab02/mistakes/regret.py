from rlgrade.authoring.mistakes import Block

regret = Block(
    "regret",
    """
    table = np.broadcast_to(means, (len(actions), means.shape[-1]))
    best = table.max(axis=1)
    chosen = table[np.arange(len(actions)), actions]
    return np.cumsum(best - chosen)
    """,
)
BEST = "table.max(axis=1)"

not_added_up = regret("np.cumsum", "")
"""you return each step's own regret. Return the running total."""

only_the_total = regret("np.cumsum", "np.sum")
"""you return the final total alone. Return the total after each step."""

regret_averaged = regret("- chosen)", "- chosen) / np.arange(1, len(actions) + 1)")
"""you return the average regret per step. Return the total."""

regret_negative = regret("best - chosen", "chosen - best")
"""the sign is reversed. Regret is what you missed, so it is never negative."""

best_arm_for_its_mean = regret(BEST, "table.argmax(axis=1)")
"""you use the best arm's number in place of its mean."""

best_of_those_pulled = regret(BEST, "table[:, actions].max(axis=1)")
"""you compare with the best arm that was pulled. The best arm counts even if it never was."""

best_of_all_time = regret(BEST, "table.max()")
"""you compare with the largest mean of the whole table. Each step has its own best arm."""

one_row_for_all = [regret("_to(means,", f"_to(np.atleast_2d(means)[{row}],") for row in (0, -1)]
"""you use one row of `means` for every step. Each step has its own row."""
