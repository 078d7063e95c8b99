"""All of the parts together: a short training run, whose policy is scored in the true world."""

from functools import partial
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade import course
from rlgrade.checks import Question, Wrong
from rlgrade.checks.continuous import mean_return, require_near_optimum
from rlgrade.checks.model import LEARNING_SECONDS, Case, case
from rlgrade.checks.reading import as_array, as_list, show
from rlgrade.worlds import Wrapper, made

from ..model import CLASSES, TASKS, policy

SHARE = 0.75  # of the way from the untrained policy's return to the optimum
NEEDS = ["world_reset", "world_step", "rewards", "policy_mean", "sample_action", "grad_log_prob"]
NEEDS += ["rollout", "rewards_to_go", "baseline", "batch_gradient", "normalize", "train"]


def training(world: str, signs: Any = (1, 1)) -> Case:
    """Reversed controls (a sign of -1) make a world in which no remembered theta is any good."""
    settings = {"batch_size": 25, "step_size": 0.38, "gamma": 0.4}
    return case(world=CLASSES[world], signs=signs, iterations=20, settings=settings, expected=world)


def learned(result: Any, case: Case) -> np.ndarray:
    """The theta that does in the true world what the learned one does with the case's controls."""
    theta = as_array(as_list(result, "what train returns", 2)[0], (3, 2), "theta")
    return np.asarray(theta * case.inputs["signs"])


def judge(result: Any, case: Case) -> None:
    known = course.optima("lab07")[case.expected]
    task, acting = TASKS[case.expected], policy(learned(result, case))
    require_near_optimum(task, acting, known["untrained"], known["return"], SHARE)


def picture(result: Any, case: Case) -> str:
    theta, best = learned(result, case), course.optima("lab07")[case.expected]["return"]
    got = mean_return(TASKS[case.expected], policy(theta))
    lines = [
        f"mean d{axis} = {x:6.2f} x {y:+6.2f} y {bias:+6.2f}"
        for axis, (x, y, bias) in zip("xy", theta.T, strict=True)
    ]
    return "\n".join([*lines, f"return {got:.1f}; full speed to 0 on each axis gives {best:.1f}"])


def tell(world: str, signs: Any, iterations: int, settings: dict[str, Any]) -> str:
    given = "".join(f", {name}={value}" for name, value in settings.items())
    mirror = f", with each action multiplied by {show(signs)}" if -1 in signs else ""
    return f"train(env, zeros, {iterations}{given}) in your {world}{mirror}"


class Mirrored(Wrapper):
    """A world whose controls may be reversed, and which allows only so many steps."""

    def __init__(self, env: gym.Env, signs: list[int], budget: int) -> None:
        super().__init__(env)
        self.signs, self.budget, self.steps = np.array(signs, float), budget, 0

    def step(self, action: Any) -> Any:
        self.steps += 1
        if self.steps > self.budget:
            raise Wrong(f"training took more than its {self.budget:,} steps")
        return self.env.step(self.signs * action)


def learn(lab: Any, world: str, signs: list[int], iterations: int, settings: Any, seed: int) -> Any:
    env = Mirrored(made(getattr(lab, world), 40), signs, 40 * iterations * settings["batch_size"])
    return lab.train(env, np.zeros((3, 2)), iterations, seed=seed, **settings)


def question(world: str) -> Question:
    title = "20,000 steps of training go three quarters of the way to the optimum"
    learns = Question(world.lower(), f"Learn {world}", 5)
    check = partial(learns.check, needs=NEEDS, tries=3, seconds=LEARNING_SECONDS)
    check("learns", title, training(world), judge=judge, story=tell, picture=picture)(learn)
    return learns
