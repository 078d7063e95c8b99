from rlgrade.authoring.mistakes import Block

d = Block("OneHotEncoder.d")
x = Block(
    "OneHotEncoder.x",
    """
    x = np.zeros(self.d)
    x[state * self.n_actions + action] = 1
    return x
    """,
)
PLACE, KEPT = "state * self.n_actions + action", "vars(self).setdefault('kept', np.zeros(self.d))"
TWO = x(PLACE, "[state, self.d - self.n_actions + action]")

one_hot_concatenated = [TWO, TWO | d("return int(self.env.observation_space.n) + self.n_actions")]
"""you have one feature for each state and one for each action. Then an action's advantage is the
same in every state. Each pair needs its own."""

pairs_share_a_place = [x(PLACE, "state + action"), x(PLACE, "state * action")]
"""two pairs get the same place. Read the pair as a two-digit number: which base does it need?"""

one_hot_never_cleared = x("np.zeros(self.d)", KEPT)
"""more than one feature is active. A vector that you keep still holds the ones of earlier calls."""

one_hot_array_reused = x("np.zeros(self.d)", f"{KEPT}\nx[:] = 0")
"""`x` writes over the array that it returned before. Start each call with a new array of zeros."""
