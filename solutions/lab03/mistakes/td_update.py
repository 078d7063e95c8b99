from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes
from solutions.td_mistakes import BEST, ENDED, MOVE, NEXT, ONE_STEP

ASK, RATE = "self.next_value(next_state, next_action)", "self.step_size(state, action)"
update = Block("Agent.update", ONE_STEP.format(ASK).replace("self.alpha", RATE))
SHARED = {update: td_mistakes}

terminal_bootstrap = update(ENDED, "if False else")
"""your update adds the next value even when `terminated` is set. Nothing follows the end of an
episode, whatever the table holds for that state. See "Terminated and truncated" in the handout."""

truncation_as_termination = update(ENDED, "if terminated or truncated else")
"""your update stops bootstrapping when `truncated` is set. The clock ran out, but the next state
still has a future. See "Terminated and truncated" in the handout."""

wrong_flag = update(ENDED, "if truncated else")
"""your update stops bootstrapping on `truncated`, and goes on after `terminated`. It should be the
other way round. See "Terminated and truncated" in the handout."""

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

step_size_not_used = update(RATE, "self.alpha")
"""`update` uses `self.alpha` directly. Call `self.step_size`, since alpha may be a function."""

counted_twice = update(RATE, f"[{RATE}, {RATE}][1]")
"""one update calls `step_size` twice, so the pair is counted twice. Call it once."""
