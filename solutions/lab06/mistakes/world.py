"""Mistakes in the environment."""

from rlgrade.authoring.mistakes import ways

SEED = "super().reset(seed=seed)"
PICK = "self.np_random.integers(len(starts))"
OPTION = 'if options and "start" in options:'
SLIP = "self.np_random.random() < 0.1"
OTHERS = "[way for way in MOVES if way != action]"
ROW = "min(max(row + down, 0), SIZE - 1)"
COLUMN = "min(max(column + across, 0), SIZE - 1)"
INSIDE = "0 <= row + MOVES[way][0] < SIZE and 0 <= column + MOVES[way][1] < SIZE"
GUST = "self.wind and self.np_random.random() < 0.5"
PUSH = "min(column + 1, SIZE - 1)"
WIND = f"        if {GUST}:\n            column = {PUSH}\n"
MOVE = "        down, across = MOVES[action]\n"
START = "        row, column = divmod(self.state, SIZE)\n"
STORE = "self.state = SIZE * row + column"
LETTER = "        letter = MAP[row][column]\n"
ARRIVED = "arrived = letter == self.goal"
RESULT = "return self.state, reward, arrived, False, {}"


def wrong_pay(condition: str, reward: str) -> dict[str, str]:
    return {RESULT: f"reward = {reward} if {condition} else reward\n        {RESULT}"}


MISTAKES = [
    *ways(
        "too_few_states",
        "world_reset",
        "your observation space is too small. `Discrete(n)` holds 0 to n - 1, and every cell of "
        "the grid is a state.",
        {"Discrete(SIZE * SIZE)": "Discrete(SIZE)"},
        {"Discrete(SIZE * SIZE)": "Discrete(SIZE * SIZE - 1)"},
    ),
    *ways(
        "seed_ignored",
        "world_reset",
        "the seed does not fix the starts. Always hand it to `gym.Env`, and draw from "
        "`self.np_random`. Make no generator of your own, and shuffle no list that you keep.",
        {SEED: "self.np_random = np.random.default_rng(seed)"},
        {SEED: "pass"},
        {PICK: "random.randrange(len(starts))"},
    ),
    *ways(
        "seed_zero_ignored",
        "world_reset",
        "a seed of 0 is taken for no seed. In Python 0 is false, so compare with None.",
        {SEED: "super().reset(seed=seed or None)"},
    ),
    *ways(
        "seeded_at_every_reset",
        "world_reset",
        "every episode starts in the same cell. Either the start is not drawn in `reset`, or the "
        "generator is seeded anew even when `seed` is None.",
        {SEED: "super().reset(seed=seed or 0)"},
        {PICK: "0"},
    ),
    *ways(
        "last_start_never_drawn",
        "world_reset",
        "the last S is never drawn. NumPy's `integers` already leaves out its upper bound.",
        {PICK: "self.np_random.integers(len(starts) - 1)"},
    ),
    *ways(
        "starts_transposed",
        "world_reset",
        "your starts lie along the top edge, so rows and columns are swapped in the state.",
        {"[state for state, letter": "[state % SIZE * SIZE + state // SIZE for state, letter"},
    ),
    *ways(
        "start_option_ignored",
        "world_reset",
        "`reset` does not start in the state that `options` gives it.",
        {OPTION: "if False:"},
    ),
    *ways(
        "start_zero_ignored",
        "world_reset",
        "a start in state 0 is taken for no start. In Python 0 is false, so ask for the key.",
        {OPTION: 'if options and options.get("start"):'},
    ),
    *ways(
        "start_option_sticks",
        "world_reset",
        "a chosen start is remembered for later episodes. It holds for one episode only.",
        {OPTION: f'options = self.kept = options or getattr(self, "kept", None)\n        {OPTION}'},
    ),
    *ways(
        "reset_without_info",
        "world_reset",
        "`reset` returns the state alone, as in the old Gym. Gymnasium wants (state, info).",
        {"return self.state, {}": "return self.state"},
    ),
    *ways(
        "old_step_api",
        "world_step",
        "`step` returns four values, as in the old Gym. Gymnasium splits `done` into "
        "`terminated` and `truncated`.",
        {RESULT: "return self.state, reward, arrived, {}"},
    ),
    *ways(
        "never_slips", "world_step", "every move goes as intended, and none slips.", {SLIP: "False"}
    ),
    *ways(
        "slips_too_often",
        "world_step",
        "the two chances are swapped: your moves slip nine times in ten.",
        {SLIP: "self.np_random.random() < 0.9"},
    ),
    *ways(
        "slip_may_be_intended",
        "world_step",
        "the 0.1 is shared among all four directions, so the intended one gets about 0.925 in "
        "all. A slip goes one of the other three ways.",
        {OTHERS: "list(MOVES)"},
    ),
    *ways(
        "slip_chance_slightly_off",
        "world_step",
        "your chances are off by about 0.01. Rounding 0.1 / 3 to 0.03 does that, and so does "
        "drawing a whole number with a bound that is off by one.",
        {SLIP: "self.np_random.random() < 3 * 0.03"},
        {SLIP: "self.np_random.integers(100) <= 10"},
    ),
    *ways(
        "slips_avoid_walls",
        "world_step",
        "your moves never slip into a wall. They slip there as often as any other way, and the "
        "agent then stays where it was.",
        {OTHERS: OTHERS.replace("]", f" and {INSIDE}]")},
    ),
    *ways(
        "slips_only_sideways",
        "world_step",
        "your moves slip only sideways. Here they slip backwards just as often.",
        {OTHERS: "[(action + 1) % 4, (action + 3) % 4]"},
    ),
    *ways(
        "axes_swapped",
        "world_step",
        "a move changes the column where it should change the row, and the other way round.",
        {MOVE: "        across, down = MOVES[action]\n"},
    ),
    *ways(
        "up_is_down",
        "world_step",
        "UP and DOWN are swapped. Rows count from the top, so UP makes the row smaller.",
        {"row + down": "row - down"},
    ),
    *ways(
        "axis_not_clipped",
        "world_step",
        "the agent can leave the grid. Both the row and the column need a bound on each side, "
        "and the last legal index is 11.",
        {ROW: "row + down"},
        {COLUMN: "column + across"},
        {ROW: "min(row + down, SIZE - 1)", COLUMN: "min(column + across, SIZE - 1)"},
        {ROW: "min(max(row + down, 0), SIZE)", COLUMN: "min(max(column + across, 0), SIZE)"},
    ),
    *ways(
        "grid_wraps",
        "world_step",
        "a move off one edge comes back at the opposite one. It should leave the agent in place.",
        {ROW: "(row + down) % SIZE", COLUMN: "(column + across) % SIZE"},
    ),
    *ways(
        "wind_blows_west",
        "world_step",
        "your wind blows toward the west. It pushes east, where the column is larger.",
        {PUSH: "max(column - 1, 0)"},
    ),
    *ways(
        "wind_blows_south",
        "world_step",
        "your wind changes the row. East is along the row, so it changes the column.",
        {f"column = {PUSH}": "row = min(row + 1, SIZE - 1)"},
    ),
    *ways("no_wind", "world_step", "the wind never blows, though `wind` is set.", {GUST: "False"}),
    *ways(
        "constant_wind",
        "world_step",
        "the wind blows at every step, not at half of them.",
        {GUST: "self.wind"},
    ),
    *ways(
        "wind_option_ignored",
        "world_step",
        "whether the wind blows does not follow `self.wind`. Any goal can have wind, or none.",
        {GUST: "self.np_random.random() < 0.5"},
        {GUST: 'self.goal != "C" and self.np_random.random() < 0.5'},
        {GUST: f'self.goal != "C" and {GUST}'},
    ),
    *ways(
        "wind_before_move",
        "world_step",
        "the wind acts before the move, or the two are added before the wall is checked. Move, "
        "stop at the wall, and only then let the wind blow.",
        {WIND: "", MOVE: WIND + MOVE},
        {WIND: "", MOVE: f"{MOVE}        across += {GUST}\n"},
    ),
    *ways(
        "wall_stops_wind",
        "world_step",
        "the wind does not blow after a move into a wall. It blows wherever the move left the "
        "agent, unless that is at the east wall.",
        {GUST: f"SIZE * row + column != self.state and {GUST}"},
    ),
    *ways(
        "wind_tied_to_slip",
        "world_step",
        "whether the wind blows depends on whether the move slipped. The two are independent, so "
        "each needs a random number of its own.",
        {SLIP: "(u := self.np_random.random()) < 0.1", GUST: "self.wind and u < 0.5"},
        {SLIP: "(u := self.np_random.random()) < 0.1", GUST: f"u >= 0.1 and {GUST}"},
    ),
    *ways(
        "wind_drawn_once",
        "world_step",
        "the wind blows for a whole episode or not at all. Draw it in `step`, each time.",
        {
            SEED: f"{SEED}\n        self.gust = self.np_random.random() < 0.5",
            GUST: "self.wind and self.gust",
        },
    ),
    *ways(
        "wind_through_wall",
        "world_step",
        "the wind pushes the agent through the east wall.",
        {PUSH: "column + 1"},
    ),
    *ways(
        "goal_shelters",
        "world_step",
        "the goal catches the agent before the wind blows. The wind can carry it past: only the "
        "final cell counts.",
        {GUST: f"MAP[row][column] != self.goal and {GUST}"},
    ),
    *ways(
        "state_not_stored",
        "world_step",
        "`step` returns the new state but does not keep it, so every step starts from the first.",
        {STORE: "state = SIZE * row + column", RESULT: RESULT.replace("self.", "")},
    ),
    *ways(
        "puddle_overwrites_goal",
        "world_step",
        "the puddle's cost replaces the goal's reward, or is added to it. The goal pays exactly "
        "+10, at C too.",
        wrong_pay('letter == "C"', "-1.0"),
        wrong_pay('arrived and letter == "C"', "9.0"),
        wrong_pay("arrived", '-float(letter == "C")'),
    ),
    *ways(
        "c_is_dry",
        "world_step",
        "C's cell is free when it is not the goal. It lies in the puddle, and costs 1.",
        {"reward = -1.0": "reward = 0.0"},
    ),
    *ways(
        "puddle_pays",
        "world_step",
        "the puddle's rewards are positive. A digit n is a reward of minus n.",
        {"-float(letter)": "float(letter)"},
        {"-float(letter)": "float(letter)", "reward = -1.0": "reward = 1.0"},
    ),
    *ways(
        "steps_cost",
        "world_step",
        "dry cells cost something in your world. They pay 0: the discount is what makes haste pay.",
        {"isdigit() else 0.0": "isdigit() else -1.0"},
    ),
    *ways(
        "every_letter_is_a_goal",
        "world_step",
        "all of A, B and C act as goals. Only the one in `self.goal` does.",
        {ARRIVED: 'arrived = letter in "ABC"'},
        {RESULT: 'return self.state, reward, letter in "ABC", False, {}'},
    ),
    *ways(
        "pays_for_cell_left",
        "world_step",
        "the reward is that of the cell which the agent left, not of the one where it ends up.",
        {START: f"{START}        left = MAP[row][column]\n"}
        | wrong_pay("not arrived", '-float({"C": 1}.get(left, left if left.isdigit() else 0))'),
    ),
    *ways(
        "pays_before_wind",
        "world_step",
        "the reward is read before the wind has blown. Only the final cell counts.",
        {LETTER: "", WIND: LETTER + WIND},
    ),
    *ways(
        "staying_is_free",
        "world_step",
        "a step that ends where it began pays nothing. That cell pays again.",
        {START: f"{START}        before = self.state\n"} | wrong_pay("before == self.state", "0.0"),
    ),
    *ways(
        "never_terminates",
        "world_step",
        "reaching the goal does not set `terminated`.",
        {RESULT: "return self.state, reward, False, False, {}"},
    ),
    *ways(
        "goal_truncates",
        "world_step",
        "reaching the goal sets `truncated`. The order is (state, reward, terminated, truncated, "
        "info), and the goal only terminates.",
        {RESULT: "return self.state, reward, False, arrived, {}"},
        {RESULT: "return self.state, reward, arrived, arrived, {}"},
    ),
    *ways(
        "own_time_limit",
        "world_step",
        "`step` keeps a time limit of its own. Leave that to `max_episode_steps` in the "
        "registration, so that a user can change it.",
        *(
            {
                SEED: f"{SEED}\n        self.t = 0",
                RESULT: f"self.t += 1\n        return {result}, {{}}",
            }
            for result in (
                "self.state, reward, arrived, self.t >= 1000",
                "self.state, reward, arrived or self.t >= 1000, False",
            )
        ),
    ),
    *ways(
        "unseeded_step",
        "world_step",
        "`step` draws from a generator that the seed does not reach. Use `self.np_random`.",
        {SLIP: "random.random() < 0.1"},
        {GUST: "self.wind and np.random.random() < 0.5"},
    ),
    *ways(
        "observation_edited",
        "world_step",
        "`step` returns the same array each time and edits it, so an observation that the caller "
        "has kept changes. Return a plain int.",
        {
            RESULT: 'seen = vars(self).setdefault("seen", np.array(0))\n'
            "        seen[...] = self.state\n"
            "        return seen, reward, arrived, False, {}"
        },
    ),
]
