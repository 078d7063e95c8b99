from rlgrade.authoring.mistakes import Block

init = Block("LinearQEncoder.__init__")
x = Block(
    "LinearQEncoder.x",
    """
    box, n = self.env.observation_space, self.tilings
    position = 8 * (state - box.low) / (box.high - box.low)
    x, places = np.zeros(self.d), vars(self).setdefault("seen", {})
    for t in range(n):
        cell = [int(p + t * (2 * i + 1) / n) for i, p in enumerate(position.tolist())]
        tile = (t, action, *cell)
        if tile not in places and len(places) < self.d:
            places[tile] = len(places)
        x[places.get(tile, hash(tile) % self.d)] = 1
    return x
    """,
)
SHIFT, FIND, ROOM = (
    "t * (2 * i + 1)",
    "places.get(tile, hash(tile) % self.d)",
    " and len(places) < self.d",
)
GROWS = "self.max_size = tilings * self.n_actions * 9 ** env.observation_space.shape[0]"
REFUSES = "box = env.observation_space\nif {}: raise ValueError('unbounded')\n"
BOUNDS = ["False", "np.isinf(box.high).any()", "np.isinf(box.low).any()"]
CACHE = "position = vars(self).setdefault(str(id(state)), (state, position))[1]\nx, places"

tile_array_reused = x(
    "np.zeros(self.d)",
    "vars(self).setdefault('x_', np.zeros(self.d))",
    "for t in",
    "x[:] = 0\nfor t in",
)
"""`x` writes into the array that it returned before, so features that the caller still holds turn
into another pair's. Start each call with a new array of zeros."""

tilings_not_offset = [x(SHIFT, "0"), x(SHIFT, "t * n")]
"""your tilings lie on top of each other, or nearly, so together they see no more than one does.
Shift each by its own fraction of a tile: whole tiles change nothing, and tiny shifts next to
nothing."""

offset_in_one_dimension = [x(SHIFT, "t * (i == 0)"), x(SHIFT, "t * i")]
"""your tilings are shifted along one dimension only. Each dimension needs its shifts."""

shifts_in_eighths = x("/ n", "/ 8")
"""your shifts suit 8 tilings, but not this number. Each is a multiple of 1/`tilings` of a tile."""

features_concatenated = x("t, action,", "t,", "return x", "x[-1 - action] = 1\nreturn x")
"""you put features of the state beside features of the action. Then Q(s, a) = f(s) + g(a), and one
action is best everywhere. Each action needs its own tiles."""

action_ignored = x("t, action,", "t,")
"""your features do not depend on the action, so all actions always have the same value."""

tilings_share_places = [
    x("(t, action", "(action", SHIFT, shift) for shift in (SHIFT, "t", f"{SHIFT} % n")
]
"""fewer features are active than there are tilings. This happens when a tile's place does not
depend on its tiling, so that different tilings set the same feature."""

features_normalised = x("] = 1", "] = 1 / n")
"""you divide the features by the number of tilings. They are 0 or 1: it is alpha that is divided,
by whoever builds the agent."""

state_not_scaled = x(" / (box.high - box.low)", "")
"""your tiles suit only a box that runs from 0 to 1. Each dimension has its own range, and a tile
spans an eighth of that."""

one_tile_across = x("8 * ", "")
"""your tiles are far too wide in every box. After scaling a state to run from 0 to 1, multiply by
the number of tiles across."""

upper_edge_spills = x(SHIFT, "t", FIND, "np.polyval([action * n + t, *cell], 8) % self.d")
"""near the upper edge, a tile's coordinate runs past the end of its row, into the next row, tiling
or action. A shifted tiling needs one more tile in each dimension."""

last_tile_clamped = x(f"int(p + {SHIFT} / n)", "min(int(p + t / n), 7)")
"""you clamp a tile's coordinate, so the last tile of a shifted tiling is up to twice as wide. A
shifted tiling needs one more tile in each dimension."""

table_overflows = x(ROOM, "")
"""a tile is given an index past the end of the table. When the tiles outnumber the places, they
must share."""

max_size_ignored = x(ROOM, "") | init(
    REFUSES.format("not box.is_bounded()") + f"{GROWS}\nself.w = np.zeros(self.d)"
)
"""`d` grows with the number of tiles, past `max_size`. When the tiles outnumber the places, they
must share."""

overflow_not_spread = [x("hash(tile) % self.d", place) for place in ("-1", "sum(tile)")]
"""once the table is full, new tiles are dropped or crowd into a few places, so new states cannot be
told apart. Spread them over the table, with a hash for example."""

features_change = x("hash(tile) % self.d", "random.randrange(self.d)")
"""a pair's features differ from one call to the next, so its weights lose their meaning. Whatever
is random or assigned must be settled once, and never cleared."""

features_cached_by_identity = x("x, places", CACHE)
"""`x` remembers features by which array it got. One array can hold different states."""

state_edited = [
    x("position = 8 * (state - box.low)", f"{first}state -= box.low\nposition = 8 * state")
    for first in ("", "state = np.asarray(state, float)\n")
]
"""`x` changes the caller's array, as `state -= ...` does. The agent needs that state again."""

unbounded_accepted = [x() | init(REFUSES.format(test)) for test in BOUNDS]
"""a box with an infinite bound gets through. One such bound, lower or upper, in any one dimension,
is enough to make the scaling meaningless."""
