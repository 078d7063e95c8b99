from rlgrade.authoring.mistakes import Block

update = Block("LinUCB.update", "self.A += np.outer(x, x)\nself.b += reward * x")
scores = Block(
    "LinUCB.scores",
    """
    inverse = np.linalg.inv(self.A)
    theta = inverse @ self.b
    return [theta @ x + self.c * np.sqrt(x @ inverse @ x) for x in features]
    """,
)

inner_product = update("np.outer(x, x)", "x @ x")
"""you add one number to all of `A`. For a vector, `x @ x.T` is the inner product: use the outer."""

reward_left_out = update("reward * x", "x")
"""you add x to `b` without multiplying it by the reward."""

bonus_not_inverted = scores("x @ inverse", "x @ self.A")
"""the bonus uses `A`, so it grows with experience. It uses the inverse of `A`."""

bonus_without_root = scores("np.sqrt", "")
"""the bonus has no square root."""

theta_not_inverted = scores("inverse @ self.b", "self.A @ self.b")
"""theta is `A` times `b`. It is the inverse of `A` times `b`."""
