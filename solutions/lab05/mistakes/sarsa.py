from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes

next_value = Block("SemiGradientSarsa.next_value", "return self.encoder.Q(next_state, next_action)")
SHARED = {next_value: td_mistakes}
LEGAL_VALUES = "self.encoder.get_Qs(next_state, next_info)[1]"
ALL_VALUES = "self.encoder.get_Qs(next_state)[1]"

sarsa_takes_maximum = [next_value(f"return max({Q})") for Q in (LEGAL_VALUES, ALL_VALUES)]
"""you use the best next action, which is Q-learning. SARSA uses the one that will be taken."""

sarsa_draws_again = next_value("next_action", "self.act(next_state, next_info)")
"""you draw a new next action. SARSA learns from `next_action`, which will really be taken."""

action_used_as_position = next_value(f"return {LEGAL_VALUES}[next_action]")
"""you index the legal values by `next_action`. Under a mask, a position is not an action."""
