from rlgrade.authoring.mistakes import Block

probs = Block(
    "epsilon_greedy_probs",
    """
    greedy = q == q.max()
    return epsilon / len(q) + (1 - epsilon) * greedy / greedy.sum()
    """,
)
act = Block(
    "Agent.act",
    """
    q = self.values(state)
    if self.rng.random() < self.epsilon:
        return self.rng.randrange(len(q))
    greedy = list(np.flatnonzero(q == q.max()))
    return self.rng.choice(greedy)
    """,
)
TOSS, EXPLORE = "self.rng.random() < self.epsilon", "self.rng.randrange(len(q))"

ties_go_to_first = [
    act("self.rng.choice(greedy)", "greedy[0]"),
    probs("q == q.max()", "np.arange(len(q)) == q.argmax()"),
]
"""when several actions tie for the best value, you always take the first, as `argmax` does. A new
table is all ties, so the agent starts out stuck on action 0. Tied actions must have equal
chances."""

ties_go_to_last = [
    act("self.rng.choice(greedy)", "greedy[-1]"),
    probs("q == q.max()", "np.arange(len(q))[::-1] == q[::-1].argmax()"),
]
"""when several actions tie for the best value, you always take the last. Tied actions must have
equal chances."""

ties_only_when_all_equal = [
    act("choice(greedy)", "choice(greedy if len(greedy) == len(q) else greedy[:1])"),
    probs("q == q.max()", "(np.arange(len(q)) == q.argmax()) | (q.min() == q.max())"),
]
"""you break ties at random only when all of the actions are equal. Two can tie for the best while a
third is worse, and those two must have equal chances too."""

ties_each_get_everything = probs(" / greedy.sum()", "")
"""each tied action gets the whole of 1 - epsilon, so the probabilities add up to more than 1. The
tied actions have to share it."""

ties_open_all_actions = act(
    "choice(greedy)", "choice(range(len(q)) if len(greedy) > 1 else greedy)"
)
"""when there is a tie for the best value, you choose among all actions. Choose among the tied ones
only."""

ties_too_wide = [
    probs("q == q.max()", "q.round(4) == q.round(4).max()"),
    act("self.values(state)", "self.values(state).round(4)"),
]
"""values that differ by more than 1e-8 are treated as tied. Early in learning, and with sparse
rewards, tiny differences are all that the agent has to go on."""

zero_taken_for_unvisited = [
    act(TOSS, f"abs(q.{total}()) < 1e-12 or {TOSS}") for total in ("max", "sum")
]
"""you act at random when the values add up to 0, or the best is 0, as if the state were new.
Learned values can be like that too. A new state needs no rule of its own: all of its actions
tie."""

exploring_skips_greedy = [
    act(EXPLORE, "self.rng.choice([a for a in range(len(q)) if a != q.argmax()])"),
    probs("epsilon / len(q)", "epsilon / (len(q) - 1) * ~greedy"),
]
"""exploration leaves out the greedy action. An exploring step picks uniformly among all actions, so
the best one gets its share of epsilon on top of 1 - epsilon."""

last_action_never_explored = [
    act(EXPLORE, "self.rng.randrange(len(q) - 1)"),
    probs("epsilon / len(q)", "np.append([epsilon / (len(q) - 1)] * (len(q) - 1), 0)"),
]
"""exploration never picks the last action. Look at the upper bound of your random integer: NumPy's
`integers` and `randint`, like `randrange`, already leave it out."""

first_action_never_explored = act(EXPLORE, "self.rng.randrange(1, len(q))")
"""exploration never picks action 0. Actions are numbered from 0."""

epsilon_reversed = [
    act("< self.epsilon", "> self.epsilon"),
    probs("greedy = ", "epsilon = 1 - epsilon\ngreedy = "),
]
"""you explore with probability 1 - epsilon, and exploit with probability epsilon. It should be the
other way round."""

greedy_misses_its_share = probs("epsilon / len(q)", "epsilon / len(q) * ~greedy")
"""the best action gets only 1 - epsilon, so the probabilities add up to less than 1. Exploring can
pick it too."""

epsilon_not_shared = probs("epsilon / len(q)", "epsilon")
"""each action gets the whole of epsilon, so the probabilities add up to more than 1. The actions
have to share it."""

never_explores = act(TOSS, "False")
"""`act` always takes a greedy action. With probability epsilon it should explore."""

explores_twice = act(TOSS, f"{TOSS} or {TOSS}")
"""`act` explores with probability epsilon, and otherwise draws from probabilities that already
include exploration. Do one or the other."""

act_ignores_values = act("self.values(state)", "self.Q[state]")
"""`act` reads the table directly. It should ask `self.values`, which double Q-learning overrides to
use both of its tables."""

epsilon_read_once = act("self.epsilon", "vars(self).setdefault('first', self.epsilon)")
"""`act` goes on using the epsilon that the agent began with. Read `self.epsilon` at each call, so
that an experiment can lower it as learning goes on."""
