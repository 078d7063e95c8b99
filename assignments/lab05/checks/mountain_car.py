"""The parts working together, on the mountain car."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade.checks import Question, Wrong, draw, example
from rlgrade.checks.model import LEARNING, Case
from rlgrade.checks.reading import as_indices, as_list, as_number, show

from ..car import STARTS, MountainCar
from .methods import METHODS

mountain_car = Question("mountain_car", "Learning to drive", 8)
# This engine is half as strong again as Gymnasium's. It is learned sooner, and still cannot climb
# the hill without a swing. An agent that does not learn hardly ever beats the limit.
PUSH, LIMIT, EPISODES = 0.0015, 500, 40
STAGE = 2  # episodes in one call of `train`
JUDGED, MOST_STEPS = 4, 270  # this many episodes in a row must be this short, on average
NEEDS = ["q_values", "optimal_action", "tile_coding", "epsilon_greedy", "td_update", "train"]


def trips(lab: Any, seed: int, method: str, pushes: list[float], units: list[float]) -> Any:
    """The last episodes, each as [the start, the actions]. It stops once they are short enough."""
    log: list[list[Any]] = []

    class Logged(MountainCar):
        def start_at(self, position: float) -> None:
            super().start_at(position)
            self.trip: list[Any] = [position, []]

        def step(self, action: Any) -> Any:
            if len(log) == EPISODES or self.steps == EPISODES * LIMIT:
                raise Wrong("train played more episodes than it was asked to")
            outcome = super().step(action)
            self.trip[1].append(int(action))
            if not self.running:
                log.append(self.trip)
            return outcome

    env = Logged(LIMIT, pushes, units)
    encoder = lab.LinearQEncoder(env)
    agent = getattr(lab, method)(encoder, alpha=1 / 8, gamma=1.0, epsilon=0.02, seed=seed)
    for stage in range(EPISODES // STAGE):
        lab.train(env, agent, STAGE, seed=None if stage else seed + 1)
        if len(log) >= JUDGED and np.mean(env.lengths[-JUDGED:]) <= MOST_STEPS:
            break
    return log[-JUDGED:]


def judge(result: Any, case: Case) -> None:
    """It replays the episodes on a car of its own."""
    lengths = []
    for trip in as_list(result, "the last finished episodes", JUDGED):
        start, actions = as_list(trip, "an episode", 2)
        env = MountainCar(LIMIT, case.inputs["pushes"])
        env.start_at(float(np.clip(as_number(start, "the start"), *STARTS)))
        for action in as_indices(actions, (None,), 3, "an action").tolist():
            env.step(action)
        lengths.append(LIMIT if env.running else env.t)
    if np.mean(lengths) > MOST_STEPS:
        message = f"expected the last {JUDGED} episodes to average at most {MOST_STEPS} steps"
        raise Wrong(f"{message}, but they averaged {np.mean(lengths):.0f}: {show(lengths)}")


STORY = "train, with {method}(LinearQEncoder(env), alpha=1/8, gamma=1, epsilon=0.02)\n"
STORY += f"for up to {EPISODES} episodes, on a car whose actions push with the forces {{pushes}}"
# In the hidden case, the actions have other names and the observations other units.
HIDDEN = {"pushes": draw.any_of([PUSH, -PUSH, 0], [0, PUSH, -PUSH]), "units": [100, 10], "count": 0}
check = partial(mountain_car.check, judge=judge, story=STORY, hidden=1)
usual = example(pushes=[-PUSH, 0, PUSH], units=[1, 1])
for id, method in METHODS.items():
    title = f"{method} gets the car up the hill"
    check(id, title, usual, method=method, needs=[*NEEDS, id], **HIDDEN, **LEARNING)(trips)
