from rlgrade.authoring.mistakes import Block

dyna = Block(
    "SampleDyna.observe",
    """
    def update(pair, r, s2, end):
        target = r if end else r + self.gamma * self.best_value(s2)
        self.Q[pair] += self.alpha * (target - self.Q[pair])
        self.updates += 1
    update((state, action), reward, next_state, terminated)
    self.history[state, action].append((reward, next_state, terminated))
    for pair in self.rng.choices(list(self.history), k=self.planning_steps):
        for outcome in self.rng.choices(self.history[pair], k=3): update(pair, *outcome)
    """,
)

one_sample = dyna("k=3", "k=1")
"""a planning step makes one sample update, not three."""

sample_reused = dyna("k=3)", "k=1) * 3")
"""you draw one outcome and use it three times. Each update draws its own."""

samples_equally_likely = dyna("self.history[pair]", "sorted(set(self.history[pair]))")
"""you draw a pair's distinct outcomes as if they were equally likely. Use their counts."""
