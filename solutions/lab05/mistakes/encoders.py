"""Mistakes in action values, greedy actions and features."""

from rlgrade.authoring.mistakes import ways

DOT = "self.x(state, action).dot(self.w)"
HAS_MASK = 'info is not None and "action_mask" in info'
FILTER = '[action for action in actions if info["action_mask"][action]]'
PAIR = "return actions, [self.Q(state, action) for action in actions]"
ASK = "actions, values = self.get_Qs(state, info)"
DRAW = "self.rng.choice(winners)"
PLACE = "one_hot[state * self.n_actions + action] = 1.0"
SHIFT = "tiling * (2 * i + 1)"
TILE = "tile = (tiling, action, *corner)"
SCALE = "TILES * tilings / (box.high - self.low)"
FIND = "self.places.get(tile, hash(tile) % max_size)"
ROOM = " and len(self.places) < max_size"
SET = "tiles[self.active(action, *map(int, position.tolist()))] = 1.0"
BOUNDED = "not box.is_bounded()"
KEPT = 'vars(self).setdefault("v", np.zeros(self.d))'
REUSED = (
    "`x` writes into the array that it returned before, so features that the caller still holds "
    "turn into another pair's. Start each call with a new array of zeros."
)
# A dense layout with 8 tiles to a row, though a shifted tiling needs 9.
DENSE = "np.polyval([action * tilings + tiling, *at], TILES) % max_size"
AT = f"at = [(n + tiling) // tilings for n in notches]\n                {TILE}"

MISTAKES = [
    *ways(
        "features_taken_as_binary",
        "q_values",
        "`Q` adds up the weights of the nonzero features. That is the inner product only when "
        "every feature is 0 or 1.",
        {DOT: "self.w[self.x(state, action) != 0].sum()"},
        {DOT: "self.w[self.x(state, action) > 0].sum()"},
        {DOT: "self.w[self.x(state, action) == 1].sum()"},
    ),
    *ways(
        "value_is_a_mean",
        "q_values",
        "`Q` averages the weighted features. The inner product is their sum.",
        {DOT: f"{DOT} / self.d"},
        {DOT: f"{DOT} / np.count_nonzero(self.x(state, action))"},
    ),
    *ways(
        "mask_ignored",
        "q_values",
        '`get_Qs` lists every action, even those that `info["action_mask"]` forbids.',
        {HAS_MASK: "False"},
    ),
    *ways(
        "mask_for_some_states",
        "q_values",
        "your mask works for some kinds of state only. Integers, tuples and arrays all need it.",
        {HAS_MASK: f"{HAS_MASK} and not isinstance(state, np.ndarray)"},
        {HAS_MASK: f"{HAS_MASK} and isinstance(state, int)"},
    ),
    *ways(
        "mask_used_as_indices",
        "q_values",
        "the mask holds the integers 0 and 1, so indexing with it picks the actions 0 and 1. "
        "Only an array of booleans selects.",
        {FILTER: 'np.array(actions)[info["action_mask"]].tolist()'},
    ),
    *ways(
        "mask_inverted",
        "q_values",
        "you keep the actions whose mask entry is 0. A 1 means legal.",
        {FILTER: FILTER.replace("if info", "if not info")},
    ),
    *ways(
        "mask_remembered",
        "q_values",
        "an earlier call's mask is still in force. A mask holds for the call that it comes with.",
        {
            f"if {HAS_MASK}:": 'info = self.kept = info or getattr(self, "kept", None)\n'
            f"        if {HAS_MASK}:"
        },
    ),
    *ways(
        "values_not_masked",
        "q_values",
        "you mask the actions but not the values, so the two no longer line up.",
        {PAIR: "return actions, [self.Q(state, a) for a in range(self.n_actions)]"},
    ),
    *ways(
        "values_before_actions",
        "q_values",
        "`get_Qs` returns the values first. The order is (actions, values).",
        {PAIR: "return [self.Q(state, action) for action in actions], actions"},
    ),
    *ways(
        "ties_not_random",
        "optimal_action",
        "a tie always goes to the same action, as it does with `argmax`. With w = 0 everything is "
        "tied, so draw among all the best actions.",
        {DRAW: "winners[0]"},
        {DRAW: "winners[-1]"},
    ),
    *ways(
        "ties_only_when_all_equal",
        "optimal_action",
        "you draw at random only when all the values are equal. A tie among some of them needs a "
        "draw too.",
        {DRAW: f"{DRAW} if len(winners) == len(actions) else winners[0]"},
        {DRAW: f"{DRAW} if len(winners) == len(actions) else winners[-1]"},
    ),
    *ways(
        "position_for_action",
        "optimal_action",
        "you return the best value's position in the list. Under a mask, that is not the action.",
        {"[actions[i] for i, value": "[i for i, value"},
    ),
    *ways(
        "greedy_ignores_mask",
        "optimal_action",
        "`get_optimal_action` chooses among all the actions. Pass `info` on.",
        {ASK: ASK.replace(", info", "")},
    ),
    *ways(
        "illegal_worth_zero",
        "optimal_action",
        "you give illegal actions the value 0, which wins when the legal values are negative.",
        {
            ASK: f"{ASK}\n        worth = dict(zip(actions, values))\n"
            "        actions = range(self.n_actions)\n"
            "        values = [worth.get(a, 0) for a in actions]"
        },
    ),
    *ways(
        "picks_the_worst",
        "optimal_action",
        "you choose the lowest value. Values are returns, not costs: higher is better.",
        {"highest = max(values)": "highest = min(values)"},
    ),
    *ways(
        "one_hot_concatenated",
        "one_hot",
        "you have one feature for each state and one for each action. Then an action's advantage "
        "is the same in every state. Each pair needs its own.",
        {
            ".n) * self.n_actions": ".n) + self.n_actions",
            PLACE: "one_hot[[state, self.d - self.n_actions + action]] = 1.0",
        },
        {PLACE: "one_hot[[state, self.d - self.n_actions + action]] = 1.0"},
    ),
    *ways(
        "pairs_share_a_place",
        "one_hot",
        "your index gives two pairs the same place. Think of the pair as a number with two digits, "
        "and check which base it needs.",
        {PLACE: "one_hot[state + action] = 1.0"},
        {PLACE: "one_hot[state * action] = 1.0"},
    ),
    *ways(
        "one_hot_never_cleared",
        "one_hot",
        "more than one feature is active. If you keep the vector between calls, the earlier ones "
        "are still set.",
        {"one_hot = np.zeros(self.d)": f"one_hot = {KEPT}"},
    ),
    *ways(
        "one_hot_array_reused",
        "one_hot",
        REUSED,
        {"one_hot = np.zeros(self.d)": f"one_hot = {KEPT}\n        one_hot[:] = 0"},
    ),
    *ways(
        "tile_array_reused",
        "tile_coding",
        REUSED,
        {"tiles = np.zeros(self.d)": f"tiles = {KEPT}\n        tiles[:] = 0"},
    ),
    *ways(
        "tilings_not_offset",
        "tile_coding",
        "your tilings lie on top of each other, or nearly, so together they see no more than one "
        "does. Shift each by its own fraction of a tile: whole tiles change nothing, and tiny "
        "shifts next to nothing.",
        {SHIFT: "0"},
        {SHIFT: "tiling * tilings"},
    ),
    *ways(
        "offset_in_one_dimension",
        "tile_coding",
        "your tilings are shifted along one dimension only. Each dimension needs its shifts.",
        {SHIFT: "tiling * (i == 0)"},
        {SHIFT: "tiling * i"},
    ),
    *ways(
        "features_concatenated",
        "tile_coding",
        "you put features of the state beside features of the action. Then Q(s, a) = f(s) + g(a), "
        "and one action is best everywhere. Each action needs its own tiles.",
        {
            TILE: "tile = (tiling, *corner)",
            SET: f"{SET}\n        tiles[-1 - action] = 1.0",
        },
    ),
    *ways(
        "action_ignored",
        "tile_coding",
        "your features do not depend on the action, so all actions always have the same value.",
        {TILE: "tile = (tiling, *corner)"},
    ),
    *ways(
        "tilings_share_places",
        "tile_coding",
        "fewer features are active than there are tilings. This happens when a tile's place does "
        "not depend on its tiling, so that different tilings set the same feature.",
        {TILE: "tile = (action, *corner)"},
    ),
    *ways(
        "features_normalised",
        "tile_coding",
        "you divide the features by the number of tilings. They are 0 or 1: it is alpha that is "
        "divided, by whoever builds the agent.",
        {SET: SET.replace("1.0", "1 / self.tilings")},
    ),
    *ways(
        "state_not_scaled",
        "tile_coding",
        "your tiles suit only a box that runs from 0 to 1. Each dimension has its own range, "
        "and a tile spans an eighth of that.",
        {SCALE: "TILES * tilings"},
    ),
    *ways(
        "one_tile_across",
        "tile_coding",
        "your tiles are far too wide in every box. After scaling a state to run from 0 to 1, "
        "multiply by the number of tiles across.",
        {SCALE: "tilings / (box.high - self.low)"},
    ),
    *ways(
        "upper_edge_spills",
        "tile_coding",
        "near the upper edge, a tile's coordinate runs past the end of its row, into the next row, "
        "tiling or action. A shifted tiling needs one more tile in each dimension.",
        {TILE: AT, FIND: DENSE},
    ),
    *ways(
        "table_overflows",
        "tile_coding",
        "a tile is given an index past the end of the table. When the tiles outnumber the places, "
        "they must share.",
        {ROOM: ""},
    ),
    *ways(
        "max_size_ignored",
        "tile_coding",
        "`d` grows with the number of tiles, past `max_size`. When the tiles outnumber the places, "
        "they must share.",
        {
            "return self.max_size": "k = self.env.observation_space.shape[0]\n"
            "        return self.tilings * self.n_actions * 9**k",
            ROOM: "",
        },
    ),
    *ways(
        "overflow_not_spread",
        "tile_coding",
        "once the table is full, all new tiles are dropped or go to one place, so new states "
        "cannot be told apart. Spread them over the table, with a hash for example.",
        {FIND: "self.places.get(tile, max_size - 1)"},
    ),
    *ways(
        "features_change",
        "tile_coding",
        "a pair's features differ from one call to the next, so its weights lose their meaning. "
        "Whatever is random or assigned must be settled once, and never cleared.",
        {"maxsize=2**14": "maxsize=0", "hash(tile) % max_size": "random.randrange(max_size)"},
    ),
    *ways(
        "state_edited",
        "tile_coding",
        "`x` changes the caller's array, as `state -= ...` does. The agent needs that state again.",
        {"position = (state - self.low)": "state -= self.low\n        position = state"},
        {
            "position = (state - self.low)": "state = np.asarray(state, dtype=float)\n"
            "        state -= self.low\n        position = state"
        },
    ),
    *ways(
        "unbounded_accepted",
        "tile_coding",
        "a box with an infinite bound gets through. One such bound, lower or upper, in any one "
        "dimension, is enough to make the scaling meaningless.",
        {BOUNDED: "False"},
        {BOUNDED: "np.isinf(box.high).any()"},
        {BOUNDED: "np.isinf(box.low).any()"},
        {BOUNDED: "np.isinf(box.high - box.low).all()"},
    ),
]
