"""Two slippery lakes: a small one to learn a model of, and a larger one whose model is given.

`expected` is a lake's optimal values and policy, or their name in optima.json.
docs/labs/lab04.md has the measurements behind each margin.
"""

from functools import partial
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.judges import near
from rlgrade.checks.model import Case, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_indices
from rlgrade.worlds import draw_grid, lake, state_values

from ..drivers.learning import open_cells, skate, sweep_lake, try_lake
from .learning import learning_check

GRADED_GAMMA = 0.9
LAKES = {
    "small_lake": [
        "SFH",
        "FFF",
        "HFG",
    ],
    "wide_lake": [
        "SFFFFFFFFF",
        "FFFFFFHFFF",
        "FHFFFFFFFF",
        "FFFGFFFFHF",
        "FFFFFHFFFF",
        "FFHFFFFFFF",
        "FFFFFFFHFF",
        "FFFFHFFFFF",
        "HFFFFFFFFH",
        "FFFFFFHFFF",
    ],
}
POLICY_SHARE = 0.8  # of the optimal value, averaged over the open cells
VALUE_ERROR = 0.1  # also averaged over them
RTDP_EXCESS = 0.05


def optimum(case: Case, part: str) -> np.ndarray:
    known = case.expected
    return np.array((course.optima("lab04")[known] if isinstance(known, str) else known)[part])


def on_lake(name: str, **inputs: Any) -> Case:
    return case(rows=LAKES[name], gamma=GRADED_GAMMA, expected=name, **inputs)


def tell(doing: str) -> Any:
    def story(rows: list[str], **inputs: Any) -> str:
        return f"{doing.format(**inputs)}, on the slippery lake {rows} with gamma={inputs['gamma']}"

    return story


def learned(result: Any, case: Case) -> np.ndarray:
    return as_array(as_fields(result, "Q")[0], (len(optimum(case, "values")), 4), "Q")


def judge_learned(result: Any, case: Case) -> None:
    Q, rows = learned(result, case), case.inputs["rows"]
    values = state_values(lake(rows), Q.argmax(axis=1), case.inputs["gamma"])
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
        score = as_array(as_fields(result, "score")[0], values.shape, "`policy_value`'s result")
        for s in np.flatnonzero(~near(score, values, 1e-3)):
            raise Wrong(
                f"state {s} is worth {values[s]:.4f}, but `policy_value` gave {score[s]:.4f}"
            )


def draw_policy(result: Any, case: Case) -> str:
    policy = learned(result, case).argmax(axis=1)
    drawing = draw_grid(lake(case.inputs["rows"]), policy, optimum(case, "policy"))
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

LAKE = Question(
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


def judge_swept(result: Any, case: Case) -> None:
    best = optimum(case, "values")
    V = as_array(result, best.shape, "V")
    for s in np.flatnonzero(~near(V, best, 1e-3)):
        raise Wrong(
            f"expected V[{s}] to be within 0.001 of the optimal {best[s]:.4f}, got {V[s]:.4f}"
        )


def from_above(result: Any, case: Case) -> np.ndarray:
    """How far each value is above the optimal one, which backups from a bound never pass."""
    best = optimum(case, "values")
    V = as_array(as_fields(result, "V")[0], best.shape, "V")
    for s in np.flatnonzero(best - V > 1e-5):
        raise Wrong(f"V[{s}] = {V[s]:.4f} is below the optimal {best[s]:.4f}, so it is no bound")
    return V - best


def judge_tried(result: Any, case: Case) -> None:
    start = "".join(case.inputs["rows"]).index("S")
    excess, best = from_above(result, case)[start], optimum(case, "values")[start]
    if excess > RTDP_EXCESS * best:
        wanted = f"within {RTDP_EXCESS:.0%} of the optimal {best:.4f}"
        raise Wrong(f"expected the start's value {wanted}, got {best + excess:.4f}")


def draw_updates(result: Any, case: Case) -> str:
    rows = case.inputs["rows"]
    letters, width = list("".join(rows).replace("F", ".")), len(rows[0])
    for s in as_indices(as_fields(result, "updated")[0], (None,), len(letters), "a state"):
        letters[s] = letters[s].replace(".", "*")
    lines = [" ".join(letters[at : at + width]) for at in range(0, len(letters), width)]
    return "\n".join([*lines, "Your trials from S updated the cells marked *."])


BIG_LAKE = Question(
    "big_lake",
    "From the bound to the optimum on a larger lake",
    6,
    [
        learning_check(
            "sweeps",
            "Sweeps from the bound reach the optimal values",
            sweep_lake,
            judge_swept,
            tell("{sweeps} sweeps of the open cells, from your bound"),
            [on_lake("wide_lake", sweeps=40)],
            needs=["bound", "sweep"],
            tries=1,
        ),
        learning_check(
            "trials",
            "Trials from the bound bring the start's value down to the optimum",
            try_lake,
            judge_tried,
            tell("trials from your bound, until they have made {updates:,} updates"),
            [on_lake("wide_lake", updates=3000)],
            needs=["bound", "rtdp"],
            picture=draw_updates,
        ),
    ],
)
