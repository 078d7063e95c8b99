from rlgrade.authoring.mistakes import Block
from solutions.act_mistakes import epsilon_read_once
from solutions.td_mistakes import NEXT

next_value = Block(
    "ExpectedSarsa.next_value",
    """
    q, epsilon = self.Q[next_state], self.epsilon
    return (1 - epsilon) * q.max() + epsilon * q.mean()
    """,
)
BEST, MEAN, OTHERS = "q.max()", "q.mean()", "(q.sum() - q.max())"

expected_gives_each_epsilon = [next_value(MEAN, "q.sum()"), next_value(MEAN, OTHERS)]
"""each action gets the whole of epsilon, so your weights add up to over 1. They must share it."""

expected_weights_current_state = next_value(BEST, "q[self.Q[0].argmax()]")
"""your weights are the policy's in another state. Use the actions' chances in the next state."""

expected_ties_each_get_everything = next_value(BEST, "q[q == q.max()].sum()")
"""each action that ties for the best value gets the whole of 1 - epsilon. They must share it."""

expected_skips_greedy = [next_value(MEAN, f"{OTHERS} / {n}") for n in ("(len(q) - 1)", "len(q)")]
"""the best action gets none of epsilon. Exploring may pick any action, the best included."""

expected_is_plain_mean = next_value("return self.Q[next_state].mean()")
"""you weight all actions equally. Weight each by its epsilon-greedy probability."""

expected_takes_max = next_value(MEAN, BEST)
"""you take the best action's value, which is Q-learning. Exploring actions count too."""

expected_trusts_next_action = [next_value(BEST, "q[next_action]"), next_value(f"return {NEXT}")]
"""you treat `next_action` as the greedy action, but it may be exploring. You do not need it."""

expected_epsilon_read_once = next_value("self.epsilon", epsilon_read_once["self.epsilon"])
"""`next_value` keeps the epsilon that the agent began with. Read `self.epsilon` at each call."""

expected_sarsa_discounts_twice = next_value("self.Q[next_state]", "self.gamma * self.Q[next_state]")
"""`next_value` multiplies by gamma, which `update` does already. Return the undiscounted value."""

expected_divided_again = next_value("return ", "q = q / len(q)\nreturn ")
"""you take the mean of the weighted values. The weights add up to 1 already, so take the sum."""
