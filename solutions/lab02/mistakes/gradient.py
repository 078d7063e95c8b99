from rlgrade.authoring.mistakes import Block

act = Block("GradientBandit.act", "return self.rng.choices(range(self.k), softmax(self.H))[0]")
update = Block(
    "GradientBandit.update",
    """
    earlier = self.mean_reward if self.n else reward
    self.n += 1
    self.mean_reward += (reward - self.mean_reward) / self.n
    baseline = earlier if self.baseline else 0
    pi, chosen = softmax(self.H), np.eye(self.k)[action]
    self.H += self.alpha * (reward - baseline) * (chosen - pi)
    """,
)
DIRECTION = "(chosen - pi)"

takes_likeliest_arm = act("return np.argmax(self.H)")
"""`act` always takes the likeliest arm, so it never explores. Draw an arm by its probability."""

draws_uniformly = act(", softmax(self.H)", "")
"""`act` gives every arm the same chance. Pass the probabilities to your generator."""

returns_a_list = act("[0]", "")
"""`act` returns a list with one arm in it, as `choices` does. Return the arm itself."""

baseline_includes_reward = update("= earlier if", "= self.mean_reward if")
"""your baseline includes the newest reward, as some printings of the book have it. In this lab
it is the average of the earlier rewards only."""

first_baseline_zero = update(" if self.n else reward", "")
"""your baseline for the very first reward is 0. That reward is its own baseline."""

baseline_unused = update("(reward - baseline)", "reward")
"""you never subtract the baseline."""

baseline_always_used = update(" if self.baseline else 0", "")
"""you subtract the average even when `self.baseline` is False."""

flag_as_baseline = update("(reward - baseline)", "(reward - self.baseline)")
"""you subtract `self.baseline`, which is True or False. It says whether to use the average."""

baseline_is_last_reward = update("+= (reward - self.mean_reward) / self.n", "= reward")
"""your baseline is the previous reward alone. It is the average of all earlier ones."""

rewards_not_counted = update("self.n += 1", "", "/ self.n", "")
"""`self.n` never grows, so every reward is treated as the first."""

baseline_by_alpha = update("/ self.n", "* self.alpha")
"""your average reward moves with the step size `alpha`. It is a plain sample average."""

others_unchanged = update(DIRECTION, "chosen * (1 - pi)")
"""only the chosen arm's preference changes. All the others move too, in the other direction."""

others_move_along = update(DIRECTION, "np.where(chosen, 1 - pi, pi)")
"""the other arms move in the same direction as the chosen one. They must move the other way."""

others_use_chosen_chance = update(DIRECTION, "(chosen - pi[action])")
"""the other arms move by the chosen arm's probability. Each moves by its own."""

chosen_moved_twice = update(DIRECTION, "(chosen * (1 - pi) - pi)")
"""the chosen arm gets the other arms' update as well as its own."""

descends = update("self.H +=", "self.H -=")
"""the sign is reversed: a good reward lowers the chosen arm's preference."""

alpha_left_out = update("self.alpha * ", "")
"""the step is not multiplied by `alpha`."""
