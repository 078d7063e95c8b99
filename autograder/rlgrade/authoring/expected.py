"""A handout's expected results, from a survey of many runs of the reference.

The survey is kept in `solutions/<lab>/survey.json`, as measures by part and variant.
"""

import re
import textwrap
from collections.abc import Callable
from typing import Any

from rlgrade import course
from rlgrade.authoring.generate import json_lines
from rlgrade.errors import UserError
from rlgrade.experiments import estimates, record
from rlgrade.experiments.model import Part, parts_of
from rlgrade.experiments.ranges import SURVEY, likely_range, survey
from rlgrade.experiments.running import run_parts
from rlgrade.files import write_whole
from rlgrade.submission import Submission

BEGIN, END = "<!-- expected results -->", "<!-- end of expected results -->"
SECTION = re.compile(f"{BEGIN}.*?{END}", re.DOTALL)
PREFACE = """\
Each cell gives the reference solution's typical figure and, in brackets, the range that a correct
program may see with the default number of runs. The range is worked out from a survey of runs, to
hold 99% of tables. A survey misses the rarest runs, so a figure or two just outside is no cause for
alarm, but one that is far outside is worth a look. Rows in italics are exact."""


def measure(lab: str, part: Part, jobs: int | None, progress: Callable[[int, int], None]) -> None:
    """Survey one part anew."""
    reference = Submission.from_file(course.secret_folder(lab) / f"{lab}.py")
    runs = max(part.survey, part.runs, 2)
    (finished,) = run_parts(lab, reference, [part], runs=runs, jobs=jobs, progress=progress)
    entry = record.record(finished)
    if finished.problems:
        raise UserError(f"The reference fails part {part.id}. {record.problem_messages(entry)[0]}")
    found = {
        variant: {key: [n and float(f"{n:.6g}") for n in cell["runs"]] for key, cell in row.items()}
        for variant, row in entry["rows"].items()
    }
    write_whole(
        course.secret_folder(lab) / SURVEY, json_lines(survey(lab) | {part.id: found}) + "\n"
    )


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
        f"### `--part {part.id}`: {part.title}{' (optional)' if part.optional else ''}",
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
