from rlgrade.authoring.mistakes import Block

arrays = Block(
    "model_arrays",
    """
    T, R = np.zeros((len(P), len(P[0]), len(P))), np.zeros((len(P), len(P[0])))
    for s, a in np.ndindex(R.shape):
        for prob, s2, reward, terminated in P[s][a]:
            R[s, a] += prob * reward
            if not terminated:
                T[s, a, s2] += prob
    return T, R
    """,
)

chances_overwrite = arrays("s2] += prob", "s2] = prob")
"""when a next state is listed twice, the second chance replaces the first. Add them up."""

rewards_overwrite = [arrays("a] += prob", "a] = prob"), arrays("+= prob * reward", "= reward")]
"""each outcome's reward replaces the one before. Add them up, each weighted by its chance."""

rewards_not_weighted = [
    arrays("prob * reward", "reward"),
    arrays("prob * reward", "reward / len(P[s][a])"),
]
"""the rewards are not weighted by their chances. A rare outcome should count for little."""

endings_kept = arrays("if not terminated", "if True")
"""outcomes that are terminated are in your T. They have no future, so leave them out."""

last_reward_lost = arrays("prob * reward", "0 if terminated else prob * reward")
"""the reward of an outcome that is terminated is lost. It has no future, but it is still paid."""

rows_rescaled = arrays("return T,", "return T / T.sum(axis=2, keepdims=True).clip(1e-9),")
"""you scale each row of T to add up to 1. What is missing from it is the chance of ending."""

first_outcome_only = arrays("in P[s][a]:", "in P[s][a][:1]:")
"""you read only the first outcome of each action. A slippery task lists several."""

states_swapped = arrays("T[s, a, s2]", "T[s2, a, s]")
"""the state and the next state have changed places in T. The next state comes last."""

arrays_swapped = arrays("return T, R", "return R, T")
"""you return R first. Return T, and then R."""

whole_number_rewards = arrays("R[s, a] += prob * reward", "R[s, a] = int(R[s, a] + prob * reward)")
"""your R holds integers, so fractions are cut off. Make it an array of floats."""
