from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes

next_value = Block("Sarsa.next_value", f"return {td_mistakes.NEXT}")
SHARED = {next_value: td_mistakes}

sarsa_draws_again = next_value("return self.Q[next_state, self.act(next_state)]")
"""`next_value` draws an action of its own. Use `next_action`, the one that will be executed."""
