"""A small slippery lake, whose model expected Dyna has to learn."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade import worlds
from rlgrade.checks.judges import require_close
from rlgrade.checks.model import Case, Question, Wrong
from rlgrade.checks.reading import as_array, as_fields
from rlgrade.worlds import draw_grid, state_values

from .lakes import on_lake, open_cells, optimum, tell
from .learning import learning_check, trained

POLICY_SHARE = 0.8  # of the optimal value, averaged over the open cells
VALUE_ERROR = 0.1  # also averaged over them


def skate(
    lab: Any, rows: list[str], scored: bool, gamma: float, seed: int, **settings: Any
) -> dict[str, Any]:
    world = worlds.lake(rows)
    Q = trained(lab.ExpectedDyna, world, limit=None, seed=seed, gamma=gamma, **settings)
    return {"Q": Q, "score": scored and lab.policy_value(world.to_P(), Q.argmax(axis=1), gamma)}


def learned(result: Any, case: Case) -> np.ndarray:
    return as_array(as_fields(result, "Q")[0], (len(optimum(case, "values")), 4), "Q")


def judge_learned(result: Any, case: Case) -> None:
    Q, rows = learned(result, case), case.inputs["rows"]
    values = state_values(worlds.lake(rows), Q.argmax(axis=1), case.inputs["gamma"])
    cells, best = open_cells(rows), optimum(case, "values")
    if (share := values[cells].sum() / best[cells].sum()) < POLICY_SHARE:
        wanted = f"at least {POLICY_SHARE:.0%} of the optimum"
        raise Wrong(f"expected a greedy policy that is worth {wanted}, got {share:.0%}")
    if (error := np.abs(Q.max(axis=1) - best)[cells].mean()) > VALUE_ERROR:
        raise Wrong(
            f"expected the best action values within {VALUE_ERROR} of the optimal ones on average, "
            f"but they are {error:.2f} away"
        )
    if case.inputs["scored"]:
        require_close(as_fields(result, "score")[0], values, "`policy_value`'s V", 1e-3)


def draw_policy(result: Any, case: Case) -> str:
    policy = learned(result, case).argmax(axis=1)
    drawing = draw_grid(worlds.lake(case.inputs["rows"]), policy, optimum(case, "policy"))
    return f"{drawing}\nH is a hole, and G the goal. Some actions tie."


lake_check = partial(
    learning_check,
    driver=skate,
    judge=judge_learned,
    story=tell(
        "ExpectedDyna(planning_steps={planning_steps}, alpha={alpha}, epsilon={epsilon}) "
        "takes {steps:,} real steps"
    ),
)
skating = partial(on_lake, "small_lake", steps=7000, planning_steps=1, alpha=0.005, epsilon=0.6)

lake = Question(
    "lake",
    "Expected updates on a slippery lake",
    6,
    [
        lake_check(
            "learned",
            "Expected Dyna finds a good policy, and values close to the optimal ones",
            cases=[skating(scored=False)],
            weight=2,
            needs=["expected_dyna"],
            picture=draw_policy,
        ),
        lake_check(
            "scored",
            "`policy_value` gives the values of that policy",
            cases=[skating(scored=True)],
            needs=["expected_dyna", "policy_value"],
        ),
    ],
)
