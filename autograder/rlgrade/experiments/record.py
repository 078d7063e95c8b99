"""A finished part as plain data, which results.json, the page and the terminal all show."""

import math
from typing import Any

from rlgrade.experiments import estimates
from rlgrade.experiments.model import Measure
from rlgrade.experiments.running import Finished
from rlgrade.results import Outcome

Record = dict[str, Any]


def record(finished: Finished) -> Record:
    part = finished.part
    rows = {
        variant: {m.key: _cell(m, found[m.key]) for m in part.measures if m.key in found}
        for variant, found in finished.results.items()
    }
    exact = {
        label: {
            m.key: {"value": known[m.key], "text": estimates.written(m, known[m.key])}
            for m in part.measures
            if m.key in known
        }
        for label, known in part.exact.items()
    }
    outcomes = {problem["outcome"] for problem in finished.problems.values()}
    if outcomes - {Outcome.NOT_STARTED}:
        status = "failed"
    elif not outcomes:
        status = "done"
    else:
        status = "partly_done" if rows else "not_started"
    return {
        "title": part.title,
        "about": part.about,
        "lesson": part.lesson,
        "status": status,
        "runs": finished.runs,
        "columns": {measure.key: heading(measure) for measure in part.measures},
        "rows": rows,
        "exact": exact,
        "problems": finished.problems,
        "figures": {},
    }


def heading(measure: Measure) -> str:
    return f"{measure.title} (median)" if measure.statistic == "median" else measure.title


def _cell(measure: Measure, samples: Any) -> dict[str, Any]:
    value, low, high = estimates.estimate(measure, samples)
    return {
        "value": finite(value),
        "interval": [finite(low), finite(high)],
        "text": estimates.with_interval(measure, value, low, high),
        "runs": [finite(float(sample)) for sample in samples],
    }


def finite(number: float) -> float | None:
    return number if math.isfinite(number) else None  # JSON has no NaN


def table(part: Record, seconds: dict[str, float]) -> list[list[str]]:
    """The headings, then the rows. Times are not in the record, since they vary."""
    if part.get("quick"):  # its numbers would make correct code look broken
        return [["", "quick run"], *([label, "runs"] for label in part["rows"])]
    lines = [["", *part["columns"].values()]]
    if seconds:
        lines[0].append("CPU seconds a run")
    for label, cells in (part["rows"] | part["exact"]).items():
        lines.append([label, *(cells.get(key, {}).get("text", "") for key in part["columns"])])
        if seconds:
            lines[-1].append(f"{seconds[label]:.2f}" if label in seconds else "")
    return lines


def cells(part: Record, label: str) -> list[dict[str, Any]]:
    """A row's cell for each column. Those of a quick run, or an older version, have no range."""
    return [part["rows"].get(label, {}).get(key, {}) for key in part["columns"]]


def range_warnings(part: Record) -> list[str]:
    return [
        f"Far outside the expected range: {label}, {title}: {cell['text']}, "
        f"where {cell['expected']} is expected."
        for label in part["rows"]
        for title, cell in zip(part["columns"].values(), cells(part, label), strict=True)
        if cell.get("far_outside")
    ]


def footnote(part: Record) -> str:
    if part.get("quick"):
        return "Leave out --quick to get the numbers."
    note = f"{part['runs']} runs, with 95% confidence intervals."
    if part["runs"] == 1:
        note = "One run. Use --runs for confidence intervals."
    if any("expected" in cell for row in part["rows"].values() for cell in row.values()):
        note += " In square brackets is the range that is expected of a correct program."
    return note


def problem_messages(part: Record) -> list[str]:
    """What went wrong. Variants that failed in the same way share one sentence."""
    variants_by_problem: dict[tuple[str, str], list[str]] = {}
    for variant, problem in part["problems"].items():
        verb = "Not started" if problem["outcome"] == Outcome.NOT_STARTED else "Failed"
        variants_by_problem.setdefault((verb, problem["detail"]), []).append(variant)
    return [
        f"{verb} ({'; '.join(names)}): {detail}"
        for (verb, detail), names in variants_by_problem.items()
    ]
