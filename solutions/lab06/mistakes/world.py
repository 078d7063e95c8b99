"""Mistakes in the environment."""

from functools import partial

from .forms import forms

reset, step = partial(forms, "world_reset"), partial(forms, "world_step")
render, register = partial(forms, "world_render"), partial(forms, "world_register")

SEED = "super().reset(seed=seed)"
PICK = "self.np_random.integers(len(starts))"
OPTION = 'if options and "start" in options:'
SLIP = "self.np_random.random() < 0.1"
OTHERS = "[way for way in MOVES if way != action]"
ROW = "min(max(row + down, 0), SIZE - 1)"
COLUMN = "min(max(column + across, 0), SIZE - 1)"
GUST = "self.wind and self.np_random.random() < 0.5"
PUSH = "min(column + 1, SIZE - 1)"
WIND = f"        if {GUST}:\n            column = {PUSH}\n"
MOVE = "        down, across = MOVES[action]\n"
START = "        row, column = divmod(self.state, SIZE)\n"
STORE = "self.state = SIZE * row + column"
LETTER = "        letter = MAP[row][column]\n"
ARRIVED = "arrived = letter == self.goal"
RESULT = "return self.state, reward, arrived, False, {}"
SHOWN = '{"A": ".", "B": ".", "C": "1", self.goal: "G"}'
CELLS = "cells = [[shown.get(letter, letter) for letter in line] for line in MAP]"
DRAWING = 'return "\\n".join("".join(line) for line in cells)'
KWARGS = 'kwargs={"goal": goal, "wind": wind},'


def wrong_pay(condition: str, reward: str) -> dict[str, str]:
    return {RESULT: f"reward = {reward} if {condition} else reward\n        {RESULT}"}


MISTAKES = [
    *reset(
        "too_few_states",
        "your observation space is too small. `Discrete(n)` holds 0 to n - 1, and every cell of "
        "the grid is a state.",
        {"Discrete(SIZE * SIZE)": "Discrete(SIZE)"},
        {"Discrete(SIZE * SIZE)": "Discrete(SIZE * SIZE - 1)"},
    ),
    *reset(
        "seed_ignored",
        "`reset` ignores its seed, or the start comes from a generator that the seed does not "
        "reach. Hand the seed to `gym.Env`, and draw from `self.np_random`.",
        {SEED: "pass"},
        {PICK: "random.randrange(len(starts))"},
    ),
    *reset(
        "seed_zero_ignored",
        "a seed of 0 is taken for no seed. In Python 0 is false, so compare with None.",
        {SEED: "super().reset(seed=seed or None)"},
    ),
    *reset(
        "seeded_at_every_reset",
        "every episode starts in the same cell. Either the start is not drawn in `reset`, or the "
        "generator is seeded anew even when `seed` is None.",
        {SEED: "super().reset(seed=seed or 0)"},
        {PICK: "0"},
    ),
    *reset(
        "last_start_never_drawn",
        "the last S is never drawn. NumPy's `integers` already leaves out its upper bound.",
        {PICK: "self.np_random.integers(len(starts) - 1)"},
    ),
    *reset(
        "starts_transposed",
        "your starts lie along the top edge, so rows and columns are swapped in the state.",
        {"[state for state, letter": "[state % SIZE * SIZE + state // SIZE for state, letter"},
    ),
    *reset(
        "start_option_ignored",
        "`reset` does not start in the state that `options` gives it.",
        {OPTION: "if False:"},
    ),
    *reset(
        "start_zero_ignored",
        "a start in state 0 is taken for no start. In Python 0 is false, so ask for the key.",
        {OPTION: 'if options and options.get("start"):'},
    ),
    *reset(
        "start_option_sticks",
        "a chosen start is remembered for later episodes. It holds for one episode only.",
        {OPTION: f'options = self.kept = options or getattr(self, "kept", None)\n        {OPTION}'},
    ),
    *reset(
        "reset_without_info",
        "`reset` returns the state alone, as in the old Gym. Gymnasium wants (state, info).",
        {"return self.state, {}": "return self.state"},
    ),
    *step(
        "old_step_api",
        "`step` returns four values, as in the old Gym. Gymnasium splits `done` into "
        "`terminated` and `truncated`.",
        {RESULT: "return self.state, reward, arrived, {}"},
    ),
    *step("never_slips", "every move goes as intended, and none slips.", {SLIP: "False"}),
    *step(
        "slips_too_often",
        "the two chances are swapped: your moves slip nine times in ten.",
        {SLIP: "self.np_random.random() < 0.9"},
    ),
    *step(
        "slip_may_be_intended",
        "a slip picks among all four directions, so the intended one gets 0.925 in all. A slip "
        "goes one of the other three ways.",
        {OTHERS: "list(MOVES)"},
    ),
    *step(
        "slips_only_sideways",
        "your moves slip only sideways. Here they slip backwards just as often.",
        {OTHERS: "[(action + 1) % 4, (action + 3) % 4]"},
    ),
    *step(
        "axes_swapped",
        "a move changes the column where it should change the row, and the other way round.",
        {MOVE: "        across, down = MOVES[action]\n"},
    ),
    *step(
        "up_is_down",
        "UP and DOWN are swapped. Rows count from the top, so UP makes the row smaller.",
        {"row + down": "row - down"},
    ),
    *step(
        "axis_not_clipped",
        "the agent can leave the grid. Both the row and the column need a bound on each side, "
        "and the last legal index is 11.",
        {ROW: "row + down"},
        {COLUMN: "column + across"},
        {ROW: "min(row + down, SIZE - 1)", COLUMN: "min(column + across, SIZE - 1)"},
        {ROW: "min(max(row + down, 0), SIZE)", COLUMN: "min(max(column + across, 0), SIZE)"},
    ),
    *step(
        "grid_wraps",
        "a move off one edge comes back at the opposite one. It should leave the agent in place.",
        {ROW: "(row + down) % SIZE", COLUMN: "(column + across) % SIZE"},
    ),
    *step(
        "wind_blows_west",
        "your wind blows toward the west. It pushes east, where the column is larger.",
        {PUSH: "max(column - 1, 0)"},
    ),
    *step(
        "wind_blows_south",
        "your wind changes the row. East is along the row, so it changes the column.",
        {f"column = {PUSH}": "row = min(row + 1, SIZE - 1)"},
    ),
    *step("no_wind", "the wind never blows, though `wind` is set.", {GUST: "False"}),
    *step(
        "constant_wind", "the wind blows at every step, not at half of them.", {GUST: "self.wind"}
    ),
    *step(
        "wind_option_ignored",
        "whether the wind blows does not follow `self.wind`. Any goal can have wind, or none.",
        {GUST: "self.np_random.random() < 0.5"},
        {GUST: 'self.goal != "C" and self.np_random.random() < 0.5'},
        {GUST: f'self.goal != "C" and {GUST}'},
    ),
    *step(
        "wind_before_move",
        "the wind acts before the move, or the two are added before the wall is checked. Move, "
        "stop at the wall, and only then let the wind blow.",
        {WIND: "", MOVE: WIND + MOVE},
        {WIND: "", MOVE: f"{MOVE}        across += {GUST}\n"},
    ),
    *step(
        "wind_tied_to_slip",
        "whether the wind blows depends on whether the move slipped. The two are independent, so "
        "each needs a random number of its own.",
        {SLIP: "(u := self.np_random.random()) < 0.1", GUST: "self.wind and u < 0.5"},
        {SLIP: "(u := self.np_random.random()) < 0.1", GUST: f"u >= 0.1 and {GUST}"},
    ),
    *step(
        "wind_through_wall",
        "the wind pushes the agent through the east wall.",
        {PUSH: "column + 1"},
    ),
    *step(
        "goal_shelters",
        "the goal catches the agent before the wind blows. The wind can carry it past: only the "
        "final cell counts.",
        {GUST: f"MAP[row][column] != self.goal and {GUST}"},
    ),
    *step(
        "state_not_stored",
        "`step` returns the new state but does not keep it, so every step starts from the first.",
        {STORE: "state = SIZE * row + column", RESULT: RESULT.replace("self.", "")},
    ),
    *step(
        "puddle_overwrites_goal",
        "the puddle's cost replaces the goal's reward, or is added to it. The goal pays exactly "
        "+10, at C too.",
        wrong_pay('letter == "C"', "-1.0"),
        wrong_pay('arrived and letter == "C"', "9.0"),
        wrong_pay("arrived", '-float(letter == "C")'),
    ),
    *step(
        "c_is_dry",
        "C's cell is free when it is not the goal. It lies in the puddle, and costs 1.",
        {"reward = -1.0": "reward = 0.0"},
    ),
    *step(
        "puddle_pays",
        "the puddle's rewards are positive. A digit n is a reward of minus n.",
        {"-float(letter)": "float(letter)"},
        {"-float(letter)": "float(letter)", "reward = -1.0": "reward = 1.0"},
    ),
    *step(
        "steps_cost",
        "dry cells cost something in your world. They pay 0: the discount is what makes haste pay.",
        {"isdigit() else 0.0": "isdigit() else -1.0"},
    ),
    *step(
        "every_letter_is_a_goal",
        "all of A, B and C act as goals. Only the one in `self.goal` does.",
        {ARRIVED: 'arrived = letter in "ABC"'},
        {RESULT: 'return self.state, reward, letter in "ABC", False, {}'},
    ),
    *step(
        "pays_for_cell_left",
        "the reward is that of the cell which the agent left, not of the one where it ends up.",
        {START: f"{START}        left = MAP[row][column]\n"}
        | wrong_pay("not arrived", '-float({"C": 1}.get(left, left if left.isdigit() else 0))'),
    ),
    *step(
        "pays_before_wind",
        "the reward is read before the wind has blown. Only the final cell counts.",
        {LETTER: "", WIND: LETTER + WIND},
    ),
    *step(
        "staying_is_free",
        "a step that ends where it began pays nothing. That cell pays again.",
        {START: f"{START}        before = self.state\n"} | wrong_pay("before == self.state", "0.0"),
    ),
    *step(
        "never_terminates",
        "reaching the goal does not set `terminated`.",
        {RESULT: "return self.state, reward, False, False, {}"},
    ),
    *step(
        "goal_truncates",
        "reaching the goal sets `truncated`. The order is (state, reward, terminated, truncated, "
        "info), and the goal only terminates.",
        {RESULT: "return self.state, reward, False, arrived, {}"},
        {RESULT: "return self.state, reward, arrived, arrived, {}"},
    ),
    *step(
        "own_time_limit",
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
    *step(
        "unseeded_step",
        "`step` draws from a generator that the seed does not reach. Use `self.np_random`.",
        {SLIP: "random.random() < 0.1"},
        {GUST: "self.wind and np.random.random() < 0.5"},
    ),
    *step(
        "observation_edited",
        "`step` returns the same array each time and edits it, so an observation that the caller "
        "has kept changes. Return a plain int.",
        {
            RESULT: 'seen = vars(self).setdefault("seen", np.array(0))\n'
            "        seen[...] = self.state\n"
            "        return seen, reward, arrived, False, {}"
        },
    ),
    *render(
        "render_prints",
        '`render` returns nothing. In the mode "ansi" it returns its text, and prints nothing.',
        {DRAWING: 'print("\\n".join("".join(line) for line in cells))'},
    ),
    *render(
        "letters_left_on_map",
        "the letters that are not the goal are still drawn. Show what those cells cost.",
        {SHOWN: '{self.goal: "G"}'},
    ),
    *render(
        "c_drawn_dry",
        "C is drawn as dry land when it is not the goal. It lies in the puddle.",
        {SHOWN: SHOWN.replace('"1"', '"."')},
    ),
    *render(
        "agent_transposed",
        "the agent is drawn with its row and column swapped.",
        {"[self.state // SIZE][self.state % SIZE]": "[self.state % SIZE][self.state // SIZE]"},
    ),
    *render(
        "agent_leaves_trail",
        "`render` draws on a grid that it keeps, so the agent leaves a trail. Draw on a copy.",
        {CELLS: f'{CELLS}\n        cells = vars(self).setdefault("cells", cells)'},
    ),
    *register(
        "no_time_limit",
        "the registration sets no `max_episode_steps`, so a lost agent wanders for ever.",
        {"            max_episode_steps=1000,\n": ""},
    ),
    *register(
        "wind_on_for_c", "variant C is registered with wind.", {'("C", False)': '("C", True)'}
    ),
    *register(
        "one_variant_thrice",
        "all three names build the same world. Give each its own `kwargs`. (A lambda made in a "
        "loop sees the loop's last values.)",
        {KWARGS: ""},
        {
            KWARGS: "",
            "=PuddleWorld,": "=lambda wind=wind, **k: PuddleWorld(goal, wind, **k),",
        },
    ),
    *register(
        "wrong_id",
        "the three names are not all registered. Case, the hyphen and the version count.",
        {'{goal}-v0"': '{goal}-v1"'},
    ),
]
