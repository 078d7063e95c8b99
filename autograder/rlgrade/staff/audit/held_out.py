"""Programs by an author who had seen only the handout, labelled before they were graded.

`solutions/LAB/held_out.json` has the author's own solution as `base`, and lists of edits to it:
`correct` programs that are unusual, `slips` that are meant to hide, and ordinary `bugs`.
"""

import json
from difflib import SequenceMatcher
from typing import Any

from rlgrade import course
from rlgrade.authoring.mistakes import Mistake
from rlgrade.causes import causes, public_only
from rlgrade.results import Outcome, Report
from rlgrade.staff.audit.common import Findings, Settings, grade_text, lost, named


def audit(lab: str, settings: Settings) -> Findings:
    path = course.secret_folder(lab) / "held_out.json"
    if not path.exists():
        return Findings("no programs")
    data = json.loads(path.read_bytes())

    def graded(kind: str) -> list[tuple[dict[str, Any], str, Report]]:
        def grade(program: dict[str, Any]) -> tuple[dict[str, Any], str, Report]:
            source = Mistake(program["id"], "", "", program["edits"]).apply(data["base"])
            # A correct program must pass the questions that are built on its own, too.
            questions = None if kind == "correct" else [program["question"]]
            return program, source, grade_text(lab, source, questions)

        asked = [p for p in data[kind] if p["question"] in (settings.questions or [p["question"]])]
        return settings.map(grade, asked)

    correct, slips, bugs = map(graded, ("correct", "slips", "bugs"))
    marked_down = [(p, report) for p, _, report in correct if _failures(report)]
    faults = [f"{p['id']} is correct, but fails {_failures(r)[0]}" for p, r in marked_down]
    details = []
    for program, _, report in slips + bugs:
        # `passes` says why a slip gets through, and `causes` lists those that are labelled true.
        if not lost(report) and "passes" not in program:
            faults.append(f"{program['id']} keeps its points: {program['why']}")
        for cause in named(report) - set(program.get("causes", ())):
            faults.append(f"{program['id']} ({program['why']}) has the unlabelled cause {cause}")
        details.append(f"{program['id']}: loses {bool(lost(report))}, named {named(report) or '-'}")
    caught = [report for _, _, report in slips if lost(report)]
    hidden_only = sum(not lost(public_only(report)) for report in caught)
    shown = sum(_shows_the_fault(data["base"], source, report) for _, source, report in bugs)
    return Findings(
        f"{len(correct) - len(marked_down)} of {len(correct)} correct programs get full marks. "
        f"{len(caught)} of {len(slips)} slips are caught, {hidden_only} by hidden cases alone. "
        f"Of {len(bugs)} bugs, {sum(bool(lost(r)) for _, _, r in bugs)} are caught, {shown} have "
        f"their line shown, and {sum(bool(named(r)) for _, _, r in bugs)} are named",
        faults,
        details,
    )


def _failures(report: Report) -> list[str]:
    return [
        f"{question.id}/{check.id}: {check.verdict.detail}"
        for question in report.questions
        if not (question.optional and question.outcome is Outcome.NOT_STARTED)
        for check in question.checks
        if not check.verdict.passed
    ]


def _shows_the_fault(base: str, source: str, report: Report) -> bool:
    """Is a changed line among those shown? Where lines are only left out, a neighbour counts."""
    faulty: set[int] = set()
    for kind, _, _, start, end in SequenceMatcher(
        None, base.split("\n"), source.split("\n")
    ).get_opcodes():
        if kind != "equal":
            faulty.update(range(start + 1, end + 1) or (start, start + 1))
    return any(line.number in faulty for cause in causes(report) for line in cause.lines)
