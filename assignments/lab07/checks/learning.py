"""All of the parts together: a short training run, whose policy is scored in the true world."""

from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.continuous import mean_return, require_near_optimum
from rlgrade.checks.model import LEARNING_SECONDS, Case, Check, Question, case
from rlgrade.checks.reading import as_array, as_list, show

from ..drivers import loops as drivers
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
    require_near_optimum(
        TASKS[case.expected],
        policy(learned(result, case)),
        untrained=known["untrained"],
        optimum=known["return"],
        share=SHARE,
    )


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


def question(world: str) -> Question:
    check = Check(
        "learns",
        "20,000 steps of training go three quarters of the way to the optimum",
        drivers.learn,
        judge,
        tell,
        [training(world)],
        needs=NEEDS,
        tries=3,
        seconds=LEARNING_SECONDS,
        picture=picture,
    )
    return Question(world.lower(), f"Learn {world}", 5, [check])


CHAKRA, VISHAMC = map(question, TASKS)
