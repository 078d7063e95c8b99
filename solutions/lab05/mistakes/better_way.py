from rlgrade.authoring.mistakes import Block

way = Block(
    "better_way",
    """
    if gamma < 1 and cell != (2, 0):
        return "north" if cell == (1, 0) else "south"
    return "north" if method == "sarsa" else "equal"
    """,
)

equal_ways_told_apart = [way('"equal"', '"north"'), way("gamma < 1 and ", "")]
"""without a discount, a longer way loses nothing. Nor is it riskier for Q-learning, whose values
are those of the greedy policy, however much the agent explores."""
