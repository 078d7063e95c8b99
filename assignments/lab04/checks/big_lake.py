"""A larger slippery lake, whose model is given."""

from functools import partial
from typing import Any

import numpy as np

from rlgrade import worlds
from rlgrade.checks.judges import require_close
from rlgrade.checks.model import LEARNING, Case, Question, Wrong
from rlgrade.checks.reading import as_fields, as_indices

from .learning import GAMMA, ON_LAKE, WIDE_LAKE, excess, open_cells, optimum

big_lake = Question("big_lake", "From the bound to the optimum on a larger lake", 6)
check = partial(big_lake.check, rows=WIDE_LAKE, **LEARNING)
SWEPT = "40 sweeps of the open cells, from your bound" + ON_LAKE
TRIED = "trials from your bound, until they have made 3,000 updates" + ON_LAKE


def judge_sweeps(result: Any, case: Case) -> None:
    require_close(result, optimum(case), "V", 1e-3)


@check(judge=judge_sweeps, story=SWEPT, needs=["bound", "sweep"], tries=1)
def sweeps(lab: Any, rows: list[str]) -> Any:
    """Sweeps from the bound reach the optimal values"""
    V, P = np.array(lab.optimistic_bound(list(rows), GAMMA), dtype=float), worlds.lake(rows).to_P()
    for _ in range(40):
        lab.sweep(P, V, open_cells(rows), GAMMA)
    return V


def judge_trials(result: Any, case: Case) -> None:
    start = "".join(case.inputs["rows"]).index("S")
    above, best = excess(result, case)[start], optimum(case)[start]
    if above > 0.05 * best:
        raise Wrong(f"expected the start's value within 5% of {best:.4f}, got {best + above:.4f}")


def picture(result: Any, case: Case) -> str:
    cells = np.array([list(row.replace("F", ".")) for row in case.inputs["rows"]])
    for state in as_indices(as_fields(result, "updated")[0], (None,), cells.size, "a state"):
        cells.flat[state] = cells.flat[state].replace(".", "*")
    return "\n".join([*map(" ".join, cells), "Your trials from S updated the cells marked *."])


@check(judge=judge_trials, story=TRIED, needs=["bound", "rtdp"], picture=picture)
def trials(lab: Any, seed: int, rows: list[str]) -> Any:
    """Trials from the bound bring the start's value down to the optimum"""
    V, P = np.array(lab.optimistic_bound(list(rows), GAMMA), dtype=float), worlds.lake(rows).to_P()
    start, rng, updated = "".join(rows).index("S"), np.random.default_rng(seed), list[Any]()
    for _ in range(1500):  # in case the trials list nothing
        updated.extend(lab.rtdp_trial(P, V, start, GAMMA, rng, 100))
        if len(updated) >= 3000:
            break
    return {"V": V, "updated": set(updated)}
