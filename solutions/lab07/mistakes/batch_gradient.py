from rlgrade.authoring.mistakes import Block

batch = Block(
    "batch_gradient",
    """
    returns = [rewards_to_go(rewards, gamma) for _, _, rewards in episodes]
    b, total = baseline(returns), np.zeros((3, 2))
    for (states, actions, _), G in zip(episodes, returns):
        part = np.zeros(theta.shape)
        for t, (state, action) in enumerate(zip(states, actions)):
            score = np.outer([*state, 1], action - policy_mean(theta, state))
            part += score * (G[t] - b[t] if use_baseline else G[t])
        total += part
    return total / len(episodes)
    """,
)
MEAN, TERM = "policy_mean(theta, state)", "score * (G[t] - b[t] if use_baseline else G[t])"
DIVIDE, PAIRS = " / len(episodes)", "zip(states, actions)"
SCALED = "{0} / (np.linalg.norm({0}) + 1e-8)".format
UNIT = SCALED(TERM)
STRAIGHT_INTO_TOTAL = ("part += ", "total[:] = total + ", "total += part", "")
LEFTOVERS = ("episodes[-1][0][-1]", "episodes[0][0][0]", "states[-1]")
NEXT = ("states[1:]", "[*states[1:], states[-1]]", "np.roll(states, -1, 0)")
ONE_NUMBER = ("G.mean()", "b[0]", "np.concatenate(returns).mean()")

gradient_at_clipped_action = batch("action -", "action.clip(-MAX_MOVE, MAX_MOVE) -")
"""you take the scores at the clipped actions. Use the actions as they were drawn."""

mean_from_leftover_state = [batch(MEAN, f"policy_mean(theta, {state})") for state in LEFTOVERS]
"""every score uses the mean of one state, perhaps left by an earlier loop. Use each step's own."""

gradient_at_next_state = [batch(PAIRS, f"zip({states}, actions)") for states in NEXT]
"""each score is taken at the state that its action led to, and not where it was drawn."""

gradient_ignores_mean = batch(MEAN, "0")
"""your scores use the actions, and not their distances from the means."""

gradient_without_bias = batch("1]", "0]")
"""the last row of your gradient is 0, so the bias would never be learned."""

gradient_sign = batch("return total", "return -total")
"""your gradient points downhill, as a loss's would. This one is of the return."""

gradient_cut_to_integers = batch("np.zeros((3, 2))", "0 * theta", *STRAIGHT_INTO_TOTAL)
"""an integer theta makes your total integers, as in `np.zeros_like`. Make an array of floats."""

terms_normalised = [
    batch(TERM, UNIT),
    batch(TERM, UNIT, DIVIDE, ""),
    batch("+= part", "+= " + SCALED("part")),
]
"""you normalise each step's or episode's term, which hides how good it was. Just add them."""

scores_normalised = batch("score *", SCALED("score") + " *")
"""you normalise each score before you weight it. Only `train` normalises, once for each batch."""

gradient_normalised = batch("return total", "return " + SCALED("total"), DIVIDE, "")
"""you normalise the result. Return the plain mean: `train` normalises it."""

episodes_summed = batch(DIVIDE, "")
"""you add the episodes up, and do not divide by how many there are."""

averaged_over_steps = [
    batch(DIVIDE, " / sum(map(len, returns))"),
    batch("+= part", "+= part / len(G)"),
]
"""you divide by the number of steps. Sum within an episode, and average only across episodes."""

last_episode_only = [batch("+= part", "= part"), batch("+= part", "= part", DIVIDE, "")]
"""only the last episode counts. Your total is set or cleared inside the loop, not added to."""

outer_discount = batch("score *", "gamma**t * score *")
"""you weight step t by a further gamma^t, as the book does. This lab leaves that factor out."""

reward_in_place_of_return = batch("rewards_to_go(rewards, gamma)", "rewards")
"""each score is weighted by its step's reward alone. It should be by the reward-to-go."""

whole_return_as_weight = batch("gamma) for", "gamma)[0] + 0 * rewards for")
"""every score is weighted by the whole episode's return. Each step has its own reward-to-go."""

baseline_never_used = batch("use_baseline", "False")
"""the baseline is not subtracted, although `use_baseline` is set."""

baseline_always_used = batch("use_baseline", "True")
"""the baseline is subtracted even when `use_baseline` is False."""

baseline_added = batch("- b[t]", "+ b[t]")
"""you add the baseline. The advantage is what a return has over it."""

baseline_of_own_episode = [batch("b[t]", number) for number in ONE_NUMBER]
"""you subtract one number from all of an episode's returns. Each time step has its own baseline."""
