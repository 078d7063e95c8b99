from rlgrade.authoring.mistakes import Block

plus = Block(
    "DynaQPlus.observe",
    """
    real, tried = (state, action), self.last_tried
    self.clock += 1
    for pair in [(state, a) for a in range(len(self.Q[0]))]:
        if pair not in self.model: self.model[pair], tried[pair] = (0, state, False), 0
    waited = self.clock - tried.get(real, 0)
    self.model[real], tried[real] = (reward, next_state, terminated), self.clock
    for pair in [real, *self.rng.choices(list(self.model), k=self.planning_steps)]:
        r, s2, end = self.model[pair]
        r += self.kappa * math.sqrt(abs(self.clock - tried[pair]))
        target = r if end else r + self.gamma * self.best_value(s2)
        self.Q[pair] += self.alpha * (target - self.Q[pair])
    self.updates += self.planning_steps + 1
    """,
)
END, RESTART = "steps + 1", "steps + 1\nif terminated: self.clock = 0"
ALWAYS = "pair not in self.model", "True"

clock_restarts = [plus(END, RESTART), plus(END, f"{RESTART}; tried |= dict.fromkeys(tried, 0)")]
"""your clock restarts with each episode. It counts all real steps, from the first."""

placeholders_overwrite = [plus(*ALWAYS), plus(*ALWAYS, "False), 0", "False), tried.get(pair, 0)")]
"""each visit to a state resets the outcomes of its other actions. Add those only once."""

no_placeholders = plus("range(len(self.Q[0]))", "[]")
"""untried actions are not in your model, so they never earn a bonus."""

bonus_without_square_root = plus("math.sqrt", "")
"""your bonus grows with tau. It should grow with its square root."""

bonus_not_a_product = [plus("kappa *", "kappa + 0 *"), plus("kappa *", "kappa +")]
"""your bonus is not 0 for a pair that has just been tried. It is kappa times the root of tau."""

bonus_skips_terminated = plus("r += ", "r += 0 if end else ")
"""a pair whose outcome is terminated gets no bonus. The bonus is part of the reward."""

bonus_in_direct_update = plus("tried[pair]))", "tried[pair]) + waited); waited = 0")
"""your direct update gets a bonus. The bonus belongs to planning alone."""
