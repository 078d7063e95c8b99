from rlgrade.authoring.mistakes import Block

from .averages import BEST, DIVIDED, LIKELIEST, MEAN

sweep = Block(
    "evaluate_by_sweeps",
    """
    V = np.zeros(len(R))
    for n in range(1, 10**9):
        Q = R + gamma * T @ V
        old, V = V, (policy * Q).sum(axis=1)
        if np.abs(V - old).max() < theta:
            return V
    """,
)
CHANGE = "np.abs(V - old).max()"
IN_PLACE = """
    V = np.zeros(len(R))
    for s in range(len(R)):
        V[s] = policy[s] @ (R[s] + gamma * T[s] @ V)
    return V
    """

sweeps_take_the_best = sweep(*BEST, "10**9", "5000", "< theta", "< theta or n == 4999")
"""you take each state's best action. To evaluate a policy, weight the actions by its chances."""

sweeps_ignore_the_policy = sweep(*MEAN)
"""you take the plain mean of the actions. Weight each by the policy's chance of it."""

sweeps_follow_one_action = sweep(*LIKELIEST)
"""you follow only the policy's likeliest action. Every action counts, by its chance."""

sweeps_average_twice = sweep(*DIVIDED)
"""you take a mean after weighting by the policy. Its chances add up to 1 already, so take a sum."""

sweeps_stop_at_once = [
    sweep("< theta", "< theta or n == 1"),
    sweep("< theta", "< theta or n == 2"),
    sweep(IN_PLACE),
]
"""you stop after a sweep or two. That happens if the old and the new values are one array:
`old = V` makes no copy, so the change between them is always 0."""

sweeps_miss_a_fall = sweep(CHANGE, "(V - old).max()")
"""you stop while values are still falling. Take the size of each change, whatever its sign."""

sweeps_watch_part = [
    sweep(CHANGE, change)
    for change in ("abs(V - old)[-1]", "abs(V - old).min()", "abs(V - old).mean()")
]
"""you stop as soon as some values have settled. It is the largest change of the whole sweep that
must be below `theta`."""

sweeps_limited = [sweep("< theta", f"< theta or n == {n}") for n in (100, 1000)]
"""you stop after a fixed number of sweeps. With gamma near 1 it takes thousands."""

sweeps_use_allclose = sweep(f"{CHANGE} < theta", "np.allclose(V, old, atol=theta)")
"""`np.allclose` adds a relative tolerance of its own, which stops you before `theta` would."""

theta_ignored = [sweep("< theta", f"< {own}") for own in (1e-10, 1e-8)]
"""you stop at a threshold of your own. Use the `theta` that you are given."""
