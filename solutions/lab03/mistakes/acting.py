"""Mistakes in choosing actions and step sizes."""

from rlgrade.authoring.mistakes import ways

PROBS = (
    "return np.array([exploring + exploiting if value == top else exploring for value in values])"
)
EXPLORE = "return self.rng.randrange(len(q))"
TOSS = "if self.rng.random() < self.epsilon:"
TIES = "return self.rng.choice([action for action in range(len(q)) if q[action] == best])"
COUNT = "self.counts[state][action] += 1"
N = "self.counts[state][action]"
RATE = f"return self.alpha({N}) if callable(self.alpha) else self.alpha"


def greedy_mass_on(index: str) -> dict[str, str]:
    return {PROBS: f"return exploring + (1 - epsilon) * np.eye(len(values))[{index}]"}


MISTAKES = [
    *ways(
        "ties_go_to_first",
        "epsilon_greedy",
        "when several actions tie for the best value, you always take the first, as `argmax` does. "
        "A new table is all ties, so the agent starts out stuck on action 0. Tied actions must "
        "have equal chances.",
        {TIES: "return q.index(best)"},
        greedy_mass_on("q.argmax()"),
    ),
    *ways(
        "ties_go_to_last",
        "epsilon_greedy",
        "when several actions tie for the best value, you always take the last. Tied actions must "
        "have equal chances.",
        {TIES: "return len(q) - 1 - q[::-1].index(best)"},
        greedy_mass_on("-1 - q[::-1].argmax()"),
    ),
    *ways(
        "ties_only_when_all_equal",
        "epsilon_greedy",
        "you break ties at random only when all of the actions are equal. Two can tie for the best "
        "while a third is worse, and those two must have equal chances too.",
        {"if q.count(best) == 1:": "if q.count(best) < len(q):"},
        greedy_mass_on("q.argmax()] if min(values) < top else [1 / len(q) for _ in q"),
    ),
    *ways(
        "ties_each_get_everything",
        "epsilon_greedy",
        "each tied action gets the whole of 1 - epsilon, so the probabilities add up to more than "
        "1. The tied actions have to share it.",
        {"(1 - epsilon) / values.count(top)": "1 - epsilon"},
    ),
    *ways(
        "ties_open_all_actions",
        "epsilon_greedy",
        "when there is a tie for the best value, you choose among all actions. Choose among the "
        "tied ones only.",
        {TIES: EXPLORE},
    ),
    *ways(
        "ties_too_wide",
        "epsilon_greedy",
        "values that differ by more than 1e-8 are treated as tied. Early in learning, and with "
        "sparse rewards, tiny differences are all that the agent has to go on.",
        {"values = q.tolist()": "values = q.round(5).tolist()"},
        {"self.values(state).tolist()": "self.values(state).round(5).tolist()"},
    ),
    *ways(
        "zero_taken_for_unvisited",
        "epsilon_greedy",
        "you act at random when the values add up to 0, or the best is 0, as if the state were "
        "new. Learned values can be like that too. A new state needs no rule of its own: all of "
        "its actions tie.",
        *({TOSS: TOSS.replace("if", f"if {total}(q) == 0 or")} for total in ("sum", "max")),
    ),
    *ways(
        "exploring_skips_greedy",
        "epsilon_greedy",
        "exploration leaves out the greedy action. An exploring step picks uniformly among all "
        "actions, so the best one gets its share of epsilon on top of 1 - epsilon.",
        {EXPLORE: "return self.rng.choice([a for a in range(len(q)) if a != q.index(max(q))])"},
        {
            "epsilon / len(values)": "epsilon / max(len(values) - 1, 1)",
            "(1 - epsilon) / values.count(top)": "(1 - epsilon) / values.count(top) - exploring",
        },
    ),
    *ways(
        "last_action_never_explored",
        "epsilon_greedy",
        "exploration never picks the last action. Look at the upper bound of your random integer: "
        "NumPy's `integers` and `randint`, like `randrange`, already leave it out.",
        {EXPLORE: "return self.rng.randrange(len(q) - 1)"},
        {
            "epsilon / len(values)": "0",
            PROBS: PROBS + " + np.append([epsilon / max(len(q) - 1, 1)] * (len(q) - 1), 0)",
        },
    ),
    *ways(
        "first_action_never_explored",
        "epsilon_greedy",
        "exploration never picks action 0. Actions are numbered from 0.",
        {EXPLORE: "return self.rng.randrange(1, len(q))"},
    ),
    *ways(
        "epsilon_reversed",
        "epsilon_greedy",
        "you explore with probability 1 - epsilon, and exploit with probability epsilon. It should "
        "be the other way round.",
        {TOSS: "if self.rng.random() > self.epsilon:"},
        {"values = q.tolist()": "values, epsilon = q.tolist(), 1 - epsilon"},
    ),
    *ways(
        "greedy_misses_its_share",
        "epsilon_greedy",
        "the best action gets only 1 - epsilon, so the probabilities add up to less than 1. "
        "Exploring can pick it too.",
        {"exploring + exploiting if": "exploiting if"},
    ),
    *ways(
        "epsilon_not_shared",
        "epsilon_greedy",
        "each action gets the whole of epsilon, so the probabilities add up to more than 1. "
        "The actions have to share it.",
        {"epsilon / len(values)": "epsilon"},
    ),
    *ways(
        "never_explores",
        "epsilon_greedy",
        "`act` always takes a greedy action. With probability epsilon it should explore.",
        {TOSS: "if False:"},
    ),
    *ways(
        "explores_twice",
        "epsilon_greedy",
        "`act` explores with probability epsilon, and otherwise draws from probabilities that "
        "already include exploration. Do one or the other.",
        {TOSS: "if min(self.rng.random(), self.rng.random()) < self.epsilon:"},
    ),
    *ways(
        "act_ignores_values",
        "epsilon_greedy",
        "`act` reads the table directly. It should ask `self.values`, which double Q-learning "
        "overrides to use both of its tables.",
        {"self.values(state).tolist()": "self.Q[state].tolist()"},
    ),
    *ways(
        "epsilon_read_once",
        "epsilon_greedy",
        "`act` goes on using the epsilon that the agent began with. Read `self.epsilon` at each "
        "call, so that an experiment can lower it as learning goes on.",
        {TOSS: 'if self.rng.random() < vars(self).setdefault("first", self.epsilon):'},
    ),
    *ways(
        "counted_afterwards",
        "step_size",
        "n is 0 at a pair's first update. It includes the present update, so count first: "
        "alpha = 1/n must not divide by zero.",
        {RATE: RATE.replace(N, f"{N} - 1")},
    ),
    *ways(
        "n_starts_at_two",
        "step_size",
        "n is 2 at a pair's first update. Either the counts start at 1, or 1 is added twice.",
        {RATE: RATE.replace(N, f"{N} + 1")},
    ),
    *ways(
        "count_never_grows",
        "step_size",
        "n is 1 at every call. The new count has to be stored for the next one.",
        {RATE: RATE.replace(N, "1")},
    ),
    *ways(
        "count_shared_by_pairs",
        "step_size",
        "different pairs share one count. Each (state, action) needs its own, or a rarely tried "
        "action gets a tiny step size before it has learned anything.",
        *(
            {COUNT: f"state, action = {key}\n        {COUNT}"}
            for key in ("state, 0", "0, action", "0, 0")
        ),
    ),
    *ways(
        "alpha_not_called",
        "step_size",
        "`step_size` hands back `alpha` even when it is a function. `callable` tells the two kinds "
        "apart.",
        {RATE: "return self.alpha"},
    ),
    *ways(
        "fixed_alpha_decays",
        "step_size",
        "an alpha that is a number is divided by n. It should be used as it is.",
        {RATE: f"{RATE} / {N}"},
    ),
]
