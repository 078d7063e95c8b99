"""Mistakes in the bound, sweeps and RTDP."""

from rlgrade.authoring.mistakes import ways

from .dyna import FLAG

DISTANCE = "abs(rows - goal_row) + abs(columns - goal_column)"
GOAL = '[(goal_row, goal_column)] = np.argwhere(cells == "G")'
ICE = '(cells != "H") & (cells != "G")'

EXPECT = "expected += p * (r if done else r + gamma * V.item(landing))"
STATES = "for state in states:"
BEST = "best = max(best, expected)"
IGNORES_FLAG = f"your backup adds the next state's value even for a terminated outcome. {FLAG}"
OVERWRITES = "each outcome overwrites the one before. An action's value is the sum over them."
UNWEIGHTED = "an outcome's reward counts in full. It should be weighted by its probability."
FROM_ZERO = "your running maximum starts at 0, so no value can be negative."
COPIES = "the caller's `V` never changes. Assign each backup to `V[state]`, and not to a copy."

WORTH = "value += prob * (gain if ends else gain + gamma * V.item(onto))"
BACKUP = "V[state] = max(q)"
STEP = "_, state, _, finished = draw_outcome(P[state][q.index(max(q))], rng)"
DRAW = "draw_outcome(P[state][q.index(max(q))], rng)"
OPTIONS = "P[state][q.index(max(q))]"
BEGIN = "state, finished = start, False"

MISTAKES = [
    *ways(
        "bound_uses_d",
        "bound",
        "your exponent is d. The first reward is not discounted, so a cell next to the goal can be "
        "worth 1, and gamma ** d is too low to be a bound.",
        {"(distance[on_ice] - 1)": "distance[on_ice]"},
        {"(distance[on_ice] - 1)": "distance[on_ice]", ICE: 'cells != "H"'},
    ),
    *ways(
        "bound_values_holes", "bound", "holes get a value. They are worth 0.", {ICE: 'cells != "G"'}
    ),
    *ways(
        "bound_values_goal",
        "bound",
        "the goal gets a value. Its reward is paid on the way in, and from there nothing follows.",
        {ICE: 'cells != "H"'},
        {ICE: 'cells != "H"', "(distance[on_ice] - 1)": "np.maximum(distance[on_ice] - 1, 0)"},
    ),
    *ways(
        "goal_in_corner",
        "bound",
        "you take the goal to be in the last corner. Look for the letter G.",
        {GOAL: "goal_row, goal_column = np.subtract(cells.shape, 1)"},
    ),
    *ways(
        "bound_not_manhattan",
        "bound",
        "your distance cuts corners. The Manhattan distance is rows apart plus columns apart.",
        {DISTANCE: "np.hypot(rows - goal_row, columns - goal_column)"},
        {DISTANCE: "np.maximum(abs(rows - goal_row), abs(columns - goal_column))"},
    ),
    *ways(
        "sweep_ignores_terminated",
        "sweep",
        IGNORES_FLAG,
        {EXPECT: EXPECT.replace("r if done else ", "")},
    ),
    *ways("sweep_outcomes_overwrite", "sweep", OVERWRITES, {EXPECT: EXPECT.replace("+=", "=")}),
    *ways(
        "sweep_reward_not_weighted",
        "sweep",
        UNWEIGHTED,
        {EXPECT: "expected += r + p * (0 if done else gamma * V.item(landing))"},
    ),
    *ways("sweep_maximum_from_zero", "sweep", FROM_ZERO, {"best = -math.inf": "best = 0.0"}),
    *ways(
        "sweep_keeps_old_value",
        "sweep",
        "a state's old value competes with its backup. The backup replaces it, up or down.",
        {"best = -math.inf": "best = V[state]"},
        {"V[state] = best": "V[state] = min(V[state], best)"},
    ),
    *ways(
        "sweep_writes_between_actions",
        "sweep",
        "you write to `V[state]` before all of its actions are valued, which spoils an action that "
        "leads back to that state. Find the best value first, and then assign it.",
        {BEST: f"V[state] = {BEST}"},
    ),
    *ways(
        "sweep_no_discount",
        "sweep",
        "your backup leaves out gamma.",
        {EXPECT: EXPECT.replace("gamma * ", "")},
    ),
    *ways("sweep_on_a_copy", "sweep", COPIES, {STATES: f"V = V.copy()\n    {STATES}"}),
    *ways(
        "sweep_synchronous",
        "sweep",
        "all of your backups read the values from before the sweep. Each should see those before "
        "it.",
        {STATES: f"old = V.copy()\n    {STATES}", "V.item(landing)": "old.item(landing)"},
    ),
    *ways(
        "sweep_ignores_states",
        "sweep",
        "you sweep all states, or in an order of your own. Follow `states` as it is given.",
        {STATES: "for state in sorted(states):"},
        {STATES: "for state in range(len(P)):"},
    ),
    *ways(
        "rtdp_ignores_terminated",
        "rtdp",
        IGNORES_FLAG,
        {WORTH: WORTH.replace("gain if ends else ", "")},
    ),
    *ways("rtdp_outcomes_overwrite", "rtdp", OVERWRITES, {WORTH: WORTH.replace("+=", "=")}),
    *ways("rtdp_maximum_from_zero", "rtdp", FROM_ZERO, {BACKUP: "V[state] = max(0, *q)"}),
    *ways("rtdp_on_a_copy", "rtdp", COPIES, {BEGIN: f"{BEGIN}\n    V = V.copy()"}),
    *ways(
        "rtdp_backs_up_sample",
        "rtdp",
        "your backup uses only the outcome that was drawn. RTDP samples where to go, but its "
        "backup weighs every outcome.",
        {
            BACKUP: f"_, *drawn = {DRAW}\n        V[state] = worth([(1, *drawn)])",
            STEP: "state, _, finished = drawn",
        },
    ),
    *ways(
        "terminal_backed_up",
        "rtdp",
        "you also back up, or list, the state in which the episode ends. The trial stops before "
        "it.",
        {
            STEP: f"{STEP}\n        if finished:\n            updated.append(state)\n"
            "            V[state] = max(map(worth, P[state].values()))"
        },
        {STEP: f"{STEP}\n        if finished:\n            updated.append(state)"},
    ),
    *ways(
        "rtdp_outcomes_uniform",
        "rtdp",
        "you draw the outcomes as if they were equally likely. Use their probabilities.",
        {DRAW: f"(options := {OPTIONS})[rng.integers(len(options))]"},
    ),
    *ways(
        "rtdp_never_draws",
        "rtdp",
        "you always follow the same outcome, the first or the likeliest. Draw one by its "
        "probability.",
        {DRAW: f"max({OPTIONS})"},
        {DRAW: f"{OPTIONS}[0]"},
    ),
    *ways(
        "rtdp_ignores_rng",
        "rtdp",
        "your draws do not come from `rng`, so the caller cannot repeat a trial.",
        {BEGIN: f"{BEGIN}\n    rng = np.random.default_rng()"},
    ),
    *ways(
        "rtdp_own_seed",
        "rtdp",
        "each trial makes a generator with the same seed, and so draws the same outcomes. Use "
        "`rng`.",
        *({BEGIN: f"{BEGIN}\n    rng = np.random.default_rng({seed})"} for seed in (0, 42)),
    ),
    *ways(
        "rtdp_lists_states_once",
        "rtdp",
        "a state that is updated twice is listed once. List every update.",
        {"return updated": "return list(dict.fromkeys(updated))"},
    ),
    *ways(
        "rtdp_limit_off_by_one",
        "rtdp",
        "a trial that is cut short makes one update too many. It makes `max_steps` of them.",
        {"len(updated) < max_steps": "len(updated) <= max_steps"},
    ),
]
