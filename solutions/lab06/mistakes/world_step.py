from rlgrade.authoring.mistakes import Block
from solutions import step_mistakes
from solutions.reset_mistakes import SEED

from .world_reset import reset

step = Block(
    "PuddleWorld.step",
    """
    row, column = divmod(self.state, SIZE)
    if (u := self.np_random.random()) < 0.1:
        others = [way for way in MOVES if way != action]
        action = others[self.np_random.integers(len(others))]
    down, across = MOVES[action]
    gust = self.wind and self.np_random.random() < 0.5
    row = min(max(row + down, 0), 11)
    column = min(max(column + across, 0), 11)
    column = min(column + gust, 11)
    letter = MAP[row][column]
    pay = {"1": -1, "2": -2, "3": -3, "C": -1, self.goal: 10}
    terminated = letter == self.goal
    reward = pay.get(letter, 0)
    self.state = next_state = SIZE * row + column
    return next_state, reward, terminated, False, {}
    """,
)
SHARED = {step: step_mistakes}
SLIP, COIN = "self.np_random.random()) < 0.1", "self.np_random.random() < 0.5"
ROW, COLUMN = "min(max(row + down, 0), 11)", "min(max(column + across, 0), 11)"
INSIDE = "0 <= row + MOVES[way][0] < 12 and 0 <= column + MOVES[way][1] < 12"
PUSH, PAID, FLAGS = "min(column + gust, 11)", "pay.get(letter, 0)", "terminated, False"
BLOWN, NOT_C = (PUSH, "column + gust"), "(self.goal != 'C')"
ANY = "== self.goal", "in 'ABC'"

never_slips = step("< 0.1", "< 0")
"""every move goes as intended, and none slips."""

slips_too_often = step("< 0.1", "< 0.9")
"""the two chances are swapped: your moves slip nine times in ten."""

slip_may_be_intended = step(" if way != action", "")
"""a slip may go the intended way, which gets 0.925 in all. It goes one of the other three."""

slip_chance_slightly_off = [step("< 0.1", "< 0.09"), step("< 0.1", "< 0.11")]
"""your chances are off by about 0.01. Is 0.1 / 3 rounded, or a bound of `integers` off by one?"""

slips_avoid_walls = step("!= action", f"!= action and {INSIDE}")
"""your moves never slip into a wall. They may, and the agent then stays where it was."""

slips_only_sideways = step("way != action", "(way + action) % 2")
"""your moves slip only sideways. Here they slip backwards just as often."""

axes_swapped = step("down, across", "across, down")
"""a move changes the column where it should change the row, and the other way round."""

up_is_down = step("row + down", "row - down")
"""UP and DOWN are swapped. Rows count from the top, so UP makes the row smaller."""

axis_not_clipped = [
    step(ROW, "row + down"),
    step(COLUMN, "column + across"),
    step(ROW, "min(row + down, 11)", COLUMN, "min(column + across, 11)"),
    step("down, 0), 11", "down, 0), 12", "across, 0), 11", "across, 0), 12"),
]
"""the agent can leave the grid. Keep both the row and the column from 0 to 11."""

grid_wraps = step(ROW, "(row + down) % 12", COLUMN, "(column + across) % 12")
"""a move off one edge comes back at the opposite one. It should leave the agent in place."""

wind_blows_west = step(PUSH, "max(column - gust, 0)")
"""your wind blows toward the west. It pushes east, where the column is larger."""

wind_blows_south = step(f"column = {PUSH}", "row = min(row + gust, 11)")
"""your wind changes the row. East is along the row, so it changes the column."""

no_wind = step(COIN, "False")
"""the wind never blows, though `wind` is set."""

constant_wind = step(COIN, "True")
"""the wind blows at every step, not at half of them."""

wind_option_ignored = [step("self.wind", wind) for wind in ("True", NOT_C, f"self.wind & {NOT_C}")]
"""whether the wind blows does not follow `self.wind`. Any goal can have wind, or none."""

wind_before_move = [step(PUSH, "column", "column + across", f"{x} + across") for x in BLOWN]
"""the wind acts too early. Move, stop at the wall, and only then let the wind blow."""

wall_stops_wind = step("+ gust", "+ (gust and SIZE * row + column != self.state)")
"""the wind does not blow after a move into a wall. Only being at the east wall stops it."""

wind_checks_old_column = step("+ gust", "+ (gust and self.state % SIZE < 11)")
"""the wind does not blow when the step begins at the east wall. Test the column after the move."""

wind_tied_to_slip = [step(COIN, "u < 0.5"), step(COIN, f"u >= 0.1 and {COIN}")]
"""the wind depends on whether the move slipped. Each needs a random number of its own."""

wind_drawn_once = step(COIN, "self.gust") | reset(SEED, f"{SEED}\nself.gust = {COIN}")
"""the wind blows for a whole episode or not at all. Draw it in `step`, each time."""

wind_through_wall = step(PUSH, "column + gust")
"""the wind pushes the agent through the east wall."""

goal_shelters = step("+ gust", "+ (gust and MAP[row][column] != self.goal)")
"""the goal stops the agent before the wind blows. The wind can carry it past the goal."""

map_transposed = step("MAP[row][column]", "MAP[column][row]")
"""you read the map with the row and the column swapped. It is a list of rows."""

puddle_overwrites_goal = [step("10}", f"{pay}}}") for pay in ("10, 'C': -1", f"9 + {NOT_C}")]
"""the puddle's cost replaces the goal's reward, or is added to it. Goal C pays exactly +10."""

c_is_dry = step('"C": -1', '"C": 0')
"""C's cell is free when it is not the goal. It lies in the puddle, and costs 1."""

puddle_pays = [step(PAID, f"abs({PAID})"), step('-1, "2": -2, "3": -3', '1, "2": 2, "3": 3')]
"""the puddle's rewards are positive. A digit n is a reward of minus n."""

steps_cost = step("letter, 0", "letter, -1")
"""dry cells cost something in your world. They pay 0: the discount is what makes haste pay."""

every_letter_is_a_goal = [step(*ANY), step(*ANY, "10}", "10} | dict(A=10, B=10, C=10)")]
"""all of A, B and C act as goals. Only the one in `self.goal` does."""

pays_for_cell_left = step("get(letter", "get(letter if terminated else ''.join(MAP)[self.state]")
"""the reward is that of the cell which the agent left, not of the one where it ends up."""

pays_before_wind = step("[column]", "[column - gust]")
"""the reward is read before the wind has blown. Only the final cell counts."""

staying_is_free = step(PAID, f"{PAID} if self.state != SIZE * row + column else 0")
"""a step that ends where it began pays nothing. That cell pays again."""

never_terminates = step(FLAGS, "False, False")
"""reaching the goal does not set `terminated`."""

goal_truncates = [step(FLAGS, "False, terminated"), step(FLAGS, "terminated, terminated")]
"""the goal sets `truncated`, the fourth value. It should set only `terminated`, the third."""

own_time_limit = [
    step("return", "self.t += 1\nreturn", FLAGS, flags) | reset(SEED, f"{SEED}\nself.t = 0")
    for flags in ("terminated, self.t >= 1000", "terminated or self.t >= 1000, False")
]
"""`step` keeps a time limit of its own. Leave that to `max_episode_steps` when you register."""

unseeded_step = [step(SLIP, "random.random()) < 0.1"), step(COIN, "random.random() < 0.5")]
"""the seed does not fix `step`. Draw each number from `self.np_random`, when you need it."""

observation_edited = step(
    "return next_state",
    "seen = vars(self).setdefault('seen', np.array(0))\nseen[...] = next_state\nreturn seen",
)
"""`step` edits an array that it has returned, and that the caller may keep. Return an int."""
