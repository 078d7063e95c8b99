from rlgrade.authoring.mistakes import Block

next_value = Block(
    "ExpectedSarsa.next_value",
    """
    q, epsilon = self.Q[next_state], self.epsilon
    return (1 - epsilon) * q.max() + epsilon * q.mean()
    """,
)

expected_gives_each_epsilon = [
    next_value("q.mean()", "q.sum()"),
    next_value("q.mean()", "(q.sum() - q.max())"),
]
"""each action gets the whole of epsilon, so your weights add up to more than 1. The actions have to
share it."""

expected_weights_current_state = next_value("q.max()", "q[self.Q[0].argmax()]")
"""the next state's values are weighted by the policy in the current state. The weights are the
chances of the actions in the next state."""

expected_ties_each_get_everything = next_value("q.max()", "q[q == q.max()].sum()")
"""when actions tie for the best value, each gets the whole of 1 - epsilon, so your weights add up
to more than 1. The tied actions have to share it."""

expected_skips_greedy = [
    next_value("q.mean()", "(q.sum() - q.max()) / (len(q) - 1)"),
    next_value("q.mean()", "(q.sum() - q.max()) / len(q)"),
]
"""the best action gets none of epsilon. Exploration is uniform over all actions, so it gets its
share on top of 1 - epsilon."""

expected_is_plain_mean = next_value("return self.Q[next_state].mean()")
"""you weight all actions equally. Weight each by its epsilon-greedy probability."""

expected_takes_max = next_value("q.mean()", "q.max()")
"""you take the best action's value, which is Q-learning. Exploring actions count too."""

expected_trusts_next_action = [
    next_value("q.max()", "q[next_action]"),
    next_value("return self.Q[next_state, next_action]"),
]
"""you treat `next_action` as the greedy action. It may be an exploring one, and Expected SARSA has
no use for it."""

expected_epsilon_read_once = next_value(
    "self.epsilon", "vars(self).setdefault('first', self.epsilon)"
)
"""`next_value` goes on using the epsilon that the agent began with. Read `self.epsilon` at each
call."""

expected_sarsa_discounts_twice = next_value("self.Q[next_state]", "self.gamma * self.Q[next_state]")
"""`next_value` multiplies by gamma, which `update` does already. Return the undiscounted value."""

expected_divided_again = next_value(
    "return (1 - epsilon) * q.max() + epsilon * q.mean()",
    "return ((1 - epsilon) * q.max() + epsilon * q.mean()) / len(q)",
)
"""you take the mean of the weighted values. The weights add up to 1 already, so take the sum."""
