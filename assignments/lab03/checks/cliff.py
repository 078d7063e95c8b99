"""CliffWalking's rules on a smaller grid."""

from functools import partial
from itertools import product

from rlgrade.checks import Question
from rlgrade.worlds import MDP

from .learning import Task, neighbor

cliff = Question("cliff", "Learn to walk along the cliff", 6)


def cliff_world(chart: list[str]) -> MDP:
    cells, rows = "".join(chart), []
    start = len(cells) - len(chart[0])
    for state, (action, arrow) in product(range(len(cells)), enumerate("↑→↓←")):
        to = neighbor(chart, state, arrow)
        outcome = (start, -100, False) if cells[to] == "C" else (to, -1, cells[to] == "G")
        rows.append((state, action, 1, *outcome))
    return MDP.from_rows(rows, start)


CHART = ["→→→↓", "→→→↓", "↑CCG"]
EDGE = Task(
    "a 3 by 4 cliff",
    make=lambda: cliff_world(CHART),
    symbols="↑→↓←",
    chart=CHART,
    key="The start is at the bottom left. C is the cliff, and G the goal.",
    gamma=1.0,
    max_steps=60,
    budget=2000,
    regret=0.5,
)
SAFE = ["→→→↓", "↑↑→↓", "↑CCG"]
edge = partial(EDGE.add_check, cliff, value_error=0.5, epsilon=0.3, episodes=40)
safe = partial(EDGE.add_check, cliff, chart=SAFE, regret=17, exploring=0.4, epsilon=0.4)
edge("q_learning", "Q-learning finds the shortest route, along the edge", alpha=0.7)
safe("sarsa", "SARSA avoids the edge", value_error=13, budget=12_000, decay=0.7, episodes=300)
safe("expected_sarsa", "Expected SARSA avoids the edge", value_error=8, alpha=0.8, episodes=60)
