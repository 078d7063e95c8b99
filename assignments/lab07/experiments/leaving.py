"""A flaw in the task's design, on purpose: leaving the square ends the episode."""

from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.continuous import simulate
from rlgrade.experiments import Measure, Part, Plot, Results, figures
from rlgrade.worlds import Wrapper

from ..model import JUMP, STEPS, TASKS, jumps, policy
from .common import RING_OF_STARTS, best_return, draw_paths, new_env, trained


class EndsOnLeaving(Wrapper):
    """The step that leaves ends the episode, with the reward of the last position inside."""

    def reset(self, **given: Any) -> Any:
        self.last, info = self.env.reset(**given)
        return self.last, info

    def step(self, action: Any) -> Any:
        point, reward, terminated, truncated, info = self.env.step(action)
        if max(abs(point[0] - self.last[0]), abs(point[1] - self.last[1])) > JUMP:
            reward, terminated = self.get_wrapper_attr("reward")(self.last), True
        self.last = point
        return point, reward, terminated, truncated, info


def learn_to_leave(lab: ModuleType, seed: int, world: str, **settings: Any) -> dict[str, Any]:
    theta = trained(lab, EndsOnLeaving(new_env(lab, world)), seed, **settings)["theta"]
    paths = simulate(TASKS[world], policy(theta))
    left = jumps(paths)
    played = left.cumsum(axis=0) - left == 0  # the steps up to and including the first that left
    rewards = TASKS[world].reward(np.where(left[..., None], paths[:-1], paths[1:]))
    return {
        "theta": theta,
        "left": 100 * left.any(axis=0).mean(),
        "steps": played.sum(axis=0).mean(),
        "return": (rewards * played).sum(axis=0).mean(),
    }


def draw(figure: Any, results: Results) -> None:
    panels = figures.panels(figure, list(results), 2)
    for axes, (world, runs) in zip(panels, results.items(), strict=True):
        theta = runs["theta"][figures.typical(runs["return"])]
        contours = draw_paths(axes, world, simulate(TASKS[world], policy(theta), RING_OF_STARTS))
        figure.colorbar(contours, ax=axes, label="reward", shrink=0.8)
    panels[0].set_ylabel("y")


PART = Part(
    "3",
    "When leaving ends the episode",
    about="Both worlds, changed so that leaving the square terminates the episode. Batch 50, "
    "step 0.1, 100 iterations, γ = 0.9. The return is that of the changed world.",
    trial=learn_to_leave,
    variants={world: {"world": world} for world in TASKS},
    settings={"batch_size": 50, "step_size": 0.1, "iterations": 100, "gamma": 0.9},
    quick={"iterations": 2, "batch_size": 3},
    runs=3,
    survey=10,
    measures=[
        Measure("left", "% of episodes that leave"),
        Measure("steps", "steps"),
        Measure("return", "return"),
    ],
    exact={
        f"{world}, best that stays": {"left": 0, "steps": STEPS, "return": best_return(world)}
        for world in TASKS
    },
    plots=[
        Plot(
            "routes",
            "Twelve episodes of the median run. A cross marks where one leaves the square.",
            draw,
            (8, 3.5),
        )
    ],
)
