from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes

update = Block(
    "LinearAgent.update",
    """
    x, w = self.encoder.x(state, action), self.encoder.w
    estimate, alpha = x @ w, self.alpha
    next_value = 0.0 if terminated else self.next_value(next_state, next_action, next_info)
    target = reward + self.gamma * next_value
    delta = target - estimate
    w += alpha * delta * x
    """,
)
SHARED = {update: td_mistakes}
STEP, EACH_WEIGHT = "delta * x", "for i in range(len(w)): w[i] +="
NEXT_X = "self.encoder.x(next_state, next_action or 0)"
SIZES = ["getattr(self.encoder, 'tilings', 1)", "np.count_nonzero(x)", "(x.sum() or 1)", "(x @ x)"]
OWN_ERRORS = ["(target - w) * x", "(target - w * x) * x", "(target - w) * (x != 0)"]

flags_confused = update("if terminated", "if truncated or next_action is None")
"""you test `truncated` where `terminated` is meant. Only termination ends the future."""

alpha_divided_again = [update(STEP, f"{STEP} / {size}") for size in SIZES]
"""you divide alpha by the tilings, or by the size of x. The caller has done so: use it as it is."""

each_tiling_own_error = [update(STEP, step) for step in OWN_ERRORS]
"""each weight learns from its own error. They all share one: the target minus the whole Q(s, a)."""

error_recomputed = update("w +=", EACH_WEIGHT, STEP, "(target - x @ w) * x[i]")
"""you work the error out again after each weight has moved. Compute it once, beforehand."""

gradient_taken_as_binary = [update(STEP, "delta * (x != 0)"), update(STEP, "delta * (x == 1)")]
"""every active weight takes the same step. Each should move in proportion to its feature."""

gradient_left_out = update(STEP, "delta")
"""all the weights move, even those whose feature is 0. The gradient of x·w is x."""

gradient_of_next_pair = update(STEP, f"delta * {NEXT_X}")
"""you move the weights along the next pair's features. It is Q(state, action) that learns."""

full_gradient = update(STEP, f"delta * (x - (not terminated) * self.gamma * {NEXT_X})")
"""you take the gradient of the target too. A semi-gradient method treats it as a constant."""

next_info_dropped = update(", next_info", "")
"""`next_value` does not get `next_info`, so Q-learning would count on illegal actions."""
