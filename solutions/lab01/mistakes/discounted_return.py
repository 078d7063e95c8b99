from rlgrade.authoring.mistakes import Block

total = Block(
    "discounted_return",
    """
    return sum(gamma**t * reward for t, reward in enumerate(rewards))
    """,
)

first_reward_discounted = total("gamma**t", "gamma ** (t + 1)")
"""the first reward is discounted too. It comes at once, so it counts in full."""

discounted_backwards = total("(rewards)", "(rewards[::-1])")
"""the last reward counts in full, and the first is discounted most. It is the other way round."""

discount_left_out = total("gamma**t * ", "")
"""you add up the rewards without any discount."""

discount_does_not_grow = [total("gamma**t", "gamma"), total("**t", "**min(t, 1)")]
"""every discounted reward gets a single gamma. It needs one for each step before it."""

discount_multiplied = total("gamma**t", "gamma * t")
"""you multiply gamma by the step's number. Raise it to that power."""

last_reward_left_out = total("(rewards)", "(rewards[:-1])")
"""the last reward is left out. Look at where your loop ends."""

first_reward_left_out = total("(rewards))", "(rewards) if t)")
"""the first reward is left out. A range that counts down stops before its second number."""
