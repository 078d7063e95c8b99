from rlgrade.authoring.mistakes import Block

from .optimum import at_each_time

LEGAL = {"policies": at_each_time}

plan = Block(
    "backward_induction",
    """
    V, pi = np.zeros((horizon + 1, len(R))), np.zeros((horizon, *R.shape))
    for t in range(horizon)[::-1]:
        Q = R + gamma * T @ V[t + 1]
        V[t], pi[t] = Q.max(axis=1), np.eye(R.shape[1])[Q.argmax(axis=1)]
    return V, pi
    """,
)

works_forwards = [plan("[::-1]", ""), plan("V[t + 1]", "V[t]")]
"""each step looks ahead to values that are still 0. Start at the last step, and work out the values
at time t from those at t + 1."""

indexed_by_steps_left = [
    plan("return V, pi", f"return {both}")
    for both in ("V[::-1], pi[::-1]", "V, pi[::-1]", "V[::-1], pi")
]
"""your results are in reverse order. Index t is for when t steps have been taken, not for when t
steps are left."""

first_step_left_out = plan("[::-1]", "[:0:-1]")
"""time 0 is never filled in. A range that counts down stops before its second number."""

last_row_left_out = plan("return V,", "return V[:-1],")
"""your V has no row for the time when no steps are left. It needs horizon + 1 rows."""

returns_first_values = plan("return V,", "return V[0],")
"""you return the values of one time alone. V needs a row for each time."""

one_policy_for_all_times = plan("return V, pi", "return V, [pi[0]] * horizon")
"""every time has the same policy. The best action depends on how many steps are left. If you reuse
one array, store a copy."""

induction_not_discounted = plan("gamma * T", "T")
"""gamma is left out. A time limit does not replace the discount."""

policy_looks_too_far = plan("[Q.argmax", "[(R + gamma * T @ Q.max(axis=1)).argmax")
"""the policy at time t looks ahead to V[t]. After the action, it is time t + 1."""
