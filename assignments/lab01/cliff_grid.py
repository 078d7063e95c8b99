"""The grid of the optional question, and its model in Gymnasium's form."""

from typing import Any

GRID = [
    ".....",
    ".#A#.",
    "S...B",
    "#CCC#",
]
START = 10
PRIZES = {"A": 1.0, "B": 10.0, "C": -10.0}
MOVES = [(0, -1), (1, 0), (0, 1), (-1, 0)]  # left, down, right and up, as on the lake
SLIP = 0.05  # to each side
CELLS = "".join(GRID)


def moved(state: int, action: int) -> int:
    """Where a move leads if it does not slip. A wall or an edge blocks it."""
    row, column = divmod(state, len(GRID[0]))
    row, column = row + MOVES[action][0], column + MOVES[action][1]
    if 0 <= row < len(GRID) and 0 <= column < len(GRID[0]) and GRID[row][column] != "#":
        return row * len(GRID[0]) + column
    return state


def grid_model(step_reward: float) -> dict[int, dict[int, list[Any]]]:
    def outcomes(state: int, action: int) -> list[Any]:
        if CELLS[state] not in "S.":
            return [(1.0, state, 0.0, True)]
        found = []
        for turn, chance in [(0, 1 - 2 * SLIP), (-1, SLIP), (1, SLIP)]:
            to = moved(state, (action + turn) % 4)
            found.append((chance, to, PRIZES.get(CELLS[to], step_reward), CELLS[to] in PRIZES))
        return found

    return {state: {a: outcomes(state, a) for a in range(4)} for state in range(len(CELLS))}
