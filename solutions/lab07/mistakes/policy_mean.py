from rlgrade.authoring.mistakes import Block

mean = Block("policy_mean")

no_bias_feature = mean("return state @ theta[:2]")
"""the last row of theta plays no part. The features are x, y and a constant 1."""

bias_feature_first = mean("return state @ theta[1:] + theta[0]")
"""your features are in the order 1, x, y. The constant comes last."""

theta_transposed = mean("return theta[:2] @ state + theta[2]")
"""you read a row of theta as an axis of the action. Rows are features, and columns are axes."""

axes_kept_apart = mean("return np.diag(theta) * state + theta[2]")
"""each axis of your mean uses only its own coordinate. Both depend on x and on y."""

mean_clipped = mean("return np.clip(state @ theta[:2] + theta[2], -MAX_MOVE, MAX_MOVE)")
"""you clip the mean. Only the world clips."""
