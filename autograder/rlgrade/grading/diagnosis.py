"""Names a known mistake when a student's symptoms are its own. A wrong cause is worse than none."""

from collections.abc import Set
from typing import Any

from rlgrade.checks.judges import TOLERANCE

# For each public case of a check: None if it passed, and otherwise [symptom, slack].
Symptoms = list[list[Any] | None]


def diagnose(
    failed: dict[str, Symptoms], mistakes: list[dict[str, Any]], doubtful: Set[str] = frozenset()
) -> dict[str, dict[str, str]]:
    """For one question's failed checks: the id and explanation of the mistake behind each.

    A `doubtful` check also runs the code of a question that failed, so it may pass or fail for
    that reason. It is evidence only of a mistake that shows nowhere else.
    """
    matched = []
    for mistake in mistakes:
        theirs = mistake["symptoms"]
        evidence = (theirs.keys() - doubtful) or theirs.keys()
        fits = {c for c in theirs.keys() & failed if _same_symptoms(failed[c], theirs[c])}
        # A student who passes a check that the mistake fails has not made it.
        if evidence <= failed.keys() and fits & evidence:
            matched.append(((len(fits) == len(theirs), len(fits)), mistake, fits))
    named = {}
    for check in failed:
        # Of those that fit this check, prefer one that fits wholly, then one that explains most.
        ranks = [(rank, mistake) for rank, mistake, fits in matched if check in fits]
        best = max((rank for rank, _ in ranks), default=None)
        causes = {mistake["id"]: mistake["explanation"] for rank, mistake in ranks if rank == best}
        if len(causes) == 1:
            named[check] = causes
    return named


def _same_symptoms(student: Symptoms, mistake: Symptoms) -> bool:
    return len(student) == len(mistake) and all(
        ours is theirs
        if ours is None or theirs is None
        else theirs[0] is not None and _same(ours[0], theirs[0], theirs[1])
        for ours, theirs in zip(student, mistake, strict=True)
    )


def _same(ours: Any, theirs: Any, slack: float) -> bool:
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(
            _same(a, b, slack) for a, b in zip(ours, theirs, strict=True)
        )
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        gap = max(slack, TOLERANCE * max(1, abs(theirs)))
        return theirs - gap <= ours <= theirs + gap
    return bool(ours == theirs)
