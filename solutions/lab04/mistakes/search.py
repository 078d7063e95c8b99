"""Mistakes in the simulator, rollout and UCT."""

from rlgrade.authoring.mistakes import ways

SOFT = "if (usable_ace or card == 1) and low <= 11:"
DEALER = "dealer = (11, True) if self.dealer_card == 1 else (self.dealer_card, False)"
DRAWING = "while dealer[0] < 17:"
WINS = "if dealer[0] > 21 or hand[0] > dealer[0]:"

BUST = "if held[0] > 21:\n                return -1"
AVERAGES = "[sum(play(hand, first) for _ in range(m)) / m for first in (STICK, HIT)]"
HITS = "while action == HIT:"
FOLLOW = "action = base_policy(held)"
REUSED = "a chance outcome is drawn once and then reused. Every simulation needs draws of its own."
TWENTY_ONE = "you treat 21 as a bust. A bust is above 21."
STICKS_BUST = "you pass a bust hand to `stick`. Score it as -1 yourself."

LOG = "math.log(visits[STICK] + visits[HIT])"
STICKING = "c * math.sqrt(log_n / visits[STICK])"
HITTING = "c * math.sqrt(log_n / visits[HIT])"
PAYOFF = "payoff = simulate(simulator.hit(node)) if move == HIT else simulator.stick(node)"
MEAN = "means[move] += (payoff - means[move]) / visits[move]"
NODE = "visits, means = tree[node]"
ROOT = "visits, means = tree[hand]"
SELECT = "move = select(visits, means)"
RESULT = "return visits.index(max(visits)), visits, means"
OVER = "if node[0] > 21:\n            return -1"
HIT_FIRST = {"return visits.index(0)": "return STICK if visits[HIT] else HIT"}


def bonus(form: str) -> dict[str, str]:
    return {STICKING: form.format(n="visits[STICK]"), HITTING: form.format(n="visits[HIT]")}


def in_either_order(edit: dict[str, str]) -> list[dict[str, str]]:
    return [edit, {**edit, **HIT_FIRST}]


MISTAKES = [
    *ways(
        "drawn_ace_counts_one",
        "simulator",
        "an ace that is drawn always counts as 1. It counts as 11 if that does not bust the hand.",
        {SOFT: "if usable_ace and low <= 11:"},
    ),
    *ways(
        "ace_never_drops",
        "simulator",
        "an ace still counts as 11 when that busts the hand. It should drop to 1 instead.",
        {SOFT: "if usable_ace or (card == 1 and low <= 11):"},
        {SOFT: "if usable_ace or card == 1:"},
        {"total + card - (10 if usable_ace else 0)": "total + card"},
    ),
    *ways(
        "ace_not_marked_usable",
        "simulator",
        "a hand whose ace counts as 11 comes back with `usable_ace` false, so that ace can never "
        "drop.",
        {"return low + 10, True": "return low + 10, False"},
    ),
    *ways(
        "ace_drops_too_soon",
        "simulator",
        "a usable ace drops to 1 although 11 would still fit. It drops only to avoid a bust.",
        {SOFT: "if card == 1 and low <= 11:"},
    ),
    *ways(
        "ace_stays_usable",
        "simulator",
        "when an ace drops from 11 to 1, you still call it usable.",
        {"return low, False": "return low, usable_ace"},
    ),
    *ways(
        "second_ace_spoils_first",
        "simulator",
        "you count a second ace as 11 and then give up the usable ace altogether. With two aces, "
        "one may still count as 11. Try adding up with every ace as 1, and adding 10 if that fits.",
        {SOFT: "if (usable_ace != (card == 1)) and low <= 11:"},
    ),
    *ways(
        "dealer_hits_soft_17",
        "simulator",
        "your dealer hits a 17 with a usable ace. This dealer sticks on every 17.",
        {DRAWING: "while dealer[0] < 17 or dealer == (17, True):"},
    ),
    *ways(
        "dealer_hits_17",
        "simulator",
        "your dealer hits on 17. This dealer sticks on 17 or more.",
        {DRAWING: "while dealer[0] <= 17:"},
    ),
    *ways(
        "dealer_ace_counts_one",
        "simulator",
        "the ace that the dealer shows counts as 1. It starts as a usable ace, worth 11.",
        {DEALER: "dealer = (self.dealer_card, False)"},
    ),
    *ways(
        "dealer_bust_wins",
        "simulator",
        "a dealer who is bust still wins. Test for a sum above 21 before you compare the sums.",
        {WINS: "if hand[0] > dealer[0]:"},
    ),
    *ways(
        "draw_is_not_zero",
        "simulator",
        "equal sums give a win or a loss. They are a draw, which pays 0.",
        {"return 0 if hand[0] == dealer[0] else -1": "return -1"},
        {WINS: WINS.replace("hand[0] >", "hand[0] >=")},
    ),
    *ways(
        "natural_pays",
        "simulator",
        "a 21 with a usable ace wins outright. This simulator ignores naturals: the dealer may "
        "tie.",
        {WINS: WINS.replace("if ", "if hand == (21, True) or ")},
    ),
    *ways(
        "dealer_cards_reused",
        "simulator",
        "the dealer's cards, or the hidden one, are drawn once and then reused. Each `stick` is a "
        "new sample: start from `dealer_card` alone.",
        {DEALER: f"{DEALER}\n        dealer = vars(self).setdefault('held', self.hit(dealer))"},
        {
            DEALER: f"{DEALER}\n        dealer = vars(self).get('held', dealer)",
            "dealer = self.hit(dealer)": "dealer = self.held = self.hit(dealer)",
        },
    ),
    *ways(
        "rollout_reuses_outcome",
        "rollout",
        REUSED,
        {AVERAGES: "[play(hand, first) for first in (STICK, HIT)]"},
        {
            "held = simulator.hit(held)": "held = card if held is hand else simulator.hit(held)",
            "averages = [": "card = simulator.hit(hand)\n    averages = [",
        },
    ),
    *ways(
        "plays_on_after_sticking",
        "rollout",
        "after a first action of stick, the base policy plays on. Sticking ends the player's turn.",
        {HITS: f"action = action or base_policy(held)\n        {HITS}"},
    ),
    *ways(
        "rollout_ignores_policy",
        "rollout",
        "you stick after the first hit. The base policy should decide how the hand goes on.",
        {FOLLOW: "action = STICK"},
    ),
    *ways(
        "rollout_asks_once",
        "rollout",
        "the base policy gets one decision, and then you stick. It plays until it sticks or busts.",
        {
            FOLLOW: "action = base_policy(held) if fresh else STICK\n            fresh = False",
            HITS: f"fresh = True\n        {HITS}",
        },
    ),
    *ways(
        "rollout_asks_about_first_hand",
        "rollout",
        "you ask the base policy about the first hand each time, not about the hand as it now is.",
        {FOLLOW: "action = base_policy(hand)"},
    ),
    *ways(
        "rollout_sticks_on_21",
        "rollout",
        "you stick on 21 without asking the base policy. It decides on every hand that is not "
        "bust.",
        {FOLLOW: f"{FOLLOW} if held[0] < 21 else STICK"},
    ),
    *ways(
        "rollout_hits_low_hands",
        "rollout",
        "you hit a sum below 12 without asking the base policy. It decides on every hand that is "
        "not bust.",
        {FOLLOW: f"{FOLLOW} if held[0] >= 12 else HIT"},
    ),
    *ways(
        "rollout_sticks_on_bust",
        "rollout",
        STICKS_BUST,
        {BUST: "if held[0] > 21:\n                break"},
    ),
    *ways("rollout_busts_on_21", "rollout", TWENTY_ONE, {BUST: BUST.replace(">", ">=")}),
    *ways(
        "rollout_bust_pays_nothing",
        "rollout",
        "a bust pays 0. It should pay -1.",
        {BUST: BUST.replace("-1", "0")},
    ),
    *ways(
        "rollout_returns_totals",
        "rollout",
        "you return each action's total payoff, not its mean.",
        {AVERAGES: AVERAGES.replace(" / m", "")},
    ),
    *ways(
        "rollout_mean_over_both",
        "rollout",
        "you divide by the hands of both actions. Each mean is over that action's own m hands.",
        {AVERAGES: AVERAGES.replace(" / m", " / (2 * m)")},
    ),
    *ways(
        "rollout_picks_worse",
        "rollout",
        "you return the action with the smaller mean. Remember that 0 sticks and 1 hits.",
        {"averages.index(max(averages))": "averages.index(min(averages))"},
    ),
    *ways(
        "log_of_child_count",
        "uct",
        "your logarithm takes the action's own visits. It should take the node's.",
        *in_either_order(bonus("c * math.sqrt(math.log({n}) / {n})")),
    ),
    *ways(
        "log_of_global_count",
        "uct",
        "your logarithm takes the number of simulations, even below the root. N is the visits of "
        "the node that is choosing.",
        *in_either_order({LOG: "math.log(sum(tree[hand][0]))"}),
        {LOG: "math.log(simulations)"},
    ),
    *ways(
        "bonus_has_factor_two",
        "uct",
        "your bonus has UCB1's 2 under the root. Here that factor is part of `c`.",
        {LOG: f"2 * {LOG}"},
    ),
    *ways(
        "bonus_ignores_c",
        "uct",
        "your bonus does not use the `c` that is given.",
        bonus("(log_n / {n}) ** 0.5"),
    ),
    *ways(
        "bonus_without_root",
        "uct",
        "your bonus leaves out the square root.",
        bonus("c * log_n / {n}"),
    ),
    *ways(
        "bonus_wrong_base",
        "uct",
        "your logarithm has base 2 or 10. The rule uses the natural one.",
        {LOG: LOG.replace("log", "log2")},
        {LOG: LOG.replace("log", "log10")},
    ),
    *ways(
        "no_bonus",
        "uct",
        "your exploration bonus is missing, or stays at 0, so a node chooses by its means alone. "
        "If you have one, check that N counts the visits of both actions.",
        bonus("0"),
    ),
    *ways(
        "mean_over_parent_visits",
        "uct",
        "you divide an action's payoffs by the visits of its node. Divide by that action's own.",
        {
            MEAN: "means[move] += payoff",
            SELECT: "move = select(visits, [total / max(1, sum(visits)) for total in means])",
            RESULT: f"means = [total / sum(visits) for total in means]\n    {RESULT}",
        },
        {RESULT: f"means = [m * n / sum(visits) for m, n in zip(means, visits)]\n    {RESULT}"},
    ),
    *ways(
        "uct_compares_totals",
        "uct",
        "your nodes compare the actions' total payoffs. Divide each by that action's visits first.",
        {SELECT: "move = select(visits, [m * n for m, n in zip(means, visits)])"},
    ),
    *ways(
        "uct_returns_totals",
        "uct",
        "you return each action's total payoff, not its mean.",
        {RESULT: f"means = [m * n for m, n in zip(means, visits)]\n    {RESULT}"},
    ),
    *ways(
        "uct_recommends_best_mean",
        "uct",
        "you recommend the action with the best mean. Recommend the most visited one.",
        {RESULT: "return means.index(max(means)), visits, means"},
    ),
    *ways(
        "uct_reuses_outcome",
        "uct",
        REUSED,
        {
            PAYOFF: "if move == HIT and node not in children:\n"
            "            children[node] = simulator.hit(node)\n"
            "        payoff = simulate(children[node]) if move == HIT else simulator.stick(node)",
            "def simulate(": "children = {}\n\n    def simulate(",
        },
    ),
    *ways(
        "uct_plays_on_after_sticking",
        "uct",
        "your simulation takes another action after it has stuck. Sticking ends the hand.",
        {PAYOFF: f"{PAYOFF}\n        if move == STICK:\n            simulate(simulator.hit(node))"},
    ),
    *ways(
        "uct_random_below_root",
        "uct",
        "below the root your search takes both actions about equally often, however they have "
        "paid. Every hand on the way should follow the rule.",
        {SELECT: f"{SELECT} if node == hand else random.randrange(2)"},
    ),
    *ways(
        "uct_node_per_path",
        "uct",
        "a hand that is reached by two paths gets two nodes. Look nodes up by the hand alone.",
        *in_either_order(
            {
                "def simulate(node: Hand)": "def simulate(node, path=())",
                NODE: "visits, means = tree[path + node]",
                "simulate(simulator.hit(node))": "simulate(simulator.hit(node), path + node)",
            }
        ),
    ),
    *ways(
        "uct_sticks_on_bust",
        "uct",
        STICKS_BUST,
        {OVER: OVER.replace("-1", "simulator.stick(node)")},
    ),
    *ways(
        "uct_expands_bust",
        "uct",
        "a bust hand gets a node and goes on playing. It is terminal: score it as -1, and stop.",
        {OVER: "pass", **HIT_FIRST},
    ),
    *ways("uct_busts_on_21", "uct", TWENTY_ONE, {OVER: OVER.replace(">", ">=")}),
    *ways(
        "uct_bust_pays_nothing",
        "uct",
        "a bust pays 0. It should pay -1.",
        {OVER: OVER.replace("-1", "0")},
    ),
]
