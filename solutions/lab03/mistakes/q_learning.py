from rlgrade.authoring.mistakes import Block
from solutions.td_mistakes import BEST, NEXT

next_value = Block("QLearning.next_value", f"return {BEST}")

q_learning_reads_one_action = [next_value(BEST, NEXT), next_value(BEST, "self.Q[next_state, 0]")]
"""you read the value of one particular action. Q-learning takes the next state's best value."""

argmax_as_value = next_value("return self.Q[next_state].argmax()")
"""you return the best action's index, as `argmax` does. The target needs its value."""

q_learning_max_from_zero = next_value("return max(0, *self.Q[next_state])")
"""your maximum never goes below 0, but all values may be negative, as on the cliff."""

q_learning_max_of_table = [next_value("next_state", part) for part in (":", ":, next_action")]
"""your maximum runs over other states too. Take it over the next state's row alone."""

q_learning_discounts_twice = next_value("return self.gamma * self.Q[next_state].max()")
"""`next_value` multiplies by gamma, which `update` does already. Return the undiscounted value."""
