from rlgrade.authoring.mistakes import Block

bound = Block(
    "optimistic_bound",
    """
    cells = [(y, x, letter) for y, row in enumerate(desc) for x, letter in enumerate(row)]
    gy, gx, _ = next(cell for cell in cells if cell[2] == "G")
    away = [(abs(y - gy) + abs(x - gx), letter) for y, x, letter in cells]
    return [0 if letter in "GH" else gamma ** (d - 1) for d, letter in away]
    """,
)
DISTANCE, GAPS = "abs(y - gy) + abs(x - gx)", "(abs(y - gy), abs(x - gx))"
GOAL_TOO = '"GH"', '"H"'

bound_uses_d = [bound("d - 1", "d"), bound("d - 1", "d", *GOAL_TOO)]
"""your exponent is d. It should be d - 1, since the first move is not discounted."""

bound_values_holes = bound('"GH"', '"G"')
"""holes get a value. They are worth 0."""

bound_values_goal = [bound(*GOAL_TOO), bound(*GOAL_TOO, "d - 1", "max(d - 1, 0)")]
"""the goal gets a value. Its reward is paid on the way in, and from there nothing follows."""

goal_in_corner = bound("= next", "= cells[-1] or next")
"""you take the goal to be in the last corner. Look for the letter G."""

bound_distance_signed = bound(DISTANCE, "gy - y + gx - x")
"""your distance can be negative. Take the absolute value of each difference."""

bound_not_manhattan = [bound(DISTANCE, f + GAPS) for f in ("math.hypot", "max")]
"""your distance cuts corners. The Manhattan distance is rows apart plus columns apart."""
