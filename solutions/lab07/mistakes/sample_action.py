from rlgrade.authoring.mistakes import Block

NOISE = "rng.standard_normal(2)"
sample = Block("sample_action", f"action = policy_mean(theta, state) + {NOISE}\nreturn action")

no_noise = sample(NOISE, "0")
"""you return the mean itself. Without noise every score is 0, and nothing is learned."""

sample_clipped = sample("return action", "return action.clip(-MAX_MOVE, MAX_MOVE)")
"""you clip or shrink the action. The score needs it as it was drawn, so let the world clip."""

mean_left_out = sample(f"return {NOISE}")
"""your actions are centred on 0, whatever theta is. Draw around the policy's mean."""

shared_noise = sample("(2)", "()")
"""one random number serves both axes. Each axis needs its own."""

noise_not_normal = [sample(NOISE, "rng.uniform(-1, 1, 2)"), sample(NOISE, "rng.random(2)")]
"""your noise has no tails, as if it were uniform or clipped. It should be normal."""

noise_too_small = [sample("+", "+ 0.1 *"), sample("+", "+ 0.5 *")]
"""your noise is too small. Its standard deviation is 1, although the world clips to far less."""

noise_reseeded = sample("rng", "np.random.default_rng(0)")
"""every call draws the same noise, as if from a newly seeded generator. Use the `rng` passed in."""
