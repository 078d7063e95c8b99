from rlgrade.authoring.mistakes import Block

score = Block(
    "grad_log_prob",
    """
    g = np.outer([*state, 1], action - policy_mean(theta, state))
    return g
    """,
)

score_at_clipped_action = score("action", "action.clip(-MAX_MOVE, MAX_MOVE)")
"""you take the score at the clipped action. The policy drew the unclipped one."""

score_sign = score("return g", "return -g")
"""your score points the wrong way. It should move the mean towards the action."""

score_ignores_mean = score("policy_mean(theta, state)", "0")
"""your score uses the action, not its distance from the mean. That is right only at theta = 0."""

score_without_bias = score("1]", "0]")
"""the last row of your score is 0, so the bias is never learned. Its feature is the constant 1."""

score_bias_first = score("*state, 1", "1, *state")
"""your score's rows are in the order 1, x, y. The constant comes last."""

score_transposed = [score("return g", "return g.T"), score("return g", "return g.T.reshape(3, 2)")]
"""your score is transposed, and no reshape fixes that. Rows are features, and columns are axes."""

score_doubled = score("return g", "return 2 * g")
"""your score is twice too large. The 2 from the square cancels the half in front of it."""

score_normalised = score("return g", "return g / (np.linalg.norm(g) + 1e-8)")
"""you normalise each score. That is done once, to the whole batch's gradient."""

score_cut_to_integers = score("return g", "return g.astype(theta.dtype)")
"""an integer theta makes your score integers, as in `np.zeros_like`. Make an array of floats."""
