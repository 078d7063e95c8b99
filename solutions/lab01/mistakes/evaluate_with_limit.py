from rlgrade.authoring.mistakes import Block

from .averages import BEST, DIVIDED, LIKELIEST, MEAN

sweep = Block(
    "evaluate_with_limit",
    """
    V = np.zeros(len(R))
    for _ in range(horizon):
        Q = R + gamma * T @ V
        V = (policy * Q).sum(axis=1)
    return V
    """,
)
IN_PLACE = """
    V = np.zeros(len(R))
    for _, s in np.ndindex(horizon, len(R)):
        V[s] = policy[s] @ (R[s] + gamma * T[s] @ V)
    return V
    """

one_step_too_many = sweep("(horizon)", "(horizon + 1)")
"""you count one step too many."""

one_step_too_few = sweep("(horizon)", "(horizon - 1)")
"""you count one step too few."""

limit_updates_in_place = sweep(IN_PLACE)
"""you update V in place, so later states see values that already include this step. Here each sweep
must read only the values of the sweep before."""

limit_takes_the_best = sweep(*BEST)
"""you take each state's best action. To evaluate a policy, weight the actions by its chances."""

limit_ignores_the_policy = sweep(*MEAN)
"""you take the plain mean of the actions. Weight each by the policy's chance of it."""

limit_follows_one_action = sweep(*LIKELIEST)
"""you follow only the policy's likeliest action. Every action counts, by its chance."""

limit_averages_twice = sweep(*DIVIDED)
"""you take a mean after weighting by the policy. Its chances add up to 1 already, so take a sum."""

limit_not_discounted = sweep("gamma * T", "T")
"""gamma is left out. A time limit does not replace the discount."""
