from rlgrade.authoring.mistakes import Block

from . import shared
from .legal import searched

LEGAL = dict.fromkeys(["rule", "below", "depth", "nodes"], searched)
uct = Block(
    "uct",
    """
    tree, kept = defaultdict(lambda: ([0, 0], [0, 0])), {}
    def simulate(now, path=()):
        kept['last'] = path if now[0] <= 21 else path[:-2]
        if now[0] > 21: return -1
        n, total = tree[now]
        def score(a):
            return total[a] / n[a] + c * math.sqrt(math.log(sum(n)) / n[a]) if n[a] else math.inf
        action = max((STICK, HIT), key=score)
        payoff = simulate(simulator.hit(now), path + now) if action else simulator.stick(now)
        n[action], total[action] = n[action] + 1, total[action] + payoff
        return payoff
    for _ in range(simulations): simulate(hand)
    visits, totals = tree[hand]
    means = [t / max(k, 1) for t, k in zip(totals, visits)]
    return visits.index(max(visits)), visits, means
    """,
)
SHARED = {uct: shared}
ORDERS = [(), ("(STICK, HIT)", "(HIT, STICK)")]  # of untried actions, which changes the counts
LOG, OVER_ALL = "math.log(sum(n))", ("max(k, 1)", "sum(visits)")
ROOT_LOG = LOG, "math.log(sum(tree[hand][0]))"
ONLY_LAST = "n[action], total", "if kept['last'] == path: n[action], total"
HIT, STICK = "simulator.hit(now)", "simulator.stick(now)"
KEEP = "(kept[now, action] if (now, action) in kept else kept.setdefault((now, action), {}))"
KEEP_HIT, KEEP_STICK = (HIT, KEEP.format(HIT)), (STICK, KEEP.format(STICK))

log_of_child_count = uct(LOG, "math.log(n[a])")
"""your logarithm takes the action's own visits. It should take the node's."""

log_of_global_count = [uct(LOG, "math.log(simulations)"), *(uct(*ROOT_LOG, *o) for o in ORDERS)]
"""your logarithm takes the number of simulations. N is the visits of the node that chooses."""

bonus_has_factor_two = uct(LOG, f"2 * {LOG}")
"""your bonus has UCB1's 2 under the root. Here that factor is part of `c`."""

bonus_ignores_c = uct("c * ", "")
"""your bonus does not use the `c` that is given."""

bonus_without_root = uct("math.sqrt", "")
"""your bonus leaves out the square root."""

bonus_wrong_base = [uct("log", "log2"), uct("log", "log10")]
"""your logarithm has base 2 or 10. The rule uses the natural one."""

no_bonus = uct("c * ", "0 * ")
"""your exploration bonus is missing, or stays at 0. Does N count the visits of both actions?"""

mean_over_parent_visits = [uct(*OVER_ALL), uct(*OVER_ALL, "/ n[a] +", "/ sum(n) +")]
"""you divide an action's payoffs by the visits of its node. Divide by that action's own."""

uct_compares_totals = uct("/ n[a] +", "+")
"""your nodes compare the actions' total payoffs. Divide each by that action's visits first."""

uct_recommends_best_mean = uct("visits.index(max(visits))", "means.index(max(means))")
"""you recommend the action with the best mean. Recommend the most visited one."""

uct_reuses_outcome = [uct(*KEEP_HIT), uct(*KEEP_STICK), uct(*KEEP_HIT, *KEEP_STICK)]
"""a chance outcome is drawn once and then reused. Every simulation needs draws of its own."""

uct_plays_on_after_sticking = uct(STICK, f"{STICK}\nif not action: simulate({HIT})")
"""your simulation takes another action after it has stuck. Sticking ends the hand."""

uct_random_below_root = uct("action = max", "action = random.randrange(2) if path else max")
"""below the root you take both actions equally often. Every hand should follow the rule."""

uct_node_per_path = [uct("tree[now]", "tree[path + now]", *order) for order in ORDERS]
"""a hand that is reached by two paths gets two nodes. Look nodes up by the hand alone."""

uct_expands_bust = uct("return -1", "pass", *ORDERS[1])
"""a bust hand gets a node and goes on playing. It is terminal: score it as -1, and stop."""

uct_credits_last_action = [uct(*ONLY_LAST, *order) for order in ORDERS]
"""a simulation counts only for its last action. Its visit and payoff count for each on the way."""
