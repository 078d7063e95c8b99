from rlgrade.authoring.mistakes import Block

LENGTH = "np.linalg.norm(gradient)"
unit = Block("normalize", f"length = {LENGTH} + 1e-8\nreturn gradient / length")
PARTS = ("np.linalg.norm(gradient, axis=0)", "np.linalg.norm(gradient, axis=1)[:, None]")
NORMS = ("np.linalg.norm(gradient, 2)", "abs(gradient).sum()", "abs(gradient).max()")

normalised_by_part = [unit(LENGTH, part) for part in (*PARTS, "abs(gradient)")]
"""you scale each row, column or entry on its own. One length serves the whole matrix."""

wrong_norm = [unit(LENGTH, norm) for norm in (*NORMS, "(gradient**2).sum()")]
"""your length is not the root of the sum of the squares. Nor is NumPy's matrix norm of order 2."""

no_epsilon = [unit(" + 1e-8", ""), unit(f"{LENGTH} + 1e-8", f"max({LENGTH}, 1e-8)")]
"""the 1e-8 is not added to the length. It is there so that a zero gradient does not become 0/0."""

only_shrinks = unit(f"{LENGTH} + 1e-8", f"max({LENGTH}, 1)")
"""you leave a short gradient as it is. Every gradient is scaled, up or down."""

gradient_overwritten = unit("gradient / length", "np.divide(gradient, length, out=gradient)")
"""you divide the caller's array in place. Return a new one."""
