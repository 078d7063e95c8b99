from rlgrade.authoring.mistakes import Block
from solutions import act_mistakes
from solutions.act_mistakes import BEST, CHOOSE, EXPLORE, SHARE, TIE

probs = Block(
    "epsilon_greedy_probs",
    """
    greedy = q == q.max()
    return epsilon / len(q) + (1 - epsilon) * greedy / greedy.sum()
    """,
)
act = Block("Agent.act", "    q = self.values(state)\n    actions = range(len(q))" + CHOOSE)
SHARED = {act: act_mistakes, probs: act_mistakes}
TOSS = "self.rng.random() < self.epsilon"

ties_each_get_everything = probs(" / greedy.sum()", "")
"""each tied action gets the whole of 1 - epsilon, so the sum is above 1. They have to share it."""

ties_open_all_actions = act(TIE, "self.rng.choice(actions if len(best) > 1 else best)")
"""when there is a tie for the best value, you choose among all actions, not among the tied ones."""

ties_too_wide = [probs(BEST, "q.round(4) == q.round(4).max()"), act("(state)", "(state).round(4)")]
"""values that differ by more than 1e-8 are treated as tied. Tiny differences matter early on."""

zero_taken_for_unvisited = [act(TOSS, f"abs({of}(q)) < 1e-12 or {TOSS}") for of in ("max", "sum")]
"""you act at random when the values add up to 0, or the best is 0, as if the state were new.
Learned values can be like that too. A new state needs no rule of its own: its actions all tie."""

first_action_never_explored = act(EXPLORE, "(actions[1:])")
"""exploration never picks action 0. Actions are numbered from 0."""

greedy_misses_its_share = probs(SHARE, f"{SHARE} * ~greedy")
"""the best action gets only 1 - epsilon, so the sum is below 1. Exploring can pick it too."""

epsilon_not_shared = probs(SHARE, "epsilon")
"""each action gets the whole of epsilon, so the sum is above 1. The actions have to share it."""

explores_twice = act(TOSS, f"{TOSS} or {TOSS}")
"""`act` explores, and otherwise draws from probabilities that explore too. Do only one of these."""

act_ignores_values = act("self.values(state)", "self.Q[state]")
"""`act` reads the table directly. Ask `self.values`, which double Q-learning overrides."""
