from rlgrade.authoring.mistakes import Block

chakra = Block("Chakra.reward", "return -math.hypot(*position)")
bowl = Block("VishamC.reward", "x, y = position\nreturn -(0.5 * x * x + 5 * y * y)")

reward_sign = [chakra("-", ""), bowl("-", ""), bowl("-(", "(-")]
"""your reward grows with the distance, but it is a cost. Negate all of it."""

reward_of_own_state = [chakra("position", "self.state"), bowl("position", "self.state")]
"""your reward reads `self.state`. It should be for the `position` that it is passed."""

distance_squared = chakra(")", ") ** 2")
"""chakra's reward uses the squared distance. Take the root."""

weights_swapped = bowl("x, y", "y, x")
"""vishamC's two weights are the wrong way round: y is the costly axis."""

bowl_rooted = bowl(")", ") ** 0.5")
"""you take a square root in vishamC. Only chakra has one."""
