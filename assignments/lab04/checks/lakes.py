"""Two slippery lakes. `expected` is a lake's optimal values and policy, or their name."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.checks.model import Case, Wrong, case
from rlgrade.checks.reading import as_array, as_fields

GRADED_GAMMA = 0.9
LAKES = {
    "small_lake": ["SFH", "FFF", "HFG"],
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


def open_cells(rows: Sequence[str]) -> list[int]:
    return [state for state, letter in enumerate("".join(rows)) if letter in "SF"]


def optimum(case: Case, part: str) -> np.ndarray:
    known = case.expected
    return np.array((course.optima("lab04")[known] if isinstance(known, str) else known)[part])


def on_lake(name: str, **inputs: Any) -> Case:
    return case(rows=LAKES[name], gamma=GRADED_GAMMA, expected=name, **inputs)


def tell(doing: str) -> Any:
    def story(rows: list[str], **inputs: Any) -> str:
        return f"{doing.format(**inputs)}, on the slippery lake {rows} with gamma={inputs['gamma']}"

    return story


def from_above(result: Any, case: Case) -> np.ndarray:
    """How far each value is above the optimal one, which backups from a bound never pass."""
    best = optimum(case, "values")
    V = as_array(as_fields(result, "V")[0], best.shape, "V")
    for s in np.flatnonzero(best - V > 1e-5):
        raise Wrong(f"V[{s}] = {V[s]:.4f} is below the optimal {best[s]:.4f}, so it is no bound")
    return V - best
