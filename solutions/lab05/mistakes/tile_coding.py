from rlgrade.authoring.mistakes import Block

from .one_hot import KEPT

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
SHIFT, ROOM = "t * (2 * i + 1)", " and len(places) < self.d"
FIND = "places.get(tile, hash(tile) % self.d)"
GROWS = "self.max_size = tilings * self.n_actions * 9 ** env.observation_space.shape[0]"
REFUSES = "box = env.observation_space\nif {}: raise ValueError('unbounded')\n"
BOUNDS = ["False", "np.isinf(box.high).any()", "np.isinf(box.low).any()"]
CACHE = "position = vars(self).setdefault(str(id(state)), (state, position))[1]\nx, places"

tile_array_reused = x("np.zeros(self.d)", KEPT, "for t in", "x[:] = 0\nfor t in")
"""`x` writes over the array that it returned before. Start each call with a new array of zeros."""

tilings_not_offset = [x(SHIFT, "0"), x(SHIFT, "t * n")]
"""your tilings lie on top of each other, or nearly, so together they see no more than one does.
Shift each by its own fraction of a tile. Whole tiles, and tiny shifts, do not help."""

offset_in_one_dimension = [x(SHIFT, "t * (i == 0)"), x(SHIFT, "t * i")]
"""your tilings are shifted along one dimension only. Each dimension needs its shifts."""

shifts_in_eighths = x("/ n", "/ 8")
"""your shifts suit 8 tilings, but not this number. Each is a multiple of 1/`tilings` of a tile."""

features_concatenated = x("t, action,", "t,", "return x", "x[-1 - action] = 1\nreturn x")
"""you put features of the state beside features of the action. Then Q(s, a) = f(s) + g(a), and one
action is best everywhere. Each action needs its own tiles."""

action_ignored = x("t, action,", "t,")
"""your features do not depend on the action, so all actions always have the same value."""

tilings_share_places = [x("(t, a", "(a", SHIFT, shift) for shift in (SHIFT, "t", f"{SHIFT} % n")]
"""too few features are active, because different tilings set the same one. Each needs its own."""

features_normalised = x("] = 1", "] = 1 / n")
"""you divide the features by the number of tilings. They are 0 or 1: the caller divides alpha."""

state_not_scaled = x(" / (box.high - box.low)", "")
"""your tiles suit only a box from 0 to 1. A tile spans an eighth of its own dimension's range."""

one_tile_across = x("8 * ", "")
"""your tiles are far too wide. Scale the state to run from 0 to 1, then multiply by 8."""

upper_edge_spills = x(SHIFT, "t", FIND, "np.polyval([action * n + t, *cell], 8) % self.d")
"""near the upper edge, a tile's coordinate runs past the end of its row, into the next row, tiling
or action. A shifted tiling needs one more tile in each dimension."""

last_tile_clamped = x(f"int(p + {SHIFT} / n)", "min(int(p + t / n), 7)")
"""you clamp a tile's coordinate, so the last tile of a shifted tiling is up to twice as wide. A
shifted tiling needs one more tile in each dimension."""

table_overflows = x(ROOM, "")
"""an index runs past the end of the table. When tiles outnumber the places, they must share."""

max_size_ignored = x(ROOM, "") | init(
    REFUSES.format("not box.is_bounded()") + f"{GROWS}\nself.w = np.zeros(self.d)"
)
"""`d` grows past `max_size`. When the tiles outnumber the places, they must share."""

overflow_not_spread = [x("hash(tile) % self.d", place) for place in ("-1", "sum(tile)")]
"""once the table is full, new tiles are dropped or crowd together. Spread them, as a hash does."""

features_change = x("hash(tile) % self.d", "random.randrange(self.d)")
"""a pair's features change between calls. Settle what is random or assigned once, and keep it."""

features_cached_by_identity = x("x, places", CACHE)
"""`x` remembers features by which array it got. One array can hold different states."""

state_edited = [
    x("position = 8 * (state - box.low)", f"{first}state -= box.low\nposition = 8 * state")
    for first in ("", "state = np.asarray(state, float)\n")
]
"""`x` changes the caller's array, as `state -= ...` does. The agent needs that state again."""

unbounded_accepted = [x() | init(REFUSES.format(test)) for test in BOUNDS]
"""a box with an infinite bound gets through. Test both bounds, in every dimension."""
