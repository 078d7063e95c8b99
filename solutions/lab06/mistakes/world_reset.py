from rlgrade.authoring.mistakes import Block
from solutions import reset_mistakes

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
    start = (options or {}).get("start")
    self.state = [60, 72, 120, 132][self.np_random.integers(4)] if start is None else start
    return self.state, {}
    """,
)
SHARED = {reset: reset_mistakes}

too_few_states = [spaces("144", size) for size in ("12", "143")]
"""your observation space is too small. Every cell is a state. `Discrete(n)` ends at n - 1."""

seeded_at_every_reset = [reset("=seed", "=seed or 0"), reset("(4)", "(1)")]
"""every episode starts in one cell. Draw it in `reset`, and keep a seed of None as None."""

last_start_never_drawn = reset("(4)", "(3)")
"""the last S is never drawn. NumPy's `integers` already leaves out its upper bound."""

starts_transposed = reset("60, 72, 120, 132", "5, 6, 10, 11")
"""your starts lie along the top edge, so rows and columns are swapped in the state."""

start_zero_ignored = reset("start is None", "not start")
"""a start in state 0 is taken for no start. In Python 0 is false, so ask for the key."""

start_option_sticks = reset("start = ", "start = self.old = ", '")', '", vars(self).get("old"))')
"""a chosen start is remembered for later episodes. It holds for one episode only."""
