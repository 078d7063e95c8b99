from rlgrade.authoring.mistakes import Block

update = Block(
    "MonteCarlo.update",
    """
    self.episode.append((state, action, reward))
    if not (terminated or truncated):
        return
    steps, self.episode = self.episode, []
    returns, G = {}, 0.0
    for t, (state, action, reward) in reversed(list(enumerate(steps))):
        G = reward + self.gamma * G
        returns[state, action] = state, action, G
    for state, action, G in returns.values():
        self.counts[state][action] += 1
        n = self.counts[state][action]
        self.Q[state, action] += (G - self.Q[state, action]) / n
    """,
)
RETURN, KEEP = "G = reward + self.gamma * G", "returns[state, action] = state, action, G"
FIRST_ONLY = "returns.setdefault((state, action), (state, action, G))"
BACKWARDS, ENDED = "reversed(list(enumerate(steps)))", "(terminated or truncated)"

last_visit = update(KEEP, FIRST_ONLY)
"""you keep the return from a pair's last visit. Walking backwards through the episode, the visit
that you meet first is the one that came last."""

every_visit = update("returns[state, action]", "returns[t]")
"""every visit of a pair counts as a sample. That is a method too, but this lab asks for the first
visit of each episode only."""

first_visit_by_state = update("returns[state, action]", "returns[state]")
"""you look for the first visit of each state, so a second action tried there is never learned. Look
for the first visit of each (state, action) pair."""

counts_start_at_one = update("/ n", "/ (n + 1)")
"""your counts are one too high, so the table's initial 0 is averaged in as if it were a return. A
pair's first return should replace it."""

counts_every_visit = update(
    KEEP, f"self.counts[state][action] += (state, action) in returns\n{KEEP}"
)
"""n counts every visit of a pair, though only the first gives a sample. It should count the
samples."""

return_skips_repeats = [
    update(RETURN, f"if (state, action) in [s[:2] for s in steps[:t]]: continue\n{RETURN}"),
    update(RETURN, f"if (state, action) in returns: continue\n{RETURN}"),
]
"""the return advances only at first visits, so the rewards of repeated pairs are lost. Every step
adds to the return, whether or not it gives a sample."""

first_reward_discounted = update(RETURN, "G = self.gamma * (reward + G)")
"""the first reward of each return is discounted too. It counts in full, and the one after it is
multiplied by gamma."""

return_not_discounted = update(RETURN, "G = reward + G")
"""your returns are plain sums. Each later reward should be discounted by one more gamma."""

returns_cut_to_integers = update(
    RETURN, "G = np.array([s[2] for s in steps]).dtype.type(reward + self.gamma * G)"
)
"""your returns lose their fractions when the rewards are ints, as they are on the cliff. An array
made from such rewards, or by `zeros_like`, holds only integers: ask for floats."""

only_last_reward_credited = update(RETURN, "G = steps[-1][2]")
"""every pair gets the episode's last reward. A pair's return adds up all of the rewards that follow
its visit."""

return_runs_forwards = [
    update(BACKWARDS, "enumerate(steps)"),
    update(BACKWARDS, "enumerate(steps)", KEEP, FIRST_ONLY),
]
"""you build the return while walking forwards, so it holds the rewards before a step. A return is
made of the rewards that follow it."""

discounted_from_episode_start = update(RETURN, "G += self.gamma**t * reward")
"""rewards are discounted from the start of the episode. Discount them from the visit."""

latest_return_replaces_mean = update("/ n", "")
"""each new return replaces the estimate. Q should be the mean of all of the pair's returns so far,
so the counts must outlive the episode."""

monte_carlo_uses_alpha = update("+= 1", "+= 0", "/ n", "* self.step_size(state, action)")
"""you step by alpha. Monte Carlo keeps a plain mean, so its step size is 1/n whatever alpha is."""

episode_never_cleared = update("self.episode, []", "self.episode, self.episode")
"""the steps of one episode are still there in the next, so returns run across episodes. Start
afresh when an episode ends."""

truncated_episode_ignored = [
    update(ENDED, "terminated"),
    update("steps, self", "if not terminated: self.episode = []\nsteps, self"),
]
"""you learn only when `terminated` is set. A truncated episode is over too: learn from it, and then
start afresh."""

monte_carlo_learns_nothing = [update("/ n", "* 0"), update(ENDED, "(terminated and truncated)")]
"""the table is still all zeros after an episode has terminated. Follow one short episode through
your code: is its end noticed, do the rewards reach the return, and is the new mean written into
`self.Q`?"""

monte_carlo_counts_twice = update("+= 1", "+= 2")
"""each sample is counted twice. Remember that `step_size` counts too, if you call it."""

last_reward_lost = update("enumerate(steps)", "enumerate(steps[:-1])")
"""the step that ends the episode is never stored, so its reward is in no return."""
