"""All of the parts together: a short training run, whose policy is scored in the true world."""

from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade import course
from rlgrade.checks import Question, Wrong, draw, example
from rlgrade.checks.continuous import mean_return, require_near_optimum
from rlgrade.checks.model import LEARNING, Case
from rlgrade.checks.reading import as_array, as_list
from rlgrade.worlds import Wrapper, made

from ..model import CLASSES, STEPS, TASKS, policy

SHARE = 0.75  # of the way from the untrained policy's return to the optimum
ITERATIONS, SETTINGS = 20, {"batch_size": 14, "step_size": 0.38, "gamma": 0.4}
REPEATS = 4  # a longer move stands out more from the noise, so fewer episodes are needed
BUDGET = ITERATIONS * SETTINGS["batch_size"] * STEPS // REPEATS
NEEDS = ["world_reset", "world_step", "rewards", "policy_mean", "sample_action", "grad_log_prob"]
NEEDS += ["rollout", "rewards_to_go", "baseline", "batch_gradient", "normalize", "train"]


class Repeating(Wrapper):
    """Repeats each action, with each axis multiplied by its sign. It allows only so many."""

    def __init__(self, env: gym.Env, signs: list[int]) -> None:
        super().__init__(env)
        self.signs, self.actions = np.array(signs, float), 0

    def step(self, action: Any) -> Any:
        self.actions += 1
        if self.actions > BUDGET:
            raise Wrong(f"training took more than its {BUDGET:,} actions")
        action = self.signs * action
        for _ in range(REPEATS):
            observation, reward, terminated, truncated, info = self.env.step(action)
            if terminated or truncated:
                break
        return observation, reward, terminated, truncated, info


def for_training(kind: type[gym.Env], signs: list[int]) -> gym.Env:
    return Wrapper(gym.wrappers.TimeLimit(Repeating(made(kind, STEPS), signs), STEPS // REPEATS))


def learned(result: Any, case: Case) -> np.ndarray:
    """The theta that does in the true world what the learned one does with the case's signs."""
    theta = as_array(as_list(result, "what train returns", 2)[0], (3, 2), "theta")
    return np.asarray(theta * case.inputs["signs"])


def question(world: str) -> Question:
    learns, task = Question(world.lower(), f"Learn {world}", 5), TASKS[world]
    settings = ", ".join(f"{name}={value}" for name, value in SETTINGS.items())
    story = f"train(env, zeros, {ITERATIONS}, {settings}) in your {CLASSES[world]},\n"
    story += f"where each action is multiplied by {{signs}} and repeated for {REPEATS} steps"

    def judge(result: Any, case: Case) -> None:
        known, acting = course.optima("lab07")[world], policy(learned(result, case))
        require_near_optimum(task, acting, known["untrained"], known["return"], SHARE)

    def picture(result: Any, case: Case) -> str:
        theta, best = learned(result, case), course.optima("lab07")[world]["return"]
        dx, dy = (f"{x:6.2f} x {y:+6.2f} y {bias:+6.2f}" for x, y, bias in theta.T)
        got = mean_return(task, policy(theta))
        return f"mean dx = {dx}\nmean dy = {dy}\nreturn {got:.1f}; the optimum is {best:.1f}"

    options: dict[str, Any] = LEARNING | {"needs": NEEDS}

    # The hidden case reverses a control, so that no remembered theta passes.
    @learns.check("learns", judge=judge, story=story, picture=picture, count=0, hidden=1, **options)
    @example(signs=[1, 1])
    def learn(lab: Any, seed: int, signs: list[int] = draw.one_of([1, -1])) -> Any:
        """A short training run goes three quarters of the way to the optimum"""
        env = for_training(getattr(lab, CLASSES[world]), signs)
        return lab.train(env, np.zeros((3, 2)), ITERATIONS, seed=seed, **SETTINGS)

    return learns
