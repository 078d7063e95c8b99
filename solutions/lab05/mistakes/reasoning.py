"""Misconceptions that the reasoning questions bring out."""

from rlgrade.authoring.mistakes import ways

EACH = "for value in next_values"
NEW = "q + alpha * (reward + gamma * value - q)"
A = '"A": ["north", "east", "west", "south", "west"]'
B = '"B": ["north", "east", "west", "south"]'
TIE = '"north" if method == "sarsa" else "equal"'

MISTAKES = [
    *ways(
        "only_the_greedy_action",
        "one_update",
        "you count only the best next action. An exploring agent may pick any, and SARSA learns "
        "from the one that it picks.",
        {EACH: "for value in [max(next_values)]"},
    ),
    *ways(
        "zero_left_out",
        "one_update",
        "you leave out the next actions that are worth 0. They can be picked too, even if the "
        "update then changes nothing.",
        {EACH: f"{EACH} if value"},
    ),
    *ways(
        "old_value_lost",
        "one_update",
        "the old value is not weighed rightly. The entry moves from `q` a share alpha of the way "
        "to the target.",
        {NEW: "alpha * (reward + gamma * value)"},
        {NEW: "q + alpha * (reward + gamma * value)"},
    ),
    *ways(
        "reasons_as_q_learning",
        "shortest_change",
        "those moves would do for Q-learning, which only has to see a value. SARSA carries one "
        "back only by really taking the action that holds it.",
        {A: '"A": ["north", "south", "west"]'},
        {A: '"A": ["south", "north", "west"]'},
        {B: '"B": ["north", "south"]'},
    ),
    *ways(
        "more_moves_than_needed",
        "shortest_change",
        "your moves work, but are too many. Either there is a shorter way, or you list the next "
        "action of the last update, which is only chosen.",
        {A: A.replace("]", ', "north"]')},
        {B: B.replace("]", ', "north"]')},
    ),
    *ways(
        "equal_ways_told_apart",
        "better_way",
        "without a discount, a longer way loses nothing. Nor is it riskier for Q-learning, whose "
        "values are those of the greedy policy, however much the agent explores.",
        {TIE: '"north"'},
        {"gamma < 1 and ": ""},
    ),
]
