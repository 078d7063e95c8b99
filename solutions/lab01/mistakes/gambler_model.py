from rlgrade.authoring.mistakes import Block

model = Block(
    "gambler_model",
    """
    def outcomes(s, a):
        if s in (0, goal):
            return [(1.0, s, 0, True)]
        bet = min(a + 1, s, goal - s)
        flips = [(p_heads, s + bet), (1 - p_heads, s - bet)]
        return [(p, to, int(to == goal), to in (0, goal)) for p, to in flips]

    return {s: {a: outcomes(s, a) for a in range(goal // 2)} for s in range(goal + 1)}
    """,
)

stake_is_the_action = model("a + 1", "a")
"""action a stakes a. It should stake a + 1, since a stake of 0 is not allowed."""

coin_reversed = model("s + bet", "s - 1 * bet", "s - bet", "s + bet")
"""heads loses the stake. It should win it."""

stake_passes_the_goal = model(", goal - s)", ")")
"""a stake can take the gambler past the goal. Cut it down to what is missing from the goal."""

stake_passes_the_capital = [model("1, s, goal", "1, goal"), model("1, s, goal - s", "1, goal")]
"""the gambler can stake more than they have. A stake is at most the capital, and at most what is
missing from the goal."""

ruin_goes_on = model("to in (0, goal)", "to == goal")
"""losing everything does not terminate the episode."""

goal_goes_on = [model("to in (0, goal)", "to == 0"), model("to in (0, goal)", "False")]
"""reaching the goal does not terminate the episode. Set the flag on the flip that gets there."""

goal_pays_again = model("s, 0, True", "s, int(s == goal), True")
"""the state at the goal pays 1. Only the flip that reaches the goal does."""

ends_go_on = model("s, 0, True", "s, 0, False")
"""the outcomes in the states 0 and `goal` are not terminated."""

ruin_is_punished = model("int(to == goal)", "int(to == goal) - int(to == 0)")
"""losing everything pays -1. It should pay 0, so that a state's value is the chance of winning."""

actions_missing = model("range(goal // 2)", "range(min(s, goal - s))")
"""some states or actions are missing. Every capital from 0 to `goal` has all goal // 2 actions."""

goal_state_missing = model("range(goal + 1)", "range(goal)")
"""your model is one state short. The capitals run from 0 to `goal`, with both included."""

action_too_many = model("range(goal // 2)", "range(goal // 2 + 1)")
"""each state has one action too many. They run from 0 to goal // 2 - 1."""
