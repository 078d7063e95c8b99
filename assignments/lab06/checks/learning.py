"""Each agent learns to cross a small pond, whose rules are the puddle world's without the wind.

    . . . .
    S 3 3 G       The way round the top is worth 5.8 at the start, and wading about half of that.
    . 3 3 .

The greedy policy is judged by its exact value, so only the learning is left to chance.
"""

from typing import Any

import numpy as np

from rlgrade.checks.model import LEARNING_SECONDS, Case, Check, Question, Wrong, case
from rlgrade.checks.reading import as_array
from rlgrade.worlds import MDP, draw_grid, start_value

from ..drivers.agents import learn
from ..model import GAMMA, facts, world
from .given import ACT, TRAIN

ENOUGH = 0.8  # of the optimal value
SETTINGS: Any = {"episodes": 300, "alpha": 0.05, "gamma": GAMMA, "epsilon": 0.3}
AGENTS: dict[str, dict[str, Any]] = {
    "q_learning": {"agent": "QLearning"},
    "sarsa": {"agent": "Sarsa"},
    "accumulating": {"agent": "SarsaLambda", "lam": 0.5, "replacing": False},
    "replacing": {"agent": "SarsaLambda", "lam": 0.5, "replacing": True},
}


def crossing(id: str, pond: MDP) -> Case:
    drawn = "drawn" if pond.grid else "relabelled"
    return case(P=pond.outcomes, start=pond.start, **AGENTS[id], **SETTINGS, expected=drawn)


def greedy(result: Any) -> np.ndarray:
    return as_array(result, world("pond").prob.shape[:2], "Q").argmax(axis=1)


def judge(result: Any, case: Case) -> None:
    pond = MDP.from_P(case.inputs["P"], case.inputs["start"])
    got, best = start_value(pond, greedy(result), GAMMA), facts("pond")["value"]
    if got < ENOUGH * best:
        raise Wrong(
            f"expected the learned greedy policy to be worth at least {ENOUGH * best:.3g} "
            f"(the best is worth {best:.3g}), but it is worth {got:.3g}"
        )


def picture(result: Any, case: Case) -> str:
    if case.expected != "drawn":
        return ""
    return draw_grid(world("pond"), greedy(result), facts("pond")["policy"])


def tell(agent: str, P: Any, start: Any, episodes: int, **settings: Any) -> str:
    given = ", ".join(f"{key}={value}" for key, value in settings.items())
    return f"train(env, {agent}({given}), {episodes})\non a 3 by 4 pond, with Q filled with 5"


def learns(id: str, name: str, need: str) -> Check:
    return Check(
        id,
        f"{name} learns to walk round the pond",
        learn,
        judge,
        tell,
        [crossing(id, world("pond"))],
        needs=[need],
        tries=3,
        seconds=LEARNING_SECONDS,
        picture=picture,
    )


POND = Question(
    "pond",
    "Learn to walk round a pond",
    8,
    [
        learns("q_learning", "Q-learning", "q_learning"),
        learns("sarsa", "SARSA", "sarsa"),
        learns("accumulating", "Sarsa(λ) with accumulating traces", "sarsa_lambda"),
        learns("replacing", "Sarsa(λ) with replacing traces", "sarsa_lambda"),
        ACT,
        TRAIN,
    ],
)
