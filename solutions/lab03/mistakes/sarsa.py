from rlgrade.authoring.mistakes import Block

next_value = Block("Sarsa.next_value")

sarsa_takes_max = next_value("return self.Q[next_state].max()")
"""you take the best action's value, which is Q-learning. SARSA uses the action that the agent will
really take, even when that is an exploring one."""

sarsa_draws_again = next_value("return self.Q[next_state, self.act(next_state)]")
"""`next_value` draws an action of its own. Use the `next_action` that it is given, which is the one
that will be executed."""

sarsa_discounts_twice = next_value("return self.gamma * self.Q[next_state, next_action]")
"""`next_value` multiplies by gamma, which `update` does already. Return the undiscounted value."""
