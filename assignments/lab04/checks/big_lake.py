"""A larger slippery lake, whose model is given."""

from typing import Any

import numpy as np

from rlgrade import worlds
from rlgrade.checks.judges import require_close
from rlgrade.checks.model import Case, Question, Wrong
from rlgrade.checks.reading import as_fields, as_indices

from .lakes import from_above, on_lake, open_cells, optimum, tell
from .learning import learning_check

RTDP_EXCESS = 0.05


def sweep_lake(lab: Any, rows: list[str], gamma: float, sweeps: int) -> Any:
    V, P = np.array(lab.optimistic_bound(list(rows), gamma), dtype=float), worlds.lake(rows).to_P()
    for _ in range(sweeps):
        lab.sweep(P, V, open_cells(rows), gamma)
    return V


def try_lake(lab: Any, rows: list[str], gamma: float, updates: int, seed: int) -> Any:
    """Trials from the start, until they have made so many updates."""
    V, P = np.array(lab.optimistic_bound(list(rows), gamma), dtype=float), worlds.lake(rows).to_P()
    start, rng = "".join(rows).index("S"), np.random.default_rng(seed)
    updated: list[Any] = []
    for _ in range(updates // 2):  # in case the trials list nothing
        updated.extend(lab.rtdp_trial(P, V, start, gamma, rng, 100))
        if len(updated) >= updates:
            break
    return {"V": V, "updated": set(updated)}


def judge_swept(result: Any, case: Case) -> None:
    require_close(result, optimum(case, "values"), "V", 1e-3)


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


big_lake = Question(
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
