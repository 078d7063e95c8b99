from rlgrade.authoring.mistakes import Block

mix = Block("Exp3.probabilities", "return (1 - self.gamma) * softmax(self.H) + self.gamma / self.k")
update = Block(
    "Exp3.update", "self.H[action] += self.gamma / self.k * reward / self.probabilities()[action]"
)

gamma_not_shared = mix(" / self.k", "")
"""each arm gets the whole of `gamma`, so the chances add up to more than 1. The arms share it."""

softmax_not_scaled = mix("(1 - self.gamma) * ", "")
"""the softmax keeps its full weight, so the chances add up to more than 1."""

reward_not_weighted = update(" / self.probabilities()[action]", "")
"""the reward is not divided by the arm's probability, so often-chosen arms gain unfairly."""

weighted_by_softmax = update("self.probabilities()", "softmax(self.H)")
"""you divide by the softmax alone. Divide by the chance with which the arm is really drawn."""

rate_not_shared = update(" / self.k", "")
"""your step is `gamma`. It is `gamma` over the number of arms."""

drawn_from_softmax = Block("Exp3.act")("return self.rng.choices(range(self.k), softmax(self.H))[0]")
"""`act` draws from the softmax alone, without the share that `gamma` spreads over all arms."""
