from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes

from .sarsa import LEGAL_VALUES

next_value = Block("SemiGradientQLearning.next_value", f"return max({LEGAL_VALUES})")
GREEDY = "self.encoder.get_optimal_action(next_state, next_info)"
SHARED = {next_value: td_mistakes}

q_learning_reads_one_action = next_value("return self.encoder.Q(next_state, next_action)")
"""you use the value of `next_action`, which is SARSA. Q-learning uses the best one."""

argmax_as_value = [next_value("max", "np.argmax"), next_value(f"return {GREEDY}")]
"""you return which action is best (`argmax`), and not what it is worth (`max`)."""

maximum_over_illegal = next_value(", next_info", "")
"""your maximum includes actions that `next_info` forbids."""

maximum_of_actions = next_value("[1]", "[0]")
"""you take the largest action, and not the largest value. `get_Qs` returns (actions, values)."""
