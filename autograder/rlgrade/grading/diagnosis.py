"""Names a known mistake if it predicts the student's results. A false cause is worse than none."""

from collections.abc import Set
from typing import Any

from rlgrade.checks.judges import TOLERANCE

Symptom = list[Any]  # [how a case failed, the slack in its numbers, whether it is faint]
Symptoms = list[Symptom | None]  # for each public case of a check that was run: None if it passed
ENOUGH = 8  # failed cases of one check, after which the rest are not run


def diagnose(
    failed: dict[str, Symptoms], mistakes: list[dict[str, Any]], doubtful: Set[str] = frozenset()
) -> dict[str, dict[str, str]]:
    """For each failed check of one question: the id and explanation of the mistake behind it.

    A `doubtful` check also runs the code of a question that failed, so it may pass or fail for
    that reason. It is evidence only of a mistake that shows nowhere else, and then each of that
    mistake's checks must fit in most of its cases.
    """
    matched = []
    for mistake in mistakes:
        theirs = mistake["symptoms"]
        evidence = (theirs.keys() - doubtful) or theirs.keys()
        fits = {c for c in theirs.keys() & failed if same_symptoms(failed[c], theirs[c])}
        sure = {c for c in evidence if any(one and not one[2] for one in theirs[c])}
        # A student who passes a check that the mistake is sure to fail has not made it.
        if not sure <= failed.keys():
            continue
        doubts = (sure & doubtful) - fits
        if fits & evidence and all(_mostly_same(failed[c], theirs[c]) for c in doubts):
            matched.append(((fits >= theirs.keys() & failed, len(fits)), mistake, fits))
    named = {}
    for check in failed:
        # Of those that fit this check, prefer one that fits wholly, then one that explains most.
        ranks = [(rank, mistake) for rank, mistake, fits in matched if check in fits]
        best = max((rank for rank, _ in ranks), default=None)
        causes = {mistake["id"]: mistake["explanation"] for rank, mistake in ranks if rank == best}
        if len(causes) == 1:
            named[check] = causes
    return named


def same_symptoms(student: Symptoms, mistake: Symptoms) -> bool:
    """Do both fail the same cases in the same way? Only cases that both ran are compared."""
    agreed = False
    for ours, theirs in zip(student, mistake, strict=False):
        if theirs and theirs[0] is None:  # another way to write the mistake may not crash here
            break
        if ours and theirs:
            if not _same(ours[0], theirs[0], theirs[1]):
                return False
            agreed = True
        elif (only := ours or theirs) and not only[2]:
            return False
    return agreed


def _mostly_same(student: Symptoms, mistake: Symptoms) -> bool:
    """A case may differ just because the other question's code draws other random numbers."""
    cases = [pair for pair in zip(student, mistake, strict=False) if any(pair)]
    return 2 * sum(same_symptoms([ours], [theirs]) for ours, theirs in cases) > len(cases)


def _same(ours: Any, theirs: Any, slack: float) -> bool:
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(
            _same(a, b, slack) for a, b in zip(ours, theirs, strict=True)
        )
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        gap = slack or TOLERANCE * max(1, abs(theirs))
        return theirs - gap <= ours <= theirs + gap
    return bool(ours == theirs)
