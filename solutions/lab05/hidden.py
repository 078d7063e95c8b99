"""The real reasoning questions, which no public generator may give away."""

import numpy as np

from assignments.lab05.checks import shortest_change as grid
from rlgrade.authoring.optimum import optimal_q
from rlgrade.checks.model import Case, example
from rlgrade.worlds import MDP

# For each cell that is asked about: the action that starts the north way, and the south way.
WAYS = {(1, 0): ("north", "south"), (2, 0): ("north", "east"), (2, 1): ("west", "east")}


def grid_world() -> MDP:
    """Cell (row, column) is state 4 * row + column, and the actions are in the order of MOVES."""
    rows = []
    for cell in np.ndindex(3, 4):
        for action, move in enumerate(grid.MOVES):
            there = grid.neighbour((cell[0], cell[1]), move)
            outcome = 4 * there[0] + there[1], grid.EXITS.get(there, 0.0), there in grid.EXITS
            rows.append((4 * cell[0] + cell[1], action, 1.0, *outcome))
    return MDP.from_rows(rows, start=4 * grid.START[0] + grid.START[1])


def worth_of_ways(method: str, cell: tuple[int, int], gamma: float) -> dict[str, float]:
    """Q-learning converges to Q*, and SARSA to the values of the best epsilon-greedy policy."""
    Q = optimal_q(grid_world(), gamma, 0.1 if method == "sarsa" else 0.0).reshape(3, 4, 4)
    north, south = (Q[cell][list(grid.MOVES).index(move)] for move in WAYS[cell])
    return {"north": round(north, 8), "south": round(south, 8)}


def ways(*asked: tuple[str, tuple[int, int], float]) -> list[Case]:
    return [
        example(method=method, cell=cell, gamma=gamma, expected=worth_of_ways(method, cell, gamma))
        for method, cell, gamma in asked
    ]


DISTANCE = [("q_learning", (1, 0), 0.95), ("q_learning", (2, 1), 0.99), ("sarsa", (1, 0), 0.95)]
CORNER = [("sarsa", (2, 0), 0.95), ("sarsa", (2, 0), 0.99), ("q_learning", (2, 0), 0.95)]
HIDDEN = {
    "shortest_change/a": lambda _: [example(mark="C", expected="any shortest plan")],
    "shortest_change/b": lambda _: [example(mark="D", expected="any shortest plan")],
    "better_way/distance": lambda _: ways(*DISTANCE),
    "better_way/risk": lambda _: ways(*CORNER, ("q_learning", (2, 1), 1.0)),
}
