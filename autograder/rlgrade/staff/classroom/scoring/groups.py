"""Puts students who made the same mistake in one group, whether or not it has a name.

A group's id depends on one student's results alone. So it stays the same whoever else is in the
class, and no two students have to be compared.
"""

import json
import re
from dataclasses import dataclass
from typing import Any

from rlgrade.causes import Cause, causes
from rlgrade.checks.judges import TOLERANCE
from rlgrade.results import CheckResult, Outcome, Report
from rlgrade.staff.classroom.storage.digests import digest
from rlgrade.views import text

MAX_EXAMPLE = 1_000  # characters. The whole class's examples are held in memory
ADDRESS_OR_LINE = re.compile(r"0x[0-9a-f]+|\bline \d+")  # in a crash's message


@dataclass(frozen=True)
class Group:
    id: str  # QUESTION/MISTAKE, or QUESTION/unnamed-DIGEST
    question: str
    name: str = ""  # of a known mistake
    what: str = ""  # describes an unnamed mistake in one sentence
    example: str = ""  # a case that shows it. The text is untrusted


def named(question: str, mistake: str) -> Group:
    return Group(f"{question}/{mistake}", question, mistake)


def unnamed(report: Report) -> list[Group]:
    found = {}
    for cause in causes(report):
        if not cause.check.mistakes and cause.check.verdict.outcome is not Outcome.GRADER_ERROR:
            id, example = id_of(cause), cause.check.verdict.detail[-MAX_EXAMPLE:]
            found[id] = Group(id, cause.question.id, "", text.what(cause), example)
    return list(found.values())


def id_of(cause: Cause) -> str:
    if cause.check.mistakes:
        return named(cause.question.id, min(cause.check.mistakes)).id
    verdict, signature = cause.check.verdict, list[Any]()
    if verdict.outcome is Outcome.CRASHED:
        signature = [ADDRESS_OR_LINE.sub("", verdict.fault.partition("\n")[0])]
    elif verdict.outcome is Outcome.WRONG:
        signature = [[check.id, _results(check)] for _, check in cause.failures]
    key = digest([json.dumps([verdict.outcome, signature]).encode()])
    return f"{cause.question.id}/unnamed-{key[:10]}"


def _results(check: CheckResult) -> Any:
    """How each case failed. Faint symptoms are unreliable, so they are a last resort."""
    failed = [(case, symptom) for case, symptom in enumerate(check.symptoms) if symptom]
    clear = [(case, symptom) for case, symptom in failed if not symptom[2]]
    results = [[case, _rounded(how, slack)] for case, (how, slack, _) in clear or failed]
    return results or check.verdict.fault  # hidden cases have no symptoms


def _rounded(value: Any, slack: float) -> Any:
    """Rounding may split a group in two, but never joins results that are far apart."""
    if isinstance(value, list):
        return [_rounded(item, slack) for item in value]
    if isinstance(value, int | float):
        step = float(f"{slack:.1g}") or TOLERANCE
        return f"{round(value / step, 0) * step + 0.0:.5g}"
    return value
