"""The warm-up's world."""

from functools import cache

from rlgrade.worlds import MDP

GRID = ["....G", ".....", ".....", ".....", "S...."]
MOVES = {"↑": (-1, 0), "→": (0, 1), "↓": (1, 0), "←": (0, -1)}


@cache
def open_grid() -> MDP:
    """Every step costs 1, and one into a wall goes nowhere."""
    cells = "".join(GRID)

    def outcome(state: int, down: int, right: int) -> tuple[float, int, float, bool]:
        row, column = divmod(state, 5)
        reached = 5 * min(max(row + down, 0), 4) + min(max(column + right, 0), 4)
        return 1.0, reached, -1.0, cells[reached] == "G"

    P = [[[outcome(state, *move)] for move in MOVES.values()] for state in range(len(cells))]
    return MDP.from_P(P, cells.index("S"), grid=GRID, arrows="".join(MOVES))
