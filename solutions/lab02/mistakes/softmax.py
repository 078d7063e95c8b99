from rlgrade.authoring.mistakes import Block

softmax = Block(
    "softmax",
    """
    weights = np.exp(H - H.max())
    return weights / weights.sum()
    """,
)

overflows = softmax(" - H.max()", "")
"""`exp` overflows for large preferences, and gives 0 for very negative ones. Only the differences
between preferences matter, so shift them first."""

shift_too_small = [softmax("H.max()", shift) for shift in ("H.mean()", "H.min()")]
"""after your shift some preferences are still far above 0, and `exp` overflows. Choose a shift
that leaves none above 0."""

preferences_clipped = [softmax("H - H.max()", f"np.clip(H, -{n}, {n})") for n in (50, 500)]
"""you clip the preferences, which makes large ones equal. A shift keeps their differences."""

not_normalised = softmax(" / weights.sum()", "")
"""your probabilities do not add up to 1. Divide by their total."""

shifted_above_only = softmax("weights.sum()", "np.exp(H).sum()")
"""you shift the preferences in the numerator, but not in the denominator."""

no_exponential = softmax("return H / H.sum()")
"""you divide the preferences by their sum. Take `exp` of each first."""

prefers_the_lowest = [softmax("H - H.max()", x) for x in ("H.max() - H", "H.min() - H")]
"""the sign is reversed, so the lowest preference gets the highest chance."""

shifted_in_place = softmax("weights = np", "H -= H.max()\nweights = np")
"""you shift `H` in place, as `-=` does, which changes the caller's array. Make a new one."""
