from rlgrade.authoring.mistakes import Block

density = Block(
    "log_prob",
    """
    gap = action - policy_mean(theta, state)
    log = -0.5 * (gap @ gap) - np.log(2 * np.pi)
    return log
    """,
)
TINY = (0, 1e-8, 1e-10, 1e-12, 1e-300)

constant_left_out = density("np.log(2 * np.pi)", "0")
"""the density's constant factor is missing. The gradient does not need it, but `log_prob` does."""

constant_for_one_axis = density("np.log", "0.5 * np.log")
"""your constant is that of one axis. The density is a product over two."""

half_left_out = density("0.5 * ", "")
"""the squared distance is not halved."""

distance_not_squared = density("(gap @ gap)", "np.linalg.norm(gap)")
"""you use the distance from the mean where its square belongs."""

density_not_logged = density("return log", "return np.exp(log)")
"""you return the density, and not its logarithm."""

log_prob_sign = density("return log", "return -log")
"""you return minus the log-density, as a loss would be."""

density_underflows = [density("return log", f"return np.log(np.exp(log) + {x})") for x in TINY]
"""you work out the density, which rounds to 0 far from the mean. Take the logarithm on paper."""
