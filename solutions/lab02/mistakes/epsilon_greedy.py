from rlgrade.authoring.mistakes import Block

start = Block("EpsilonGreedy.__init__", "self.Q = np.full(k, float(initial))")
act = Block(
    "EpsilonGreedy.act",
    """
    if self.rng.random() < self.epsilon:
        return self.rng.randrange(self.k)
    best = list(np.flatnonzero(self.Q == self.Q.max()))
    return self.rng.choice(best)
    """,
)
EXPLORE, EXPLOIT = "self.rng.randrange(self.k)", "self.rng.choice(best)"

integer_estimates = start("float(initial)", "initial")
"""when `initial` is an int, your `Q` is an array of integers, which cuts the fraction off every
estimate. Ask NumPy for floats."""

initial_ignored = start("pass")
"""the estimates start at 0, whatever `initial` is."""

ties_go_to_first = act(EXPLOIT, "best[0]")
"""of several best arms you always take the first, as `argmax` does. At the start all arms tie,
and they must have equal chances."""

ties_go_to_last = act(EXPLOIT, "best[-1]")
"""of several best arms you always take the last. They must have equal chances."""

ties_only_when_all_equal = act("choice(best)", "choice(best if len(best) == self.k else best[:1])")
"""you break a tie at random only when all arms are equal. Two can tie while a third is worse."""

explores_too_often = act("< self.epsilon", "> self.epsilon")
"""you explore with the chance 1 - epsilon. The comparison is the wrong way round."""

never_explores = act("self.rng.random() < self.epsilon", "False")
"""`act` is always greedy, whatever `epsilon` is."""

exploring_skips_best = act(
    EXPLORE, "self.rng.choice([a for a in range(self.k) if a != self.Q.argmax()])"
)
"""when you explore, you leave out the best arm. Exploring draws from all k arms."""

last_arm_never_explored = act(EXPLORE, "self.rng.randrange(self.k - 1)")
"""exploring never picks the last arm. Check whether your generator includes its upper end."""

explores_past_last_arm = act(EXPLORE, "self.rng.randint(0, self.k)")
"""exploring can return k, which is no arm. Python's `randint` includes its upper end, unlike
NumPy's."""

value_for_arm = act(EXPLOIT, "self.Q.max()")
"""you return the best estimate. Return the number of the arm that has it."""

place_among_ties = act(EXPLOIT, "self.rng.randrange(len(best))")
"""you return an index into the list of best arms. Return the arm at that index."""

best_starts_at_zero = act("self.Q.max()))", "max(self.Q.max(), 0))) or [0]")
"""your search for the best estimate starts from 0, so it fails when all estimates are negative."""
