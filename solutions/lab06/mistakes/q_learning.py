from rlgrade.authoring.mistakes import Block
from solutions.td_mistakes import BEST, NEXT, ONE_STEP

update = Block("QLearning.update", ONE_STEP.format(BEST))
q_reads_one_action = [update(BEST, NEXT), update(BEST, "self.Q[next_state, action]")]
"""your target reads one action of the next state. Q-learning takes the best of them all."""

argmax_as_value = update(".max()", ".argmax()")
"""your target uses the best action's index, and not its value."""

max_starts_at_zero = update(".max()", ".max(initial=0)")
"""your maximum is never below 0, which is wrong where all actions have negative values."""

max_of_current_state = update("next_state", "state")
"""your target takes the maximum in `state`, not in `next_state`."""

max_of_four_actions = update("next_state", "next_state, :4")
"""your maximum looks at the first four actions only. A table may have any number."""
