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
COUNT, SEEN = "self.counts[state][action] += 1", ["[step[:2] for step in steps[:t]]", "returns"]
ENDED, DROPPED = "(terminated or truncated)", "self.episode if terminated else [], []"

last_visit = update(KEEP, FIRST_ONLY)
"""you keep the return of a pair's last visit. Walking backwards, you meet the last visit first."""

every_visit = update("returns[state, action]", "returns[t]")
"""every visit of a pair counts as a sample. This lab asks for each episode's first visit only."""

first_visit_by_state = update("returns[state, action]", "returns[state]")
"""you look for the first visit of each state. Look for that of each (state, action) pair."""

counts_start_at_one = update("/ n", "/ (n + 1)")
"""your counts are one too high, so the table's initial 0 is averaged in as if it were a return."""

counts_every_visit = update(KEEP, f"if (state, action) in returns: {COUNT}\n{KEEP}")
"""n counts every visit of a pair. Count only the first visits, which give the samples."""

return_skips_repeats = [
    update("G = r", f"if (state, action) in {s}: continue\nG = r") for s in SEEN
]
"""the rewards of repeated pairs are lost. Every step adds to the return, first visit or not."""

first_reward_discounted = update(RETURN, "G = self.gamma * (reward + G)")
"""the first reward of each return is discounted too. Gamma starts with the second."""

return_not_discounted = update(RETURN, "G = reward + G")
"""your returns are plain sums. Each later reward should be discounted by one more gamma."""

returns_cut_to_integers = update(KEEP, f"G = np.array([s[2] for s in steps]).dtype.type(G)\n{KEEP}")
"""your returns lose their fractions when the rewards are ints, as they are on the cliff. An array
made from such rewards, or by `zeros_like`, holds only integers: ask for floats."""

only_last_reward_credited = update(RETURN, "G = steps[-1][2]")
"""every pair gets the episode's last reward. Its return adds up all rewards after its visit."""

return_runs_forwards = [update("reversed", ""), update("reversed", "", KEEP, FIRST_ONLY)]
"""you build the return forwards, from the rewards before a step. It is made of those after it."""

discounted_from_episode_start = update(RETURN, "G += self.gamma**t * reward")
"""rewards are discounted from the start of the episode. Discount them from the visit."""

latest_return_replaces_mean = update("/ n", "")
"""each new return replaces the estimate. Q is their mean, so keep the counts between episodes."""

monte_carlo_uses_alpha = update("+= 1", "+= 0", "/ n", "* self.step_size(state, action)")
"""you step by alpha. Monte Carlo keeps a plain mean, so its step size is 1/n whatever alpha is."""

episode_never_cleared = update("self.episode, []", "self.episode, self.episode")
"""one episode's steps are still there in the next. Start afresh when an episode ends."""

truncated_episode_ignored = [update(ENDED, "terminated"), update("self.episode, []", DROPPED)]
"""you learn only when `terminated` is set. Learn from a truncated episode too, and start afresh."""

monte_carlo_learns_nothing = [update("/ n", "* 0"), update(ENDED, "(terminated and truncated)")]
"""the table is still all zeros after an episode has terminated. Is its end noticed, do the rewards
reach the return, and is the new mean written into `self.Q`?"""

monte_carlo_counts_twice = update("+= 1", "+= 2")
"""each sample is counted twice. Remember that `step_size` counts too, if you call it."""

last_reward_lost = update("enumerate(steps)", "enumerate(steps[:-1])")
"""the step that ends the episode is never stored, so its reward is in no return."""
