from rlgrade.authoring.mistakes import Block
from solutions import reset_mistakes

init = Block(
    "PointWorld.__init__",
    """
    self.observation_space = gym.spaces.Box(-1, 1, (2,), float)
    self.action_space = gym.spaces.Box(-MAX_MOVE, MAX_MOVE, (2,))
    """,
)
start = Block(
    "PointWorld.draw_start",
    """
    while True:
        point = self.np_random.uniform(-1, 1, 2)
        if math.hypot(*point) > 0.9:
            return point
    """,
)
reset = Block(
    "PointWorld.reset",
    """
    super().reset(seed=seed)
    start = (options or {}).get("start")
    self.state = self.draw_start() if start is None else np.array(start, float)
    return self.state.copy(), {}
    """,
)
SHARED = {reset: reset_mistakes}
FAR = "math.hypot(*point)"

action_space_unit = init("-MAX_MOVE, MAX_MOVE", "-1, 1")
"""your action space runs from -1 to 1. It should say how far the point can move in one step."""

dtype_mismatch = init(", float", "")
"""your observations are float64, but their Box holds float32, its default. Give both one dtype."""

observation_not_array = [reset("self.state.copy()", f"{x}(self.state)") for x in ("list", "tuple")]
"""`reset` returns the position as a list or a tuple. A Box holds NumPy arrays."""

starts_too_near = [start("> 0.9", "> 0"), start("> 0.9", "< 0.9")]
"""some starts are within 0.9 of the origin. Draw again until one is farther out, and not nearer."""

start_distance_squared = start(FAR, "point @ point")
"""you compare the squared distance with 0.9, so no start is nearer than 0.95. Take the root."""

start_distance_by_axis = start(FAR, "abs(point).max()")
"""you ask for one coordinate beyond 0.9. Use the straight-line distance: (0.7, 0.7) is a start."""

starts_in_one_quadrant = start("uniform(-1, 1, 2)", "random(2)")
"""all your starts have positive x and y. Uniform draws run from 0 to 1 unless you give bounds."""

starts_miss_corners = start(FAR, f"1 > {FAR}")
"""no start is farther than 1 from the origin. The corners of the square are starts too."""
