from rlgrade.authoring.mistakes import Block

to_go = Block(
    "rewards_to_go",
    """
    returns, G = np.zeros(len(rewards)), 0.0
    for t in reversed(range(len(rewards))):
        returns[t] = G = rewards[t] + gamma * G
    return returns
    """,
)
END = "return returns"

gamma_left_out = to_go("gamma * ", "")
"""your returns are not discounted."""

first_reward_discounted = to_go("rewards[t] + gamma * G", "gamma * (rewards[t] + G)")
"""each step's own reward is discounted too. Only the later ones should be."""

only_next_reward = to_go("* G", "* sum(rewards[t + 1 : t + 2])")
"""each return looks only one reward ahead. Discount the next step's return, and not its reward."""

returns_reversed = to_go(END, f"{END}[::-1]")
"""your returns are in reverse order. After working backwards, turn the list round."""

returns_of_the_past = to_go("reversed", "")
"""each return sums the rewards before its step. An action affects only those from its step on."""

discounted_from_start = to_go(END, f"{END} * gamma ** np.arange(len(returns))")
"""you discount from the start of the episode. The return of step t discounts from t on."""

whole_return_at_every_step = to_go(END, "return np.full(len(returns), G)")
"""every step gets the whole episode's return. Rewards from before a step are only noise to it."""

returns_rounded = [
    to_go(END, f"{END}.astype(rewards.dtype)"),
    to_go("zeros(len(rewards))", "zeros_like(rewards)", "* G", "* sum(returns[t + 1 : t + 2])"),
]
"""integer rewards give you an integer array, which cuts fractions off. Make an array of floats."""

rewards_overwritten = to_go(END, f"rewards[:] = returns\n{END}")
"""you write the returns into the caller's array of rewards, which the learning curve needs."""
