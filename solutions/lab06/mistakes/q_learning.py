from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes
from solutions.td_mistakes import BEST, ONE_STEP

update = Block("QLearning.update", ONE_STEP.format(BEST))
SHARED = {update: td_mistakes}

max_of_current_state = update("next_state", "state")
"""your target takes the maximum in `state`, not in `next_state`."""

max_of_four_actions = update("next_state", "next_state, :4")
"""your maximum looks at the first four actions only. A table may have any number."""
