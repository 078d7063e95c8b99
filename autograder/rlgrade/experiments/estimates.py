"""A measure's value over runs, with a 95% confidence interval, and how it is written."""

import math
from typing import Any

import numpy as np

from rlgrade.experiments.model import Measure

Z = 1.96


def student_t(degrees: int) -> float:
    """The 97.5% point of Student's t: from a table, then from a series that is within 0.1%."""
    if degrees < 5:
        return (math.nan, 12.706, 4.303, 3.182, 2.776)[degrees]
    return Z + 2.372 / degrees + 2.823 / degrees**2 + 2.9 / degrees**3


def standard_error(samples: np.ndarray) -> np.ndarray:
    """Of the mean over the first axis. One run gives 0."""
    return samples.std(axis=0) / math.sqrt(max(len(samples) - 1, 1))


def margin(samples: np.ndarray) -> np.ndarray:
    """Half the width of the interval around that mean. One run gives NaN."""
    return student_t(len(samples) - 1) * standard_error(samples)


def counted(samples: Any) -> np.ndarray:
    values = np.asarray(samples, float)
    return values[~np.isnan(values)]


def centre(measure: Measure, values: np.ndarray) -> Any:
    """The measure's statistic, over the last axis."""
    return np.median(values, -1) if measure.statistic == "median" else np.mean(values, -1)


@np.errstate(invalid="ignore", over="ignore")
def estimate(measure: Measure, samples: Any) -> tuple[float, float, float]:
    """The value and the ends of its interval. What cannot be known is NaN."""
    values = np.sort(counted(samples))
    runs = len(values)
    value = float(centre(measure, values)) if runs else math.nan
    if runs < 2:
        return value, math.nan, math.nan
    if measure.statistic == "share":  # Wilson's interval, which is still wide if all runs agree
        middle = value * runs + Z**2 / 2
        half = Z * math.sqrt(value * (1 - value) * runs + Z**2 / 4)
        return value, max(0, (middle - half) / (runs + Z**2)), (middle + half) / (runs + Z**2)
    if measure.statistic == "median":  # by rank. Under six runs even the whole range is too narrow
        rank = max(0, math.floor((runs - Z * math.sqrt(runs)) / 2 - 0.5))
        return value, float(values[rank]), float(values[-1 - rank])
    half = float(margin(values))
    return value, value - half, value + half


def written(measure: Measure, value: float) -> str:
    if math.isnan(value):
        return "none"
    if measure.statistic == "share":
        return f"{value:.0%}"
    if abs(value) >= 1e12:
        return f"{value:.1e}".replace("-", "−")
    return f"{round(value, measure.digits) + 0.0:,.{measure.digits}f}".replace("-", "−")


def with_range(measure: Measure, value: float, low: float, high: float) -> str:
    middle, first, last = (written(measure, number) for number in (value, low, high))
    return middle if math.isnan(low) or first == last else f"{middle} ({first} to {last})"


def with_interval(measure: Measure, value: float, low: float, high: float) -> str:
    if measure.statistic == "mean" and written(measure, low) != written(measure, high):
        return f"{written(measure, value)} ± {written(measure, high - value)}"
    return with_range(measure, value, low, high)
