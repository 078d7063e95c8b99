"""The range in which a correct program's figure lies, from a survey of the reference's runs."""

import json
import warnings
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.experiments import estimates
from rlgrade.experiments.model import Measure, Part

SURVEY = "survey.json"  # each run's measures, by part and variant
DRAWS = 20_000
MOST_DRAWN = 200  # runs in one drawn table. For more, the range is narrowed by the square root law


def survey(lab: str) -> dict[str, Any]:
    """It is kept with the solution, and a handout has a copy."""
    paths = [folder / SURVEY for folder in (course.secret_folder(lab), course.public_folder(lab))]
    return next((json.loads(path.read_bytes()) for path in paths if path.exists()), {})


def add_to(rows: dict[str, Any], lab: str, part: Part, runs: int) -> None:
    """Give each cell of a record its expected range, and say whether it is far outside."""
    surveyed = survey(lab).get(part.id, {})
    for variant, row in rows.items():
        for measure in part.measures:
            samples = surveyed.get(variant, {}).get(measure.key, [])
            if measure.key not in row or len(estimates.counted(samples)) < 2:
                continue
            optimum = part.exact.get("optimum", {}).get(measure.key, 0.0)
            _, low, high = likely_range(measure, samples, runs, optimum)
            ends = dict.fromkeys(estimates.written(measure, end) for end in (low, high))
            cell = row[measure.key]
            cell["expected"] = " to ".join(ends)
            cell["far_outside"] = is_far_outside(measure, cell, low, high)


def is_far_outside(measure: Measure, cell: dict[str, Any], low: float, high: float) -> bool:
    """Is it outside by over half the range's width, and by more than two rare runs explain?"""
    if None in cell["interval"]:  # one run says too little
        return False
    step = 2 / len(cell["runs"]) if measure.statistic == "share" else 10.0**-measure.digits
    slack = max((high - low) / 2, step)
    first, last = cell["interval"]
    return not low - slack <= cell["value"] <= high + slack and (last < low or first > high)


def likely_range(
    measure: Measure, samples: Any, runs: int, optimum: float = 0.0
) -> tuple[float, float, float]:
    """The typical figure, and the ends of the middle 99% of figures from `runs` new runs."""
    values, rng = np.array(samples, float), np.random.default_rng(0)
    statistic: Any = np.nanmedian if measure.statistic == "median" else np.nanmean
    drawn = min(runs, MOST_DRAWN)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a draw may hold nothing but runs that are not counted
        typical = float(statistic(values))
        ends = np.nanquantile(statistic(rng.choice(values, (DRAWS, drawn)), axis=1), [0.005, 0.995])
    # The survey is itself a sample. Allow for its own error, as a prediction interval does.
    n = len(values)
    t_over_z = np.quantile(np.abs(rng.standard_t(n - 1, DRAWS)), 0.99) / 2.576
    wider = t_over_z * np.sqrt((n + runs) / (n - 1) * drawn / runs)
    low, high = typical + (ends - typical) * wider
    if np.nanmin(values, initial=np.inf) > 0:  # such as steps, which never come down to 0
        low = max(low, typical * (ends[0] / typical) ** wider)
    if "%" in measure.title and np.nanmax(values, initial=0) <= 100:
        high = min(high, 100)
    low, high = np.clip(
        [low, high], _lower_limit(values, optimum), -_lower_limit(-values, -optimum)
    )
    return typical, float(low), float(min(high, measure.most))


def _lower_limit(values: np.ndarray, optimum: float) -> float:
    """A limit that no run passed: zero, the optimum, or a lowest figure that recurs."""
    lowest = np.nanmin(values, initial=np.inf)
    if (values == lowest).sum() > 1:
        return lowest
    return max((limit for limit in (0, optimum) if limit <= lowest), default=-np.inf)
