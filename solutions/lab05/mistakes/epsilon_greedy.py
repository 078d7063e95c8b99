from rlgrade.authoring.mistakes import Block

act = Block(
    "LinearAgent.act",
    """
    actions, values = self.encoder.get_Qs(state, info)
    greedy = self.encoder.get_optimal_action(state, info)
    if self.rng.random() < self.epsilon:
        return self.rng.choice(actions)
    return greedy
    """,
)
GREEDY, FIRST = "return greedy", "actions[np.argmax(values)]"

acting_ties_not_random = [
    act(GREEDY, f"return {FIRST}"),
    act(GREEDY, "return max(zip(values, actions))[1]"),
]
"""`act` always gives a tie to the same action, as `argmax` does. Draw among the best."""

acting_ties_only_when_all_equal = act(GREEDY, f"{GREEDY} if np.ptp(values) == 0 else {FIRST}")
"""`act` draws at random only when all the values are equal. A tie among some of them needs a draw
too."""

exploring_skips_greedy = act("(actions)", "([a for a in actions if a != greedy] or actions)")
"""exploring leaves out the greedy action. It is uniform over all the legal actions."""

last_action_never_explored = act("(actions)", "(actions[:-1] or actions)")
"""exploring never picks the last action. NumPy's upper bounds are already exclusive."""

epsilon_reversed = act("<", ">")
"""you explore with chance 1 - epsilon. Epsilon is the chance of exploring."""

never_explores = act("self.epsilon", "0")
"""`act` is always greedy, whatever epsilon is."""

epsilon_read_once = act("self.epsilon", "vars(self).setdefault('first', self.epsilon)")
"""`act` keeps using the first value of epsilon. Read `self.epsilon` at each call."""

explores_illegal_actions = act("Qs(state, info)", "Qs(state)")
"""exploring draws from all the actions. The mask holds then too."""

explores_positions = act("choice(actions)", "randrange(len(actions))")
"""exploring returns a position in the list of legal actions, and not the action there."""

exploits_illegal_actions = act("action(state, info)", "action(state)")
"""the greedy choice in `act` does not see the mask. Pass `info` on."""
