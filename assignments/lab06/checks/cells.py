"""Names for the world's cells, actions and variants.

    0 1 2 3 4 5 6 7 8 9 10 11
 0  . . . . . . . . . . .  A
 1  . . . . . . . . . . .  .
 2  . . . 1 1 1 1 1 1 B .  .
 3  . . . 1 2 2 2 2 1 . .  .
 4  . . . 1 2 3 3 2 1 . .  .
 5  S . . 1 2 3 2 2 1 . .  .
 6  S . . 1 2 3 2 C 1 . .  .
 7  . . . 1 2 2 2 1 . . .  .
 8  . . . 1 1 1 1 1 . . .  .
 9  . . . . . . . . . . .  .
10  S . . . . . . . . . .  .
11  S . . . . . . . . . .  .
"""

SIZE = 12
UP, RIGHT, DOWN, LEFT = ACTIONS = range(4)
ACTION_NAMES = ["UP", "RIGHT", "DOWN", "LEFT"]


def at(row: int, column: int) -> int:
    return row * SIZE + column


GOALS = {"A": at(0, 11), "B": at(2, 9), "C": at(6, 7)}


def name(state: int) -> str:
    row, column = divmod(int(state), SIZE)
    return f"state {int(state)} (row {row}, column {column})"


def built(goal: str, wind: bool) -> str:
    return f"PuddleWorld(goal={goal!r}, wind={wind})"
