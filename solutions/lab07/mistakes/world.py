"""Mistakes in the two worlds."""

from rlgrade.authoring.mistakes import ways

DRAW = "self.np_random.uniform(-1, 1, 2)"
FAR = "math.hypot(*point) > START_DISTANCE"
START = 'options["start"] if options and "start" in options else self.draw_start()'
SEED = "super().reset(seed=seed)"

CLIP_X = "x += MAX_MOVE if dx > MAX_MOVE else -MAX_MOVE if dx < -MAX_MOVE else dx"
CLIP_Y = "y += MAX_MOVE if dy > MAX_MOVE else -MAX_MOVE if dy < -MAX_MOVE else dy"
CLIP = f"{CLIP_X}\n        {CLIP_Y}"
OUT = "abs(x) > 1 or abs(y) > 1"
PUT_BACK = "x, y = self.draw_start().tolist()"
STORE = "self.state = (x, y)\n"
RESULT = "return np.array(self.state), self.reward(self.state), False, False, {}"

DISTANCE = "-math.hypot(*position)"
BOWL = "-(0.5 * x * x + 5 * y * y)"

MISTAKES = [
    *ways(
        "action_space_unit",
        "world_reset",
        "your action space runs from -1 to 1. It should say how far the point can really move in "
        "one step.",
        {"Box(-MAX_MOVE, MAX_MOVE,": "Box(-1.0, 1.0,"},
    ),
    *ways(
        "dtype_mismatch",
        "world_reset",
        "your observations are float64, but their Box holds float32, as it does by default. Give "
        "the two one dtype.",
        {"Box(-1.0, 1.0, (2,), np.float64)": "Box(-1.0, 1.0, (2,))"},
    ),
    *ways(
        "observation_not_array",
        "world_reset",
        "`reset` returns the position as a list or a tuple. A Box holds NumPy arrays.",
        {"return np.array(self.state), {}": "return list(self.state), {}"},
    ),
    *ways(
        "reset_without_info",
        "world_reset",
        "`reset` returns the observation alone, as the old Gym did. Gymnasium expects a pair, with "
        "`info`.",
        {"        return np.array(self.state), {}": "        return np.array(self.state)"},
    ),
    *ways(
        "starts_too_near",
        "world_reset",
        "some starts are within 0.9 of the origin. Draw again until one is farther out, and check "
        "which way your comparison points.",
        {FAR: "True"},
        {FAR: "math.hypot(*point) < START_DISTANCE"},
    ),
    *ways(
        "start_distance_squared",
        "world_reset",
        "you compare the squared distance with 0.9, so no start is nearer than 0.95. Take the "
        "root, or square both sides.",
        {FAR: "point @ point > START_DISTANCE"},
    ),
    *ways(
        "start_distance_by_axis",
        "world_reset",
        "you ask for one coordinate to be beyond 0.9. The distance is the straight-line one, so "
        "(0.7, 0.7) is a start too.",
        {FAR: "abs(point).max() > START_DISTANCE"},
    ),
    *ways(
        "starts_in_one_quadrant",
        "world_reset",
        "all of your starts have positive x and y. Uniform draws run from 0 to 1 unless you give "
        "bounds.",
        {DRAW: "self.np_random.random(2)"},
    ),
    *ways(
        "starts_miss_corners",
        "world_reset",
        "no start is farther than 1 from the origin. The corners of the square are starts too.",
        {FAR: "1 > " + FAR},
    ),
    *ways(
        "start_option_ignored",
        "world_reset",
        "`reset` does not begin at the point that `options` gives as the start.",
        {START: "self.draw_start()"},
    ),
    *ways(
        "seed_ignored",
        "world_reset",
        "the seed of `reset` does not decide the starts. Pass it on to gym.Env's `reset`, and draw "
        "from `self.np_random` and nothing else.",
        {SEED: "pass"},
    ),
    *ways(
        "seed_zero_ignored",
        "world_reset",
        "a seed of 0 is taken for no seed. Compare with None, or just pass the seed on.",
        {SEED: "super().reset(seed=seed or None)"},
    ),
    *ways(
        "seed_skipped_with_start",
        "world_reset",
        "when `options` gives the start, the seed is dropped. It must still fix the later starts.",
        {SEED: f"if not options: {SEED}"},
    ),
    *ways(
        "action_not_clipped",
        "world_step",
        "the action is added as it comes. The world must hold each axis to ±0.025, whatever the "
        "policy asks for.",
        {CLIP: "x, y = x + dx, y + dy"},
    ),
    *ways(
        "one_axis_not_clipped",
        "world_step",
        "only one axis of the action is clipped. Look for a line that was copied and not changed, "
        "or an `elif` between the axes.",
        {CLIP: f"{CLIP_X}; y += dy"},
        {CLIP: f"{CLIP_Y}; x += dx"},
        {CLIP: f"{CLIP_X}\n        if abs(dx) > MAX_MOVE: y += dy\n        else: {CLIP_Y}"},
    ),
    *ways(
        "clipped_above_only",
        "world_step",
        "large negative moves are not clipped. The limit holds in both directions.",
        {CLIP: "x, y = x + min(dx, MAX_MOVE), y + min(dy, MAX_MOVE)"},
    ),
    *ways(
        "clip_loses_sign",
        "world_step",
        "a large negative move becomes +0.025. A clipped move keeps its direction.",
        {
            CLIP: "x, y = [p + (MAX_MOVE if abs(d) > MAX_MOVE else d) "
            "for p, d in ((x, dx), (y, dy))]"
        },
    ),
    *ways(
        "clipped_by_length",
        "world_step",
        "you scale the whole action down, which changes both axes. Each axis is clipped on its "
        "own.",
        *(
            {CLIP: f"k = MAX_MOVE / max(MAX_MOVE, {size}); x += k * dx; y += k * dy"}
            for size in ("math.hypot(dx, dy)", "abs(dx), abs(dy)")
        ),
    ),
    *ways(
        "always_full_speed",
        "world_step",
        "the point always moves by a full 0.025. A smaller action is taken as it is.",
        {CLIP: "x, y = x + MAX_MOVE * np.sign(dx), y + MAX_MOVE * np.sign(dy)"},
    ),
    *ways(
        "position_not_stored",
        "world_step",
        "`step` does not keep the new position, so each step sets out from the start again.",
        {
            STORE
            + "        "
            + RESULT: "return np.array([x, y]), self.reward((x, y)), False, False, {}"
        },
    ),
    *ways(
        "reward_before_move",
        "world_step",
        "the reward is for the position that the point left. It should be for the one that it "
        "reaches.",
        {
            STORE + "        " + RESULT: "old, self.state = self.state, (x, y)\n        "
            + RESULT.replace("reward(self.state)", "reward(old)")
        },
    ),
    *ways(
        "reward_outside",
        "world_step",
        "when the point leaves, you pay for the place outside the square. The reward is for the "
        "fresh start where it ends up.",
        {
            f"if {OUT}:": f"paid = self.reward((x, y))\n        if {OUT}:",
            "self.reward(self.state)": "paid",
        },
    ),
    *ways(
        "leaving_ends_episode",
        "world_step",
        "leaving the square ends your episode. All rewards are negative, so an agent would learn "
        "to leave on purpose. Put the point back, and go on.",
        {PUT_BACK: "return np.clip([x, y], -1, 1), self.reward((x, y)), True, False, {}"},
    ),
    *ways(
        "leaving_unnoticed",
        "world_step",
        "the point can leave the square. Test both axes, on both sides.",
        {OUT: "False"},
        {OUT: "abs(x) > 1"},
        {OUT: "abs(y) > 1"},
        {OUT: "x > 1 or y > 1"},
    ),
    *ways(
        "held_at_edge",
        "world_step",
        "a point that would leave is held at the edge. It should be put back at a fresh start.",
        {PUT_BACK: "x, y = np.clip([x, y], -1, 1).tolist()"},
    ),
    *ways(
        "put_back_where_it_was",
        "world_step",
        "a point that would leave ends up where it was, or where its episode began. It should go "
        "to a fresh start, drawn anew each time.",
        {PUT_BACK: "x, y = self.state"},
    ),
    *ways(
        "put_back_anywhere",
        "world_step",
        "a point that leaves is put back too near the origin. It should go to a fresh start, drawn "
        "as in `reset`.",
        {PUT_BACK: "x, y = 0.0, 0.0"},
    ),
    *ways(
        "edge_counts_as_outside",
        "world_step",
        "a point exactly on the edge is put back. The edge is part of the square.",
        {OUT: "abs(x) >= 1 or abs(y) >= 1"},
    ),
    *ways(
        "world_is_round",
        "world_step",
        "a point is put back once it is more than 1 from the origin. The world is a square, so its "
        "corners are inside.",
        {OUT: "math.hypot(x, y) > 1"},
    ),
    *ways(
        "terminates_at_origin",
        "world_step",
        "your episode ends at the origin. Nothing terminates here: the point has to stay there "
        "until time is up.",
        {RESULT: RESULT.replace("False, False", "math.hypot(x, y) < 0.005, False")},
    ),
    *ways(
        "old_step_api",
        "world_step",
        "`step` returns four values, as the old Gym did. Gymnasium splits `done` into `terminated` "
        "and `truncated`.",
        {RESULT: RESULT.replace("False, False", "False")},
    ),
    *ways(
        "action_edited",
        "world_step",
        "`step` clips the caller's array in place. The learner then sees the clipped action, and "
        "its gradient is wrong. Clip into a new array.",
        {"np.asarray(action)": "np.clip(action, -MAX_MOVE, MAX_MOVE, out=action)"},
    ),
    *ways(
        "observation_edited",
        "world_step",
        "`step` hands out an array that it later changes in place, so a stored episode ends up "
        "with one state throughout. Return a copy.",
        {
            RESULT: 'seen = vars(self).setdefault("seen", np.zeros(2)); seen[:] = x, y; '
            + RESULT.replace("np.array(self.state)", "seen")
        },
    ),
    *ways(
        "reward_sign",
        "rewards",
        "your reward grows with the distance, but it is a cost. Negate all of it.",
        {DISTANCE: DISTANCE[1:]},
        {BOWL: BOWL[1:]},
        {BOWL: "-0.5 * x * x + 5 * y * y"},
    ),
    *ways(
        "reward_of_own_state",
        "rewards",
        "your reward reads `self.state`. It should be for the `position` that it is passed.",
        {DISTANCE: "-math.hypot(*self.state)"},
        {"x, y = position": "x, y = self.state"},
    ),
    *ways(
        "distance_squared",
        "rewards",
        "chakra's reward uses the squared distance. Take the root.",
        {DISTANCE: DISTANCE + " ** 2"},
    ),
    *ways(
        "weights_swapped",
        "rewards",
        "vishamC's two weights are the wrong way round: y is the dear axis.",
        {BOWL: "-(5 * x * x + 0.5 * y * y)"},
    ),
    *ways(
        "bowl_rooted",
        "rewards",
        "you take a square root in vishamC. Only chakra has one.",
        {BOWL: BOWL + " ** 0.5"},
    ),
    *ways(
        "no_time_limit",
        "world_register",
        "nothing truncates your episodes, so a rollout would never end. Give the limit when you "
        "register.",
        {", max_episode_steps=HORIZON": ""},
    ),
    *ways(
        "time_limit_off_by_one",
        "world_register",
        "your time limit is one step off. Step number 40 is the one that is truncated.",
        {"max_episode_steps=HORIZON": "max_episode_steps=HORIZON + 1"},
        {"max_episode_steps=HORIZON": "max_episode_steps=HORIZON - 1"},
    ),
    *ways(
        "one_world_twice",
        "world_register",
        "both names build the same class. Check each entry point; a lambda in a loop sees only the "
        "loop's last value.",
        {"entry_point=world": "entry_point=Chakra"},
        {"entry_point=world": "entry_point=VishamC"},
    ),
    *ways(
        "wrong_names",
        "world_register",
        "a world is missing under its exact name. The capitals and the `-v0` matter.",
        {"gym.register(name,": "gym.register(name.lower(),"},
    ),
]
