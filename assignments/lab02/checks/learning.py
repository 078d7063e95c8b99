"""The agents, in the student's loop, against an oracle that always pulls the best arm.

docs/labs/lab02.md has the measurements behind each limit.
"""

from typing import Any

import numpy as np

from rlgrade.checks import Question, Wrong, draw
from rlgrade.checks.model import LEARNING, Case
from rlgrade.checks.reading import as_array

from ..arms import coins

learning = Question("learning", "Find the best arm", 12)
CHANCES, STEPS = [0.3, 0.9, 0.1, 0.2], 600


def chances_for(shift: int) -> list[float]:
    """Hidden cases move the best arm to another place."""
    return np.roll(CHANCES, shift).tolist()


def learn(lab: Any, seed: int, agent: str, settings: Any, swap: bool, shift: int) -> Any:
    """How often each arm was pulled, in each half of the run."""
    pay = coins(chances_for(shift), seed, STEPS // 2 if swap else None)
    pulled: list[int] = []

    def pull(action: int) -> float:
        pulled.append(action)
        if len(pulled) > 2 * STEPS:
            raise Wrong(f"`play` goes on pulling after its {STEPS} steps")
        return pay(action)

    lab.play(pull, getattr(lab, agent)(len(CHANCES), seed=seed, **settings), STEPS)
    halves = pulled[: STEPS // 2], pulled[STEPS // 2 :]
    return [[half.count(arm) for arm in range(len(CHANCES))] for half in halves]


def regret_of(result: Any, swap: bool, shift: int, **_: Any) -> float:
    early, late = as_array(result, (2, len(CHANCES)), "the counts of pulls")
    if early.sum() + late.sum() != STEPS:
        raise Wrong(f"expected {STEPS} pulls of arms 0 to 3, got {early.sum() + late.sum():g}")
    earned = (early + (late[::-1] if swap else late)) @ chances_for(shift)
    return float(STEPS * max(CHANCES) - earned)


def story(agent: str, settings: Any, swap: bool, shift: int) -> str:
    given = "".join(f", {name}={value}" for name, value in settings.items())
    arms = f"on arms that pay 1 with the chances {chances_for(shift)}"
    return f"play(pull, {agent}(4{given}), {STEPS})\n{arms}{', reversed half-way' if swap else ''}"


def add(id: str, title: str, agent: str, limit: int, swap: bool = False, **settings: Any) -> None:
    def judge(result: Any, case: Case) -> None:
        if (regret := regret_of(result, **case.inputs)) > limit:
            raise Wrong(
                f"expected a regret of at most {limit}, got {regret:.0f}. Random arms give 315."
                f"\nThe arms' pulls were {result[0]} in the first half, and then {result[1]}."
            )

    learning.check(
        id,
        title,
        judge=judge,
        story=story,
        needs=[*NEEDS[agent], "play"],
        **LEARNING,
        count=0,
        hidden=1,
        agent=agent,
        settings=settings,
        swap=swap,
        shift=draw.seeds(usual=0),
    )(learn)


NEEDS = {
    "EpsilonGreedy": ["estimates", "epsilon_greedy"],
    "UCB": ["estimates", "ucb"],
    "GradientBandit": ["softmax", "gradient"],
    "Thompson": ["thompson"],
}
add("epsilon", "Epsilon-greedy finds the best arm", "EpsilonGreedy", 130, epsilon=0.1)
add("optimism", "So does optimism alone", "EpsilonGreedy", 100, epsilon=0.0, initial=5, alpha=0.1)
add("ucb", "UCB finds the best arm", "UCB", 70, c=1.0)
add("gradient", "The gradient bandit finds the best arm", "GradientBandit", 100, alpha=0.2)
add("thompson", "Thompson sampling finds the best arm", "Thompson", 50)
add("swap", "A constant step follows a change", "EpsilonGreedy", 170, True, epsilon=0.2, alpha=0.2)
