"""Runs one check's cases through its driver and its judge."""

import traceback
import zlib
from collections.abc import Sequence
from contextlib import suppress

from rlgrade.checks.data import excerpt, plain
from rlgrade.checks.model import Case, Check, Wrong
from rlgrade.grading.diagnosis import Symptoms
from rlgrade.results import Outcome, Verdict
from rlgrade.sandbox.session import Session

MAX_DETAIL = 3000


def seed_for(*labels: object) -> int:
    """Below 2^30, which leaves a driver room to count up from it."""
    return zlib.crc32(repr(labels).encode()) >> 2


def run_cases(
    session: Session, check: Check, cases: Sequence[Case], label: str, seconds: float, name: bool
) -> tuple[Verdict, Symptoms]:
    """The verdict on the first case that fails. To `name` a mistake, the rest are run too.

    The seeds are made from `label`.
    """
    verdicts, symptoms = [], []
    try:
        for number, case in enumerate(cases):
            for attempt in range(check.tries):
                seed = seed_for(label, number, attempt)
                verdict, symptom = run_case(session, check, case, seed, seconds)
                if verdict.outcome is not Outcome.WRONG:
                    break
            verdicts.append(verdict)
            symptoms.append(symptom)
            if symptom and not (name and symptom[0] is not None):
                break
    except Exception:
        return Verdict(Outcome.GRADER_ERROR, traceback.format_exc()[-MAX_DETAIL:]), []
    return next((verdict for verdict in verdicts if not verdict.passed), verdicts[0]), symptoms


def run_case(
    session: Session, check: Check, case: Case, seed: int, seconds: float
) -> tuple[Verdict, list | None]:
    reply = session.run(check.driver, case.inputs, seed, seconds * case.effort)
    outcome, detail, symptom, picture = reply.outcome, reply.detail, [reply.symptom, 0.0], ""
    if outcome is None:
        if check.picture:
            with suppress(Wrong):
                picture = check.picture(reply.result, case)
        try:
            check.judge(reply.result, case)
            return Verdict(Outcome.PASSED, picture=picture), None
        except Wrong as wrong:
            outcome, detail = Outcome.WRONG, str(wrong)
            symptom = [plain(wrong.symptom), wrong.slack]
    if outcome is not Outcome.NOT_STARTED:
        detail = f"{check.tell(case)[:MAX_DETAIL]}\n{detail[:MAX_DETAIL]}"
    return Verdict(outcome, excerpt(detail, None), reply.printed, picture), symptom
