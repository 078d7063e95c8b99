from rlgrade.authoring.mistakes import Block

spaces = Block(
    "PuddleWorld.__init__",
    """
    self.observation_space = gym.spaces.Discrete(144)
    self.action_space = gym.spaces.Discrete(4)
    """,
)
reset = Block(
    "PuddleWorld.reset",
    """
    super().reset(seed=seed)
    self.state = [60, 72, 120, 132][self.np_random.integers(4)]
    if options and "start" in options:
        self.state = options["start"]
    return self.state, {}
    """,
)
SEED, PICK = "super().reset(seed=seed)", "self.np_random.integers(4)"

too_few_states = [spaces("144", size) for size in ("12", "143")]
"""your observation space is too small. `Discrete(n)` holds 0 to n - 1, and every cell of the grid
is a state."""

seed_ignored = [reset(SEED, "self.np_random = np.random.default_rng(seed)"), reset(SEED, "")]
"""the seed does not fix the starts. Always hand it to `gym.Env`, and draw from `self.np_random`.
Make no generator of your own, and shuffle no list that you keep."""

seed_zero_ignored = reset("=seed", "=seed or None")
"""a seed of 0 is taken for no seed. In Python 0 is false, so compare with None."""

seeded_at_every_reset = [reset("=seed", "=seed or 0"), reset(PICK, "0")]
"""every episode starts in the same cell. Either the start is not drawn in `reset`, or the generator
is seeded anew even when `seed` is None."""

last_start_never_drawn = reset("(4)", "(3)")
"""the last S is never drawn. NumPy's `integers` already leaves out its upper bound."""

starts_transposed = reset("60, 72, 120, 132", "5, 6, 10, 11")
"""your starts lie along the top edge, so rows and columns are swapped in the state."""

start_option_ignored = reset("if options", "if False")
"""`reset` does not start in the state that `options` gives it."""

start_zero_ignored = reset('"start" in options', 'options.get("start")')
"""a start in state 0 is taken for no start. In Python 0 is false, so ask for the key."""

start_option_sticks = reset("if ", "options = self.old = options or vars(self).get('old')\nif ")
"""a chosen start is remembered for later episodes. It holds for one episode only."""

start_taken_out = reset('options["start"]', 'options.pop("start")')
"""`reset` takes the start out of `options`, as `pop` does. The dict is the caller's, who may use it
again: only read it."""

reset_without_info = reset(", {}", "")
"""`reset` returns the state alone, as in the old Gym. Gymnasium wants (state, info)."""
