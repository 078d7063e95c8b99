"""Correct programs get full marks, and the skeleton gets none."""

from collections.abc import Collection

from rlgrade.authoring.skeleton import correct_programs, reference, skeleton
from rlgrade.results import Outcome
from rlgrade.staff.audit.common import Findings, Settings, grade_text


def audit(lab: str, settings: Settings) -> Findings:
    programs = correct_programs(lab)
    found = settings.map(
        lambda name: faults_of(lab, name, programs[name], settings.questions or None), programs
    )
    faults = [fault for faults in found for fault in faults] + faults_of_skeleton(lab)
    return Findings(f"{len(programs)} correct programs and the skeleton graded", faults)


def faults_of(
    lab: str, name: str, source: str, questions: Collection[str] | None = None
) -> list[str]:
    report = grade_text(lab, source, questions)
    return [f"{name}: {note}" for note in report.notes] + [
        f"{name} fails {question.id}/{check.id}: {check.verdict.detail}"
        for question in report.questions
        # An alternate may leave out the optional questions.
        if name == "reference" or not question.optional or question.outcome != Outcome.NOT_STARTED
        for check in question.checks
        if not check.verdict.passed
    ]


def faults_of_skeleton(lab: str) -> list[str]:
    report = grade_text(lab, skeleton(reference(lab)))
    return [f"the skeleton: {note}" for note in report.notes] + [
        f"the skeleton is {check.verdict.outcome.value} on {question.id}/{check.id}"
        for question in report.questions
        for check in question.checks
        if check.verdict.outcome is not Outcome.NOT_STARTED
    ]
