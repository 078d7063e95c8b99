from rlgrade.authoring.mistakes import Block

moves = Block(
    "shortest_change",
    """
    A, B = "north east west south west", "north east west south"
    C, D = "south east west east south", "north east east south north"
    return {"A": A, "B": B, "C": C, "D": D}[mark].split()
    """,
)

reasons_as_q_learning = [
    moves(": A", ": 'north south west'"),
    moves(": A", ": 'south north west'"),
    moves(": B", ": 'north south'"),
]
"""those moves would do for Q-learning, which only has to see a value. SARSA carries one back only
by really taking the action that holds it."""

more_moves_than_needed = [moves(f": {mark}", f": {mark} + ' north'") for mark in "AB"]
"""your moves work, but are too many. Either there is a shorter way, or you list the next action of
the last update, which is only chosen."""
