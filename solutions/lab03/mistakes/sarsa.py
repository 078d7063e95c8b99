from rlgrade.authoring.mistakes import Block

next_value = Block("Sarsa.next_value")

sarsa_takes_max = next_value("return self.Q[next_state].max()")
"""you take the best action's value, as Q-learning does. SARSA uses the action really taken."""

sarsa_draws_again = next_value("return self.Q[next_state, self.act(next_state)]")
"""`next_value` draws an action of its own. Use `next_action`, the one that will be executed."""

sarsa_discounts_twice = next_value("return self.gamma * self.Q[next_state, next_action]")
"""`next_value` multiplies by gamma, which `update` does already. Return the undiscounted value."""
