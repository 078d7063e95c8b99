"""The agents, trained by the student's loop, against the optimum from dynamic programming.

A learned policy is judged by its exact expected return, so only the learning is left to chance.
docs/labs/lab03.md has the measurements behind each margin.
"""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from rlgrade.checks.model import LEARNING_SECONDS, Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array
from rlgrade.worlds import MDP, draw_grid, start_value

from ..drivers.learning import learn
from ..drivers.worlds import WORLDS, fare, hands


@dataclass(frozen=True)
class Chart:
    """An optimal policy, drawn with a symbol for each action. Other letters are scenery."""

    world: str
    about: str
    symbols: str
    states: list[int]  # the state in each cell, row by row
    rows: list[str]
    key: str = ""

    @property
    def model(self) -> MDP:
        return WORLDS[self.world]()

    @property
    def policy(self) -> np.ndarray:
        actions = np.zeros(self.model.n_states, int)
        actions[self.states] = [max(self.symbols.find(cell), 0) for cell in "".join(self.rows)]
        return actions

    def beside(self, policy: np.ndarray) -> str:
        grid = replace(self.model, grid=self.rows, arrows=self.symbols)
        return f"{draw_grid(grid, policy[self.states], self.policy[self.states])}\n{self.key}"


COLUMN = Chart(
    "blackjack",
    "blackjack against a dealer's 7",
    ".h",
    hands(7),
    ["hhhhh.....", "hhhhhh...."],
    "Sums 12 to 21, with no usable ace (above) and with one (below): h hits, . sticks.",
)
EDGE = Chart(
    "cliff",
    "a 3 by 6 cliff",
    "↑→↓←",
    list(range(18)),
    [
        "→→→→→↓",
        "→→→→→↓",
        "↑CCCCG",
    ],
    "The start is at the bottom left. C is the cliff, and G the goal.",
)
SAFE = replace(
    EDGE,
    rows=[
        "→→→→→↓",
        "↑↑↑↑→↓",
        "↑CCCCG",
    ],
)
FARE = Chart(
    "taxi",
    "Taxi with one fare, from the bottom left to the top left",
    "↓↑→←pd",
    [
        0 if column == 5 else fare(row, column % 6, aboard=column > 5)
        for row, column in product(range(5), range(11))
    ],
    [
        "↓↓↓↓↓#d←↓↓↓",
        "↓↓↓↓↓#↑↑↓↓↓",
        "↓←←←←#↑↑←←←",
        "↓↑↑↑↑#↑↑↑↑↑",
        "p↑↑↑↑#↑↑↑↑↑",
    ],
    "Empty (left of #) and with the passenger (right): p picks up, d drops off.\n"
    "Many routes tie, and squares that lie off the route may point anywhere.",
)
LAKE = Chart(
    "lake",
    "the 4 by 4 lake, where one move in five slips",
    "←↓→↑",
    list(range(16)),
    [
        "↓→↓←",
        "↓H↓H",
        "→↓↓H",
        "H→→G",
    ],
    "H is a hole, and G the goal.",
)


def learning_check(
    id: str,
    title: str,
    chart: Chart,
    regret: float,
    *,
    on_policy: bool = False,
    value_error: float | None = None,
    **inputs: Any,
) -> Check:
    """The learned policy may fall short of the chart's by `regret`.

    An on-policy method is judged as it behaves, still exploring. With `value_error`, the table's
    estimate of the start's value must be that close to the truth as well.
    """
    gamma = inputs["gamma"]
    how = {"gamma": gamma, "epsilon": inputs["epsilon"] if on_policy else 0.0, "max_steps": 200}
    kind = "epsilon-greedy" if on_policy else "greedy"

    def table(result: Any, case: Case) -> np.ndarray:
        """The learned table, under the chart's own labels."""
        Q = as_array(result, (chart.model.n_states, chart.model.n_actions), "Q")
        if "relabel" not in case.inputs:
            return Q
        _, states, actions = chart.model.relabelled(case.inputs["relabel"])
        return Q[np.ix_(states, actions)]

    def judge(result: Any, case: Case) -> None:
        Q, world = table(result, case), chart.model
        best = start_value(world, chart.policy, **how)
        got = start_value(world, Q.argmax(axis=1), **how)
        if got < best - regret:
            raise Wrong(
                f"expected the learned {kind} policy to be worth at least {best - regret:.3g} "
                f"(the best is worth {best:.3g}), but it is worth {got:.3g}"
            )
        estimate = world.start @ Q.max(axis=1)
        if value_error is not None and abs(estimate - best) > value_error:
            raise Wrong(
                f"the policy is good, but the values are off: averaged over the starting "
                f"squares, the best action should be worth {best:.3g}, give or take {value_error}, "
                f"but Q says {estimate:.3g}"
            )

    def tell(agent: str, episodes: int, max_steps: int, epsilon: float, **more: Any) -> str:
        alpha = f"lambda n: n ** -{more['decay']}" if "decay" in more else more.get("alpha", 0.5)
        return (
            f"train(env, {agent}(alpha={alpha}, gamma={gamma}, epsilon={epsilon}), {episodes})\n"
            f"on {chart.about}, with a time limit of {max_steps} steps"
        )

    return Check(
        id,
        title,
        learn,
        judge,
        tell,
        [case(world=chart.world, **inputs)],
        needs=["epsilon_greedy", *NEEDS[inputs["agent"]], "train"],
        tries=3,
        seconds=LEARNING_SECONDS,
        picture=lambda result, case: chart.beside(table(result, case).argmax(axis=1)),
    )


NEEDS = {
    "Sarsa": ["step_size", "td_update", "sarsa"],
    "ExpectedSarsa": ["step_size", "td_update", "expected_sarsa"],
    "QLearning": ["step_size", "td_update", "q_learning"],
    "DoubleQLearning": ["double_q"],
    "MonteCarlo": ["monte_carlo"],
}

AT_THE_TABLE: Any = {"gamma": 1.0, "episodes": 2500, "max_steps": 20, "budget": 20_000}
BLACKJACK = Question(
    "blackjack",
    "Learn to play blackjack",
    6,
    [
        learning_check(
            "monte_carlo",
            "Monte Carlo learns when to stick",
            COLUMN,
            regret=0.11,
            agent="MonteCarlo",
            epsilon=0.6,
            **AT_THE_TABLE,
        ),
        learning_check(
            "q_learning",
            "Q-learning learns when to stick",
            COLUMN,
            regret=0.08,
            agent="QLearning",
            epsilon=0.6,
            decay=0.8,
            **AT_THE_TABLE,
        ),
    ],
)

ON_THE_CLIFF: Any = {"gamma": 1.0, "max_steps": 100, "budget": 25_000}
CLIFF = Question(
    "cliff",
    "Learn to walk along the cliff",
    6,
    [
        learning_check(
            "q_learning",
            "Q-learning finds the shortest route, along the edge",
            EDGE,
            regret=0.5,
            agent="QLearning",
            epsilon=0.1,
            alpha=0.5,
            episodes=120,
            **ON_THE_CLIFF,
        ),
        learning_check(
            "sarsa",
            "SARSA, which knows that it explores, keeps away from the edge",
            SAFE,
            regret=20,
            on_policy=True,
            agent="Sarsa",
            epsilon=0.4,
            decay=0.7,
            episodes=400,
            **ON_THE_CLIFF,
        ),
        learning_check(
            "expected_sarsa",
            "Expected SARSA keeps away from the edge too",
            SAFE,
            regret=20,
            on_policy=True,
            agent="ExpectedSarsa",
            epsilon=0.4,
            alpha=0.5,
            episodes=120,
            **ON_THE_CLIFF,
        ),
    ],
)

IN_THE_TAXI: Any = {"gamma": 0.99, "epsilon": 0.1, "alpha": 1.0, "episodes": 220}
TAXI = Question(
    "taxi",
    "Learn to drive the taxi",
    6,
    [
        learning_check(
            id,
            f"{name} learns to fetch and deliver the passenger",
            FARE,
            regret=5,
            agent=agent,
            max_steps=200,
            budget=20_000,
            **IN_THE_TAXI,
        )
        for id, name, agent in [
            ("q_learning", "Q-learning", "QLearning"),
            ("expected_sarsa", "Expected SARSA", "ExpectedSarsa"),
        ]
    ],
)

ON_THE_ICE: Any = {"gamma": 0.9, "epsilon": 0.4, "decay": 0.6, "episodes": 1200}
FROZEN_LAKE = Question(
    "frozen_lake",
    "Learn to cross the frozen lake",
    6,
    [
        learning_check(
            id,
            f"{name} learns the way across, and what it is worth",
            LAKE,
            regret=0.15,
            value_error=0.1,
            agent=agent,
            max_steps=5,
            budget=10_000,
            **ON_THE_ICE,
        )
        for id, name, agent in [
            ("q_learning", "Q-learning", "QLearning"),
            ("double_q", "Double Q-learning", "DoubleQLearning"),
        ]
    ],
)
