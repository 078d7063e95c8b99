from rlgrade.authoring.mistakes import Block

baseline = Block(
    "baseline",
    """
    totals, counts = np.zeros((2, max(map(len, returns))))
    for G in returns:
        totals[: len(G)] += G
        counts[: len(G)] += 1
    return totals / counts
    """,
)

one_baseline_for_all_steps = baseline("totals / counts", "0 * totals + sum(totals) / sum(counts)")
"""you take one mean over all time steps. Returns shrink near the end, so each needs its own."""

baseline_summed = baseline(" / counts", "")
"""you add the episodes' returns up, and do not divide by how many there are."""

baseline_counts_ended_episodes = baseline("/ counts", "/ len(returns)")
"""an ended episode counts as a return of 0. Divide by the number that reach each step."""

baseline_latest_episode = baseline("+= G", "= G")
"""each episode's returns replace those before it, where they should be added."""
