from rlgrade.authoring.mistakes import Block

scores = Block(
    "ucb_scores",
    """
    t = N.sum() + 1
    bonus = c * np.sqrt(np.log(t) / np.maximum(N, 1))
    return np.where(N == 0, np.inf, Q + bonus)
    """,
)
act = Block(
    "UCB.act",
    """
    scores = ucb_scores(self.Q, self.N, self.c)
    return self.rng.choice(list(np.flatnonzero(scores == scores.max())))
    """,
)
COUNTS = "np.maximum(N, 1)"

t_one_too_low = scores("N.sum() + 1", "max(N.sum(), 1)")
"""your t is the number of pulls so far. It is the number of the pull that is being chosen, which
is one more."""

t_one_too_high = scores("N.sum() + 1", "N.sum() + 2")
"""your t is one too high. It is the total of `N`, plus 1."""

t_is_own_count = [scores("N.sum() + 1", t) for t in ("N + 1", COUNTS)]
"""the logarithm takes the arm's own count. It takes t, which counts the pulls of all arms."""

t_is_number_of_arms = [scores("N.sum() + 1", t) for t in ("len(N) + 1", "len(N)")]
"""your t counts arms. It must count pulls."""

wrong_logarithm = [scores("np.log(", f"np.log{base}(") for base in (2, 10)]
"""your logarithm has the wrong base. ln is the natural logarithm, `np.log`."""

no_logarithm = scores("np.log(t)", "t")
"""the bonus uses t where the formula has ln t."""

no_root = scores("np.sqrt", "")
"""the bonus has no square root."""

root_misplaced = [
    scores("np.sqrt(np.log(t) /", "(np.sqrt(np.log(t)) /"),
    scores("np.sqrt(np.log(t) /", "np.log(t) * np.sqrt(1 /"),
]
"""the square root covers only one part of the fraction. It covers both ln t and N."""

c_under_root = scores("c * np.sqrt(", "np.sqrt(c * ")
"""`c` is under the square root. It belongs in front of it."""

c_ignored = scores("c * ", "")
"""the bonus is not multiplied by `c`."""

extra_two = scores("np.log(t)", "2 * np.log(t)")
"""there is a 2 under your root, as in UCB1. Equation 2.10 has none: `c` takes its place."""

count_plus_one = scores(COUNTS, "(N + 1)")
"""you divide by N + 1. Divide by N itself, and handle the untried arms separately."""

bonus_subtracted = scores("Q + bonus", "Q - bonus")
"""you subtract the bonus. An upper bound lies above the estimate."""

estimate_left_out = scores("Q + bonus", "bonus")
"""you return the bonus alone. Add the estimate."""

untried_not_infinite = [
    *(scores("np.inf", score) for score in ("0", "Q", "Q + bonus", "1e9", "-np.inf")),
    scores("return Q + c * np.sqrt(np.log(N.sum() + 1) / N)"),
]
"""an untried arm does not always score `np.inf`. Set that score yourself: dividing by 0 gives nan
at the first step, or when `c` is 0."""

scores_written_into_estimates = scores("return np", "Q[:] = Q + bonus\nbonus = 0\nreturn np")
"""you add the bonus into `Q` itself, which changes the agent's estimates. Make a new array."""

ucb_ties_go_to_first = act("return np.argmax(ucb_scores(self.Q, self.N, self.c))")
"""of several best arms you always take the first, as `argmax` does. Untried arms all tie, and
they must have equal chances."""

acts_without_bonus = act("ucb_scores(self.Q, self.N, self.c)", "self.Q")
"""`act` follows the estimates. It must follow the scores."""

own_c_ignored = act("self.c", "2")
"""`act` always uses c = 2. Use the agent's own `c`."""
