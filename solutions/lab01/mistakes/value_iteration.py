from rlgrade.authoring.mistakes import Block

sweep = Block(
    "value_iteration",
    """
    V = np.zeros(len(R))
    for n in range(1, 10**9):
        old, V = V, (R + gamma * T @ V).max(axis=1)
        if np.abs(V - old).max() < tol * (1 - gamma) / gamma:
            return V, n
    """,
)
CHANGE, BOUND = "np.abs(V - old).max()", "tol * (1 - gamma) / gamma"
IN_PLACE = """
    V = np.zeros(len(R))
    for s in range(len(R)):
        V[s] = (R[s] + gamma * T[s] @ V).max()
    return V, 1
    """

change_taken_for_error = sweep(BOUND, "tol")
"""you stop when a sweep's change is below `tol`. Many more small changes are still to come, and
the error is their sum. Use the handout's bound."""

bound_upside_down = [sweep(BOUND, "tol * gamma / (1 - gamma)"), sweep(BOUND, "tol / (1 - gamma)")]
"""your bound is upside down. The nearer gamma is to 1, the smaller the last change must be."""

averages_the_actions = sweep(".max(axis=1)", ".mean(axis=1)")
"""you take the mean of the actions. A state's optimal value is that of its best action."""

maximum_starts_at_zero = sweep("axis=1", "axis=1, initial=0")
"""your maximum over the actions never goes below 0. A state may have only bad actions."""

stops_at_once = [*(sweep(BOUND, f"{BOUND} or n == {n}") for n in (1, 2)), sweep(IN_PLACE)]
"""you stop after a sweep or two. That happens if the old and the new values are one array:
`old = V` makes no copy, so the change between them is always 0."""

misses_a_fall = sweep(CHANGE, "(V - old).max()")
"""you stop while values are still falling. Take the size of each change, whatever its sign."""

watches_part = [sweep(CHANGE, f"abs(V - old){part}") for part in ("[-1]", ".min()", ".mean()")]
"""you stop as soon as some values have settled. The bound needs the sweep's largest change."""

limited = [sweep(BOUND, f"{BOUND} or n == {n}") for n in (100, 1000)]
"""you stop after a fixed number of sweeps. With gamma near 1 it takes thousands."""

tol_ignored = [sweep(BOUND, own) for own in ("1e-6", "1e-8", "1e-10")]
"""you stop at a threshold of your own. Work it out from `tol` and gamma."""

sweeps_not_counted = sweep("return V, n", "return V, 0")
"""the number that you return is not that of your sweeps. Add 1 for each pass over all states."""

returns_values_alone = sweep("return V, n", "return V")
"""you do not return a pair. Return V, and then the number of sweeps."""
