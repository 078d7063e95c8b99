"""A handout's expected results, from a survey of many runs of the reference.

The survey is kept in `solutions/<lab>/survey.json`, as measures by part and variant.
"""

import json
import re
import textwrap
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from rlgrade import course
from rlgrade.authoring.generate import json_lines
from rlgrade.errors import UserError
from rlgrade.experiments import estimates, record
from rlgrade.experiments.model import Measure, Part, parts_of
from rlgrade.experiments.running import run_parts
from rlgrade.files import write_whole
from rlgrade.submission import Submission

BEGIN, END = "<!-- expected results -->", "<!-- end of expected results -->"
SECTION = re.compile(f"{BEGIN}.*?{END}", re.DOTALL)
DRAWS = 20_000
PREFACE = """\
Each cell gives the reference solution's typical figure and, in brackets, the range that a correct
program may see with the default number of runs. The range is worked out from a survey of runs, to
hold 99% of tables. A survey misses the rarest runs, so a figure or two just outside is no cause for
alarm, but one that is far outside is worth a look. Rows in italics are exact."""


def _path(lab: str) -> Path:
    return course.secret_folder(lab) / "survey.json"


def survey(lab: str) -> dict[str, Any]:
    return json.loads(_path(lab).read_bytes()) if _path(lab).exists() else {}


def measure(lab: str, part: Part, jobs: int | None, progress: Callable[[int, int], None]) -> None:
    """Survey one part anew."""
    reference = Submission.from_file(course.secret_folder(lab) / f"{lab}.py")
    runs = max(part.survey, part.runs, 2)
    (finished,) = run_parts(lab, reference, [part], runs=runs, jobs=jobs, progress=progress)
    entry = record.record(finished)
    if finished.problems:
        raise UserError(f"The reference fails part {part.id}. {record.complaints(entry)[0]}")
    found = {
        variant: {key: [n and float(f"{n:.6g}") for n in cell["runs"]] for key, cell in row.items()}
        for variant, row in entry["rows"].items()
    }
    write_whole(_path(lab), json_lines(survey(lab) | {part.id: found}) + "\n")


def likely_range(
    measure: Measure, samples: Any, runs: int, optimum: float = 0.0
) -> tuple[float, float, float]:
    """The typical figure, and the ends of the middle 99% of figures from `runs` new runs."""
    values, rng = np.array(samples, float), np.random.default_rng(0)
    statistic: Any = np.nanmedian if measure.statistic == "median" else np.nanmean
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a draw may hold nothing but runs that are not counted
        typical = float(statistic(values))
        ends = np.nanquantile(statistic(rng.choice(values, (DRAWS, runs)), axis=1), [0.005, 0.995])
    # The survey is itself a sample. Allow for its own error, as a prediction interval does.
    n = len(values)
    t_over_z = np.quantile(np.abs(rng.standard_t(n - 1, DRAWS)), 0.99) / 2.576
    wider = t_over_z * np.sqrt((n + runs) / (n - 1))
    low, high = typical + (ends - typical) * wider
    if np.nanmin(values, initial=np.inf) > 0:  # such as steps, which never come down to 0
        low = max(low, typical * (ends[0] / typical) ** wider)
    if "%" in measure.title and np.nanmax(values, initial=0) <= 100:
        high = min(high, 100)
    low, high = np.clip([low, high], _floor(values, optimum), -_floor(-values, -optimum))
    return typical, float(low), float(high)


def _floor(values: np.ndarray, optimum: float) -> float:
    """A limit that no run passed: zero, the optimum, or a lowest figure that recurs."""
    lowest = np.nanmin(values, initial=np.inf)
    if (values == lowest).sum() > 1:
        return lowest
    return max((limit for limit in (0, optimum) if limit <= lowest), default=-np.inf)


def section(lab: str) -> str:
    found = survey(lab)
    blocks = [BEGIN, textwrap.fill(PREFACE, 100)]
    for part in parts_of(lab, ["all"]):
        if part.id in found:
            blocks += _blocks(part, found[part.id])
    return "\n\n".join([*blocks, END])


def _blocks(part: Part, found: dict[str, Any]) -> list[str]:
    if found.keys() != part.variants.keys():
        raise UserError(f"Part {part.id} has changed since its survey. Name it with --part.")
    rows = [["", *map(record.heading, part.measures)], ["---", *["---:"] * len(part.measures)]]
    for variant, runs in found.items():
        rows.append([variant])
        for m in part.measures:
            optimum = part.exact.get("optimum", {}).get(m.key, 0.0)
            figures = likely_range(m, runs[m.key], part.runs, optimum) if m.key in runs else ()
            rows[-1].append(estimates.with_range(m, *figures) if figures else "")
    for label, known in part.exact.items():
        cells = [m.key in known and estimates.written(m, known[m.key]) for m in part.measures]
        rows.append([f"*{cell}*" if cell else "" for cell in (label, *cells)])
    surveyed = max(len(values) for runs in found.values() for values in runs.values())
    counts = f"Runs: {part.runs} by default, {surveyed} in the survey."
    return [
        f"### `--part {part.id}`: {part.title}" + " (optional)" * part.optional,
        textwrap.fill(f"{part.about} {counts}", 100),
        "\n".join(f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in rows),
        *filter(None, [textwrap.fill(part.lesson, 100)]),
    ]


def write_section(lab: str) -> None:
    handout = course.public_folder(lab) / "README.md"
    text = handout.read_text(encoding="utf-8")
    if len(SECTION.findall(text)) != 1:
        raise UserError(f"{handout} needs the line {BEGIN} and then the line {END}, once.")
    write_whole(handout, SECTION.sub(lambda _: section(lab), text))
