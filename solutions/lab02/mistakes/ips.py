from rlgrade.authoring.mistakes import Block

WEIGHTS = "w = target[np.arange(len(actions)), actions] / propensities\n"
ips = Block("ips", WEIGHTS + "return np.mean(w * rewards)")
snips = Block("snips", WEIGHTS + "return np.sum(w * rewards) / w.sum() if w.any() else 0.0")


def in_either(old: str, new: str) -> list:
    """The mistake in one function, in the other, and in both."""
    return [ips(old, new), snips(old, new), ips(old, new) | snips(old, new)]


propensity_left_out = in_either(" / propensities", "")
"""your weight is the target's chance alone. Divide it by the old policy's chance."""

propensity_multiplied = in_either("/ propensities", "* propensities")
"""you multiply by the propensity. A rare action must count for more, so divide by it."""

target_left_out = in_either("target[np.arange(len(actions)), actions]", "1")
"""your weight is 1 over the propensity. The target's chance of the action is the numerator."""

weight_upside_down = in_either("/ propensities", "/ propensities\nw[w > 0] = 1 / w[w > 0]")
"""the weight is upside down. It is the new policy's chance over the old one's."""

whole_columns_taken = in_either("np.arange(len(actions))", ":")
"""`target[:, actions]` takes whole columns, n by n numbers. You need one number from each row."""

first_row_for_all = in_either("np.arange(len(actions))", "0")
"""you read every chance from the first row of `target`. Each row of the log has its own."""

ips_summed = ips("np.mean", "np.sum")
"""`ips` returns the sum. Divide by the number of rows."""

ips_normalised = ips("np.mean(w * rewards)", "np.sum(w * rewards) / w.sum()")
"""`ips` divides by the sum of the weights, which is what `snips` does. Divide by the number of
rows."""

ips_skips_zero_weights = ips("(w * rewards)", "((w * rewards)[w > 0])")
"""you leave rows with a weight of 0 out of the count. They still count among the n rows."""

snips_divided_twice = snips("np.sum", "np.mean")
"""you divide by the number of rows, and by the sum of the weights too. Only the second is right."""

snips_not_normalised = snips("/ w.sum()", "/ len(w)")
"""`snips` divides by the number of rows, as `ips` does. Divide by the sum of the weights."""

snips_divides_by_zero = snips(" if w.any() else 0.0", "")
"""when every weight is 0, you divide 0 by 0. Return 0 then."""
