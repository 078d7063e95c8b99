from rlgrade.authoring.mistakes import Block

solve = Block(
    "evaluate_exactly",
    """
    moves = np.einsum("sa,sat->st", policy, T)
    rewards = np.einsum("sa,sa->s", policy, R)
    return np.linalg.solve(np.eye(len(R)) - gamma * moves, rewards)
    """,
)
MOVES, REWARDS = 'np.einsum("sa,sat->st", policy, T)', 'np.einsum("sa,sa->s", policy, R)'

system_transposed = solve("->st", "->ts")
"""your matrix is transposed. A row is for the state that you leave, and a column for the next."""

system_has_wrong_sign = solve("- gamma", "+ gamma")
"""you add the discounted transitions to the identity. They change sign when they move to the left
side of the equation."""

system_not_discounted = solve(
    "gamma * moves", "moves", "solve(", "lstsq(", "rewards)", "rewards)[0]"
)
"""gamma is missing from your equations."""

ones_for_identity = solve("np.eye(len(R))", "1", "solve(", "lstsq(", "rewards)", "rewards)[0]")
"""you subtract from 1, which NumPy does in every entry. You need the identity matrix, `np.eye`."""

solved_reward_discounted = solve(", rewards)", ", gamma * rewards)")
"""gamma multiplies the reward as well. Only what comes after the reward is discounted."""

solve_ignores_the_policy = [
    solve(MOVES, "T.mean(axis=1)"),
    solve(REWARDS, "R.mean(axis=1)"),
    solve(REWARDS, "R.sum(axis=1)"),
    solve(MOVES, "T.mean(axis=1)", REWARDS, "R.mean(axis=1)"),
]
"""the rewards or the transitions are not weighted by the policy. Both must be."""

solve_follows_one_action = solve("moves =", "policy = np.eye(len(R.T))[policy.argmax(1)]\nmoves =")
"""you follow only the policy's likeliest action. Every action counts, by its chance."""

solve_keeps_last_action = solve(MOVES, "policy[:, -1:] * T[:, -1]")
"""only the last action counts in your transitions. Add up the actions, and do not overwrite."""

returns_a_column = solve(", rewards)", ", rewards[:, None])")
"""your V is a column, with shape (states, 1). Return the shape (states,)."""
