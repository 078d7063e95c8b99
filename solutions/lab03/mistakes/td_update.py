from rlgrade.authoring.mistakes import Block, Edits
from solutions import td_mistakes
from solutions.sharing import borrowed, more_forms
from solutions.td_mistakes import BEST, ENDED, NEXT, ONE_STEP

ASK, RATE = "self.next_value(next_state, next_action)", "self.step_size(state, action)"
update = Block("Agent.update", ONE_STEP.format(ASK).replace("self.alpha", RATE))
MOVE = f"{RATE} * delta"


def with_step_size(*texts: str) -> Edits:
    """The shared mistakes say `self.alpha` where this lab calls `step_size`."""
    return update(*(text.replace("self.alpha", RATE) for text in texts))


MISTAKES = borrowed(
    td_mistakes,
    "td_update",
    with_step_size,
    skip=("sarsa", "terminal_bootstrap", "truncation", "last_step"),  # said more exactly below
    no_bootstrap="never_bootstraps",
    table_never_changes="estimate_never_stored",
    no_step_size="step_size_left_out",
    no_discount="gamma_left_out",
    reward_discounted="td_reward_discounted",
)
SCALED_TARGET = f"(alpha := {RATE}) * (alpha * (delta + estimate) - estimate)"
MISTAKES += more_forms(MISTAKES, step_size_twice=update(MOVE, SCALED_TARGET))

bootstraps_from_terminal = update(ENDED, "if False else")
"""your update adds the next value even when `terminated` is set. Nothing follows the end of an
episode, whatever the table holds for that state. See "Terminated and truncated" in the handout."""

truncation_as_termination = update(ENDED, "if terminated or truncated else")
"""your update stops bootstrapping when `truncated` is set. The clock ran out, but the next state
still has a future. See "Terminated and truncated" in the handout."""

truncation_overrides_termination = update(ENDED, "if terminated and not truncated else")
"""you bootstrap when both flags are set. The task has still ended: `terminated` alone decides."""

wrong_flag = update(ENDED, "if truncated else")
"""your update stops bootstrapping on `truncated`, and goes on after `terminated`. It should be the
other way round. See "Terminated and truncated" in the handout."""

last_step_not_learned = [
    update("* delta", f"* (0 if {flag} else delta)")
    for flag in ("terminated", "truncated", "terminated or truncated")
]
"""your update does nothing on an episode's last step, which is often the only one with a reward."""

terminal_overwrites = update(MOVE, f"[{MOVE}, delta][terminated]")
"""on termination you set the estimate to the reward. That is only the target: move toward it."""

estimate_discounted = update("- estimate", "- (1 if terminated else self.gamma) * estimate")
"""gamma multiplies the old estimate as well as the next value. Look at your brackets."""

estimate_replaced = update("+=", "=")
"""the step replaces the old estimate, and is not added to it. Look for `=` in place of `+=`."""

small_errors_skipped = update("* delta", "* (0 if np.isclose(estimate+delta, estimate) else delta)")
"""you skip the update when `np.isclose` calls the error small. Always make the update."""

next_value_not_used = [update(ASK, BEST), update(ASK, NEXT)]
"""`update` reads the next value from the table. Ask `self.next_value`, where the methods differ."""

action_zero_ends_update = update(ENDED, "if terminated or not next_action else")
"""you take next_action=0 for no action, as `if next_action:` does. Let `terminated` decide."""

step_size_not_used = update(RATE, "self.alpha")
"""`update` uses `self.alpha` directly. Call `self.step_size`, since alpha may be a function."""

counted_twice = update(MOVE, f"[{RATE}, {RATE}][1] * delta")
"""one update calls `step_size` twice, so the pair is counted twice. Call it once."""
