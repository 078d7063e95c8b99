from rlgrade.authoring.mistakes import Block

update = Block(
    "SlidingUCB.update",
    """
    self.recent.append((action, reward))
    if len(self.recent) > self.window:
        self.recent.popleft()
    for arm in range(self.k):
        rewards = [r for a, r in self.recent if a == arm]
        self.N[arm] = len(rewards)
        self.Q[arm] = sum(rewards) / len(rewards) if rewards else 0
    """,
)

window_one_short = update("> self.window", ">= self.window")
"""your window holds one pull too few."""

window_one_long = update("> self.window", "> self.window + 1")
"""your window holds one pull too many. The newest pull is one of them."""

never_forgets = update("self.recent.popleft()", "pass")
"""old pulls are never taken out of `N` and `Q`."""

forgets_the_newest = update("popleft", "pop")
"""you drop the newest pull. Drop the oldest."""

forgotten_arm_keeps_estimate = update("else 0", "else self.Q[arm]")
"""an arm with no pull left in the window keeps its old estimate. Set it to 0."""

only_pulled_arm_refreshed = update("range(self.k)", "[action]")
"""only the arm that was just pulled is brought up to date. The pull that left the window may
belong to another."""
