"""Mistakes in the bound, sweeps and RTDP."""

from rlgrade.authoring.mistakes import Mistake

from .listing import FLAG, adder

MISTAKES: list[Mistake] = []

DISTANCE = "abs(rows - goal_row) + abs(columns - goal_column)"
GOAL = '[(goal_row, goal_column)] = np.argwhere(cells == "G")'
ICE = '(cells != "H") & (cells != "G")'

add = adder(MISTAKES, "bound")
add(
    "bound_uses_d",
    "your exponent is d. The first reward is not discounted, so a cell next to the goal can be "
    "worth 1, and gamma ** d is too low to be a bound.",
    {"(distance[on_ice] - 1)": "distance[on_ice]"},
    {"(distance[on_ice] - 1)": "distance[on_ice]", ICE: 'cells != "H"'},
)
add("bound_values_holes", "holes get a value. They are worth 0.", {ICE: 'cells != "G"'})
add(
    "bound_values_goal",
    "the goal gets a value. Its reward is paid on the way in, and from there nothing follows.",
    {ICE: 'cells != "H"'},
    {ICE: 'cells != "H"', "(distance[on_ice] - 1)": "np.maximum(distance[on_ice] - 1, 0)"},
)
add(
    "goal_in_corner",
    "you take the goal to be in the last corner. Look for the letter G.",
    {GOAL: "goal_row, goal_column = np.subtract(cells.shape, 1)"},
)
add(
    "bound_not_manhattan",
    "your distance cuts corners. The Manhattan distance is rows apart plus columns apart.",
    {DISTANCE: "np.hypot(rows - goal_row, columns - goal_column)"},
    {DISTANCE: "np.maximum(abs(rows - goal_row), abs(columns - goal_column))"},
)

EXPECT = "expected += p * (r if done else r + gamma * V.item(landing))"
STATES = "for state in states:"
IGNORES_FLAG = f"your backup adds the next state's value even for a terminated outcome. {FLAG}"
OVERWRITES = "each outcome overwrites the one before. An action's value is the sum over them."
UNWEIGHTED = "an outcome's reward counts in full. It should be weighted by its probability."
FROM_ZERO = "your running maximum starts at 0, so no value can be negative."
COPIES = "the caller's `V` never changes. Assign each backup to `V[state]`, and not to a copy."

add = adder(MISTAKES, "sweep")
add("sweep_ignores_terminated", IGNORES_FLAG, {EXPECT: EXPECT.replace("r if done else ", "")})
add("sweep_outcomes_overwrite", OVERWRITES, {EXPECT: EXPECT.replace("+=", "=")})
add(
    "sweep_reward_not_weighted",
    UNWEIGHTED,
    {EXPECT: "expected += r + p * (0 if done else gamma * V.item(landing))"},
)
add("sweep_maximum_from_zero", FROM_ZERO, {"best = -math.inf": "best = 0.0"})
add("sweep_no_discount", "your backup leaves out gamma.", {EXPECT: EXPECT.replace("gamma * ", "")})
add("sweep_on_a_copy", COPIES, {STATES: f"V = V.copy()\n    {STATES}"})
add(
    "sweep_synchronous",
    "all of your backups read the values from before the sweep. Each should see those before it.",
    {STATES: f"old = V.copy()\n    {STATES}", "V.item(landing)": "old.item(landing)"},
)
add(
    "sweep_ignores_states",
    "you sweep all states, or in an order of your own. Follow `states` as it is given.",
    {STATES: "for state in sorted(states):"},
    {STATES: "for state in range(len(P)):"},
)

WORTH = "value += prob * (gain if ends else gain + gamma * V.item(onto))"
BACKUP = "V[state] = max(q)"
STEP = "_, state, _, finished = draw_outcome(P[state][q.index(max(q))], rng)"
DRAW = "draw_outcome(P[state][q.index(max(q))], rng)"
OPTIONS = "P[state][q.index(max(q))]"
BEGIN = "state, finished = start, False"

add = adder(MISTAKES, "rtdp")
add("rtdp_ignores_terminated", IGNORES_FLAG, {WORTH: WORTH.replace("gain if ends else ", "")})
add("rtdp_outcomes_overwrite", OVERWRITES, {WORTH: WORTH.replace("+=", "=")})
add("rtdp_maximum_from_zero", FROM_ZERO, {BACKUP: "V[state] = max(0, *q)"})
add("rtdp_on_a_copy", COPIES, {BEGIN: f"{BEGIN}\n    V = V.copy()"})
add(
    "rtdp_backs_up_sample",
    "your backup uses only the outcome that was drawn. RTDP samples where to go, but its backup "
    "weighs every outcome.",
    {
        BACKUP: f"_, *drawn = {DRAW}\n        V[state] = worth([(1, *drawn)])",
        STEP: "state, _, finished = drawn",
    },
)
add(
    "terminal_backed_up",
    "you also back up, or list, the state in which the episode ends. The trial stops before it.",
    {
        STEP: f"{STEP}\n        if finished:\n            updated.append(state)\n"
        "            V[state] = max(map(worth, P[state].values()))"
    },
    {STEP: f"{STEP}\n        if finished:\n            updated.append(state)"},
)
add(
    "rtdp_outcomes_uniform",
    "you draw the outcomes as if they were equally likely. Use their probabilities.",
    {DRAW: f"(options := {OPTIONS})[rng.integers(len(options))]"},
)
add(
    "rtdp_never_draws",
    "you always follow the same outcome, the first or the likeliest. Draw one by its probability.",
    {DRAW: f"max({OPTIONS})"},
    {DRAW: f"{OPTIONS}[0]"},
)
add(
    "rtdp_ignores_rng",
    "your draws do not come from `rng`, so the caller cannot repeat a trial.",
    {BEGIN: f"{BEGIN}\n    rng = np.random.default_rng()"},
)
add(
    "rtdp_own_seed",
    "each trial makes a generator with the same seed, and so draws the same outcomes. Use `rng`.",
    *({BEGIN: f"{BEGIN}\n    rng = np.random.default_rng({seed})"} for seed in (0, 42)),
)
add(
    "rtdp_lists_states_once",
    "a state that is updated twice is listed once. List every update.",
    {"return updated": "return list(dict.fromkeys(updated))"},
)
add(
    "rtdp_limit_off_by_one",
    "a trial that is cut short makes one update too many. It makes `max_steps` of them.",
    {"len(updated) < max_steps": "len(updated) <= max_steps"},
)
