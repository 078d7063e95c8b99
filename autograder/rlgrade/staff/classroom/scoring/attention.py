"""The reasons under "Need a person": why a score may not show what the student knows."""

import re

from rlgrade.results import Outcome, Report

# How a check fails when it needs something that the loader skipped, or that has another name.
UNDEFINED = re.compile(r"defines no `(\w+)`|NameError: name '(\w+)'")
IMPORT_FAILED = re.compile(r"(?:ModuleNotFound|Import)Error: .*")
# Code that may work on the student's own machine, with its files and a person at the keyboard.
NEEDS_MORE = re.compile(r"(?:FileNotFound|Permission)Error: .*|your code called input\(\)")
# Skipping these costs nothing, unless a check then says that a name is not defined.
HARMLESS = re.compile(
    r"notebook command|NotImplementedError|\bimport|ModuleNotFound", re.IGNORECASE
)
SHOWN = 3  # examples in one reason


def reasons(report: Report) -> list[str]:
    """What went wrong with the code. Problems that cost no points are left out."""
    if report.problem or report.grader_failed:
        return []
    found = []
    if slow := [q.id for q in report.required if q.outcome is Outcome.TIMED_OUT]:
        found.append(f"Timed out on {', '.join(slow)}.")
    if problems := _code_problems(report):
        found += problems
    elif all(question.outcome is Outcome.NOT_STARTED for question in report.questions):
        found.append("No question is started. It may be the wrong copy of the file.")
    elif not report.score:
        found.append("No check earns a point. The file may be damaged.")
    return found


def _code_problems(report: Report) -> list[str]:
    # Where a known mistake was named, the loss of points is explained.
    unexplained = [
        check.verdict
        for question in report.required
        for check in question.checks
        if not check.verdict.passed
        and not (question.mistakes and check.verdict.outcome is Outcome.WRONG)
    ]
    if not unexplained:
        return []
    details = "\n".join(verdict.detail for verdict in unexplained)
    found = []
    if report.syntax_errors:
        found.append(f"Syntax error in {_examples(report.syntax_errors)}.")
    if report.refused:
        found.append(
            f"Lost points for a module that is refused or missing: {_examples(report.refused)}."
        )
    elif failed := IMPORT_FAILED.findall(details):
        found.append(f"Lost points for an import that failed: {_examples(failed)}.")
    if needs := NEEDS_MORE.findall(details):
        found.append(
            f"Lost points for something that the grader does not have: {_examples(needs)}."
        )
    if found:
        return found
    skipped = [note for note in report.notes if note.startswith("Skipped ")]
    undefined = UNDEFINED.findall(details)
    if skipped and undefined:
        names = [in_file or in_code for in_file, in_code in undefined]
        return [
            f"Lost points for a name that is not defined: {_examples(names)}. {_examples(skipped)}."
        ]
    if missing := [in_file for in_file, _ in undefined if in_file]:
        return [
            f"The file defines no {_examples(missing)}. It may be renamed, or the file cut short."
        ]
    skipped = [note for note in skipped if not HARMLESS.search(note)]
    if skipped and any(v.outcome in (Outcome.WRONG, Outcome.CRASHED) for v in unexplained):
        return [f"A statement was not run, which may have cost points. {_examples(skipped)}."]
    return []


def _examples(items: list[str]) -> str:
    unique = [item[:200].rstrip(".") for item in dict.fromkeys(items)]
    more = f"; and {len(unique) - SHOWN} more" if len(unique) > SHOWN else ""
    return "; ".join(unique[:SHOWN]) + more
