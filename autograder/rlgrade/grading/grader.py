"""Grades one submission. Every front end calls `grade`."""

import copy
import time
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence

from rlgrade import course
from rlgrade.causes import settle
from rlgrade.checks.model import LEARNING_SECONDS, Check, Lab, Question
from rlgrade.errors import Ungradable, UserError
from rlgrade.grading import key as keys
from rlgrade.grading.cases import Runner
from rlgrade.grading.diagnosis import Symptoms, diagnose
from rlgrade.grading.lines import skeleton_of
from rlgrade.grading.second_core import SecondCore
from rlgrade.results import CheckResult, Outcome, QuestionResult, Report, Verdict
from rlgrade.sandbox.session import Session
from rlgrade.submission import Submission

TOTAL_SECONDS = 240.0  # of one submission's own time; several times what a slow program needs


def grade(
    name: str,
    submission: Submission,
    *,
    hidden: bool = True,
    confined: bool = True,
    questions: Collection[str] | None = None,
    progress: Callable[[Report], None] | None = None,
    key: keys.Key | None = None,
    two_cores: bool = False,
) -> Report:
    """Run the public checks, and then the hidden ones if asked. Safe to call from many threads.

    `progress` gets a whole report after each question. `key` takes the place of the stored one.
    """
    lab, key = keys.load_lab(name), key or keys.load(name, hidden=hidden)
    asked = select(lab, questions)
    started = time.monotonic()
    report = _blank(name, asked, Outcome.BLOCKED, "Grading stopped before this check was run.")
    session, second_core = new_session(lab, submission, confined), None
    try:
        try:
            session.open()
        except Ungradable as error:
            return ungraded(name, str(error))
        except Exception:
            return _blank(name, asked, Outcome.GRADER_ERROR, traceback.format_exc())
        report.notes, report.confinement = [*submission.notes, *session.notes], session.means
        report.syntax_errors = session.syntax_errors
        # A file with statements to skip may be slow to load, and once is enough.
        if two_cores and len(asked) > 1 and not session.notes:
            second_core = SecondCore(new_session(lab, submission, confined), key, asked)
        for _ in Grading(session, key, second_core).fill(report, asked):
            report.refused = sorted(session.refused)
            report.seconds = round(time.monotonic() - started, 2)
            if progress:
                settle(report)
                progress(copy.deepcopy(report))
        settle(report)
    finally:
        session.close()
        if second_core:
            second_core.close()
    return report


def ungraded(name: str, problem: str) -> Report:
    report = _blank(name, keys.load_lab(name).questions, Outcome.BLOCKED, problem)
    report.problem = problem
    return report


def select(lab: Lab, ids: Collection[str] | None) -> list[Question]:
    known = [question.id for question in lab.questions]
    if unknown := set(ids or ()) - set(known):
        raise UserError(f"{lab.name} has no question {min(unknown)!r}. Try: {', '.join(known)}.")
    return [question for question in lab.questions if ids is None or question.id in ids]


def new_session(lab: Lab, submission: Submission, confined: bool) -> Session:
    modules = [course.checks_module(lab.name)]
    return Session(lab.name, submission, modules, confined, course.extra_libraries(lab.name))


def _blank(name: str, questions: Sequence[Question], outcome: Outcome, why: str) -> Report:
    def result(question: Question) -> QuestionResult:
        checks = [
            CheckResult(c.id, c.title, c.weight, Verdict(outcome, why), needs=list(c.needs))
            for c in question.checks
        ]
        has_code = f"TODO ({question.id})" in skeleton_of(name)
        return QuestionResult(question.id, question.title, question.points, checks, has_code)

    carry_forward = keys.load_lab(name).carry_forward
    return Report(name, list(map(result, questions)), carry_forward=carry_forward)


class Grading:
    def __init__(
        self, session: Session, key: keys.Key, second_core: SecondCore | None = None
    ) -> None:
        self.session, self.key, self.second_core = session, key, second_core
        self.failed: dict[str, Outcome] = {}  # by question

    def fill(self, report: Report, questions: Sequence[Question]) -> Iterator[None]:
        """Fill in the report, pausing after each question.

        All public cases come first, so that no hidden input can find its way into their output.
        """
        for run in (self.public, self.hidden):
            for question, result in zip(questions, report.questions, strict=True):
                if run(question, result):
                    if result.outcome not in (Outcome.PASSED, Outcome.BLOCKED):
                        self.failed[question.id] = result.outcome
                    yield

    def public(self, question: Question, result: QuestionResult) -> bool:
        symptoms = {}
        for check, slot in zip(question.checks, result.checks, strict=True):
            pending = slot.public
            slot.public, found = self.run(question, check, result, hidden=False)
            if not slot.public.passed:
                symptoms[check.id] = found
            elif self.key.cases(question, check, hidden=True):
                slot.hidden = pending
        doubtful = {check.id for check in question.checks if self.failed.keys() & check.needs}
        named = diagnose(symptoms, self.key.mistakes(question.id), doubtful)
        for check, slot in zip(question.checks, result.checks, strict=True):
            slot.mistakes = named.get(check.id, {})
            slot.symptoms = symptoms.get(check.id, [])
        # What this question's code changed must not reach the next. A stub changes nothing.
        if any(slot.public.outcome is not Outcome.NOT_STARTED for slot in result.checks):
            self.session.reset()
        return True

    def hidden(self, question: Question, result: QuestionResult) -> bool:
        """Hidden cases rarely fail, so all questions share a runner. A failure gets a new one."""
        for check, slot in zip(question.checks, result.checks, strict=True):
            if slot.hidden:
                verdict, _ = self.run(question, check, result, hidden=True)
                if not verdict.passed:
                    self.session.reset()
                    verdict, _ = self.run(question, check, result, hidden=True)
                slot.hidden = verdict
        return any(slot.hidden for slot in result.checks)

    def run(
        self, question: Question, check: Check, result: QuestionResult, hidden: bool
    ) -> tuple[Verdict, Symptoms]:
        second = self.second_core
        if second and (hidden or not second.has_taken(question)):
            second = None
        if stuck := [need for need in check.needs if self.failed.get(need) is Outcome.TIMED_OUT]:
            return Verdict(Outcome.BLOCKED, f"Not run: it needs {stuck[0]}, which timed out."), []
        # After a time-out, the second core may be stuck in the same endless loop.
        if second and Outcome.TIMED_OUT not in (result.outcome, *self.failed.values()):
            return second.results[question.label(check)].result()
        if self.session.spent > TOTAL_SECONDS:
            why = f"Not run: your code had used up all of its {TOTAL_SECONDS:g} seconds."
            return Verdict(Outcome.TIMED_OUT, why), []
        # One endless loop usually stops all of a question's checks, so wait in full only once.
        seconds = check.seconds
        if result.outcome is Outcome.TIMED_OUT:
            seconds = min(seconds, LEARNING_SECONDS) / 4
        runner = Runner(self.session, question.label(check), check, seconds)
        cases = self.key.cases(question, check, hidden)
        return runner.run_all(cases, "hidden" if hidden else "", diagnose=not hidden)
