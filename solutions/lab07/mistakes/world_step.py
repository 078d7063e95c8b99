from rlgrade.authoring.mistakes import Block
from solutions import step_mistakes

step = Block(
    "PointWorld.step",
    """
    move = np.clip(action, -MAX_MOVE, MAX_MOVE)
    old, new = self.state, self.state + move
    if abs(new).max() > 1:
        new = self.draw_start()
    self.state = new
    return new.copy(), self.reward(new), False, False, {}
    """,
)
SHARED = {step: step_mistakes}
CLIP, OUT, BACK = "np.clip(action, -MAX_MOVE, MAX_MOVE)", "abs(new).max() > 1", "self.draw_start()"
ELIF = "[move[0], action[1] if move[0] != action[0] else move[1]]"
MOVES = ("[move[0], action[1]]", "[action[0], move[1]]", ELIF)
REUSED = "seen = vars(self).setdefault('seen', np.zeros(2))\nself.state = seen[:] = new"
SIZES = ("0", "abs(new[0])", "abs(new[1])", "new.max()", "abs(new).min()")
LENGTHS = ("math.hypot(*action)", "*abs(action)")

action_not_clipped = step(CLIP, "action")
"""the action is added as it comes. The world must hold each axis to ±0.025."""

one_axis_not_clipped = [step("+ move", f"+ {move}") for move in MOVES]
"""only one axis is clipped. Look for a copied line that was not changed, or for an `elif`."""

clipped_above_only = step("-MAX_MOVE", "None")
"""large negative moves are not clipped. The limit holds in both directions."""

clip_loses_sign = step(CLIP, "np.where(abs(action) > MAX_MOVE, MAX_MOVE, action)")
"""a large negative move becomes +0.025. A clipped move keeps its direction."""

clipped_by_length = [step(CLIP, f"action * MAX_MOVE / max(MAX_MOVE, {n})") for n in LENGTHS]
"""you scale the whole action down, which changes both axes. Each axis is clipped on its own."""

always_full_speed = step(CLIP, "MAX_MOVE * np.sign(action)")
"""the point always moves by a full 0.025. A smaller action is taken as it is."""

integer_action_cut = step(CLIP, f"{CLIP}.astype(action.dtype)")
"""an action of integers stays integers when you clip it, so the move is cut to 0. Use floats."""

reward_before_move = step("reward(new)", "reward(old)")
"""the reward is for the position that the point left. It should be for the one that it reaches."""

reward_outside = step("reward(new)", "reward(old + move)")
"""when the point leaves, you pay for the place outside. Pay for the fresh start where it lands."""

leaving_ends_episode = step(f"new = {BACK}", "return old, self.reward(new), True, False, {}")
"""leaving ends your episode, so an agent would leave to avoid costs. Put the point back instead."""

leaving_unnoticed = [step("abs(new).max()", size) for size in SIZES]
"""the point can leave the square. One axis is enough to put it outside, on either side."""

held_at_edge = step(BACK, "new.clip(-1, 1)")
"""a point that would leave is held at the edge. It should be put back at a fresh start."""

put_back_where_it_was = step(BACK, "old")
"""a point that leaves ends up where it was, or where it began. Draw a fresh start each time."""

put_back_anywhere = step(BACK, "np.zeros(2)")
"""a point that leaves is put back too near the origin. Draw a fresh start, as in `reset`."""

edge_counts_as_outside = step("> 1", ">= 1")
"""a point exactly on the edge is put back. The edge is part of the square."""

world_is_round = step(OUT, "math.hypot(*new) > 1")
"""a point is put back once it is more than 1 from the origin. The square's corners are inside."""

terminates_at_origin = step("False, False", "math.hypot(*new) < 0.005, False")
"""your episode ends at the origin. Nothing terminates: the point must stay until time is up."""

action_edited = step(CLIP, f"{CLIP}\nif action.dtype == float: action[:] = move")
"""`step` clips the caller's array in place, which spoils the gradient. Clip into a new array."""

observation_edited = step("new.copy()", "seen", "self.state = new", REUSED)
"""`step` returns an array that it later changes, which spoils stored states. Return a copy."""
