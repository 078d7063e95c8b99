"""What can go wrong in an epsilon-greedy choice, in Labs 3 and 5. Each is {old: new}."""

CHOOSE = """
    best = [a for a, value in zip(actions, q) if value == max(q)]
    greedy = self.rng.choice(best)
    if self.rng.random() < self.epsilon:
        return self.rng.choice(actions)
    return greedy"""
TIE, EXPLORE = "self.rng.choice(best)", "(actions)"
BEST, SHARE = "q == q.max()", "epsilon / len(q)"  # where it is written as probabilities
FIRST = "np.arange(len(q)) == q.argmax()"
OTHERS = ["[a for a in actions if a != best[0]]", "[a for a in actions if a != greedy] or actions"]

ties_go_to_first = [{TIE: "best[0]"}, {BEST: FIRST}]
"""a tie for the best value always goes to the first action, as with `argmax`. A new agent's values
all tie, so it starts out stuck on that action. Tied actions must have equal chances."""

ties_go_to_last = [{TIE: "best[-1]"}, {BEST: "np.arange(len(q))[::-1] == q[::-1].argmax()"}]
"""a tie for the best value always goes to the last action. Tied actions must have equal chances."""

ties_only_when_all_equal = [
    *({TIE: f"{TIE} if len(best) == len(q) else best[{end}]"} for end in (0, -1)),
    {BEST: f"({FIRST}) | (np.ptp(q) == 0)"},
]
"""you break ties at random only when all of the actions are equal. Two can tie for the best while a
third is worse, and those two must have equal chances too."""

exploring_skips_greedy = [
    *({EXPLORE: f"({others})"} for others in OTHERS),
    {SHARE: "epsilon / (len(q) - 1) * ~greedy"},
]
"""exploration leaves out the greedy action. An exploring step may pick any action, so the best one
gets its share of epsilon on top of 1 - epsilon."""

last_action_never_explored = [
    {EXPLORE: "(actions[:-1])"},
    {EXPLORE: "(actions[:-1] or actions)"},
    {SHARE: "np.r_[[epsilon / (len(q) - 1)] * (len(q) - 1), 0]"},
]
"""exploration never picks the last action. Look at the upper bound of your random integer: NumPy's
`integers` and `randint`, like `randrange`, already leave it out."""

epsilon_reversed = [{"< self.epsilon": "> self.epsilon"}, {BEST: f"{BEST}\nepsilon = 1 - epsilon"}]
"""you explore with probability 1 - epsilon. Epsilon is the chance of exploring."""

never_explores = {"self.epsilon": "0"}
"""`act` always takes a greedy action. With probability epsilon it should explore."""

epsilon_read_once = {"self.epsilon": "vars(self).setdefault('first', self.epsilon)"}
"""`act` goes on using the epsilon that the agent began with. Read `self.epsilon` at each call."""
