"""The parts working together: as a table, and on the mountain car."""

from typing import Any

import numpy as np

from rlgrade.checks.judges import require_close
from rlgrade.checks.model import LEARNING_SECONDS, Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_indices, as_list, as_number, show

from ..drivers import car, updates
from ..drivers.car import JUDGED, MOST_STEPS
from .updates import tell_steps

AGENTS = {"sarsa": "SemiGradientSarsa", "q_learning": "SemiGradientQLearning"}
NAMES = {"sarsa": "SARSA", "q_learning": "Q-learning"}

#   (0) --action 1, pays -1--> (1) --action 0, pays +10--> end
#                               '----action 1, pays -5---> end
EXPERIENCE = [
    [1, 0, 10.0, 2, 0, True, False],  # Q(1, 0) = 2
    [1, 1, -5.0, 2, 1, True, False],  # Q(1, 1) = -1
    [0, 1, -1.0, 1, 1, False, False],  # the methods part here: the next action is not the best
    [0, 1, -1.0, 1, 0, False, True],
]
TABLES = {
    "sarsa": [[0, -0.144], [2, -1], [0, 0]],
    "q_learning": [[0, 0.288], [2, -1], [0, 0]],
}


def _judge_table(result: Any, case: Case) -> None:
    require_close(result, case.expected, "Q")


def _tell_table(shape: list[int], steps: list[Any], alpha: float, gamma: float, agent: str) -> str:
    story = f"{agent} with alpha={alpha} and gamma={gamma}, on a OneHotEncoder"
    return f"{story} for {shape[0]} states and {shape[1]} actions\n{tell_steps(steps)}"


TABULAR = Question(
    "tabular",
    "One-hot features make a table",
    4,
    [
        Check(
            method,
            f"With one-hot features, the agent is tabular {NAMES[method]}",
            updates.table_after,
            _judge_table,
            _tell_table,
            [
                case(
                    agent=agent,
                    shape=[3, 2],
                    steps=EXPERIENCE,
                    alpha=0.2,
                    gamma=0.9,
                    expected=TABLES[method],
                )
            ],
            needs=["q_values", "optimal_action", "one_hot", "td_update", method],
        )
        for method, agent in AGENTS.items()
    ],
)

# This engine is half as strong again as Gymnasium's. It is learned sooner, and still cannot climb
# the hill without a swing. An agent that does not learn hardly ever beats the limit.
PUSH, LIMIT, EPISODES = 0.0015, 500, 40


def _replay(trip: Any, pushes: list[float]) -> int:
    """How many steps this episode takes on the judge's own car."""
    start, actions = as_list(trip, "an episode", 2)
    env = car.MountainCar(LIMIT, pushes)
    env.start_at(float(np.clip(as_number(start, "the start"), *car.STARTS)))
    for action in as_indices(actions, (None,), len(pushes), "an action").tolist():
        env.step(action)
    return LIMIT if env.running else env.t


def _judge_lengths(result: Any, case: Case) -> None:
    trips = as_list(result, "the last finished episodes", JUDGED)
    lengths = np.array([_replay(trip, case.inputs["pushes"]) for trip in trips])
    if (mean := lengths.mean()) > MOST_STEPS:
        raise Wrong(
            f"expected the last {JUDGED} episodes to take at most {MOST_STEPS} steps on average, "
            f"but they took {mean:.0f}: {show(lengths)}"
        )


def driving(agent: str, pushes: list[float], units: list[float]) -> Case:
    return case(
        agent=agent, episodes=EPISODES, limit=LIMIT, pushes=pushes, units=units, expected="learns"
    )


MOUNTAIN_CAR = Question(
    "mountain_car",
    "Learning to drive",
    8,
    [
        Check(
            method,
            f"Semi-gradient {NAMES[method]} gets the car up the hill",
            car.trips,
            _judge_lengths,
            "train, with {agent}(LinearQEncoder(env), alpha=1/8, gamma=1, epsilon=0.02)\n"
            "for up to {episodes} episodes of at most {limit} steps, on a mountain car whose "
            "actions push with the forces {pushes}",
            [driving(agent, [-PUSH, 0, PUSH], [1, 1])],
            needs=[
                *("q_values", "optimal_action", "tile_coding", "epsilon_greedy"),
                *("td_update", method, "train"),
            ],
            tries=3,
            seconds=LEARNING_SECONDS,
        )
        for method, agent in AGENTS.items()
    ],
)
