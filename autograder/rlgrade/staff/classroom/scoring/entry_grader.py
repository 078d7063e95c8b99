"""Takes one entry from its files to its students' folders."""

from __future__ import annotations

import json
import threading
import traceback
from dataclasses import dataclass, field, replace

from rlgrade import course
from rlgrade.causes import without_hidden_cases
from rlgrade.checks.model import Lab
from rlgrade.errors import Ungradable, UserError
from rlgrade.grading.grader import ungraded
from rlgrade.grading.key import Key
from rlgrade.intake.choice import submission_in
from rlgrade.intake.delivery import Delivery
from rlgrade.results import Outcome, Report, Verdict
from rlgrade.staff.classroom.downloads.entries import Entry
from rlgrade.staff.classroom.pages import html, written_work
from rlgrade.staff.classroom.scoring.job import GradeOne, Job
from rlgrade.staff.classroom.scoring.rows import Row
from rlgrade.staff.classroom.similarity.sources import keep_code
from rlgrade.staff.classroom.storage import digests, documents, file_kinds
from rlgrade.staff.classroom.storage.documents import Documents
from rlgrade.staff.classroom.storage.store import BY_HAND
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.staff.classroom.term import feedback
from rlgrade.staff.classroom.term.feedback import Feedback, Stored
from rlgrade.staff.classroom.term.grades import final
from rlgrade.staff.classroom.term.ledger import Ledger
from rlgrade.submission import Submission
from rlgrade.views import gradescope, text


@dataclass
class Work:
    submission: Submission | None = None
    documents: Documents = field(default_factory=Documents)  # for marking by hand
    notes: list[str] = field(default_factory=list)  # on what was chosen and passed over

    def digest(self) -> str:
        code = self.submission.files if self.submission else {}
        return digests.digest(sorted([*code.values(), *self.documents.files.values()]))


class EntryGrader:
    def __init__(
        self,
        lab: Lab,
        key: Key,
        ledger: Ledger,
        confined: bool,
        grade_one: GradeOne,
    ) -> None:
        self.lab, self.ledger, self.store = lab, ledger, ledger.store
        self.confined, self.grade_one = confined, grade_one
        name = course.original(lab.name)
        self.job = Job(
            lab.name, confined, digests.kit_digest(name), key, course.settings().public(name)
        )
        self.lab_digest = digests.lab_digest(lab, key)
        self.feedback_digest = digests.feedback_digest(lab)
        self._locks: dict[str, threading.Lock] = {}  # so that identical work is graded once
        self._fresh: set[str] = set()  # the keys of the results that this run made

    def grade(self, folders: list[StudentFolder]) -> list[Row]:
        """May be called from many threads."""
        work, reused = Work(), False
        try:
            report, reused = self._grade(self._read(folders[0].entry, work))
        except Ungradable as error:
            report = ungraded(self.lab.name, str(error))
        except UserError:
            raise
        except Exception:
            report = _grader_error(self.lab.name, traceback.format_exc())
        report.notes = work.notes + report.notes
        keep_code(self.store, folders, work.submission)
        return [self._write(folder, work, report, reused) for folder in folders]

    def _write(self, folder: StudentFolder, work: Work, report: Report, reused: bool) -> Row:
        path, files = self.store.folder / folder.name, work.documents.files
        by_hand = self.store.keep(path / BY_HAND, files)
        row = Row.of(folder, report, [], work.documents, work.submission is not None, reused)
        row = replace(row, work=work.digest())
        stored = self._feedback(folder, work, report)
        copies = feedback.publish(
            self.store, final(self.lab, row, self.ledger.cases[folder.identity]), stored
        )
        doubts = list(work.notes)
        if marked := [f"{BY_HAND}/{name}" for name in by_hand.renamed] + copies:
            doubts.append(f"The work changed after it was marked. See {', '.join(marked)}.")
        if left := file_kinds.without_pictures(n for n in by_hand.digests if n not in files):
            doubts.append(f"{BY_HAND}/ still holds {', '.join(left[:5])} from an earlier hand-in.")
        row.attention.extend(doubts)
        self.store.save_row(row)
        return self.ledger.grade(row).row

    def _feedback(self, folder: StudentFolder, work: Work, report: Report) -> Stored:
        """The last run's feedback, unless something that it shows has changed."""
        code = work.submission.files if work.submission else {}
        main = work.submission.main if work.submission else ""
        shown = [
            self.lab_digest,
            self.feedback_digest,
            folder.student.name,
            folder.entry.late,
            report,
            main,
            list(code),
            list(work.documents.files),
        ]
        contents = [*code.values(), *work.documents.files.values()]
        source = digests.digest([json.dumps(shown, default=vars).encode(), *contents])
        stored = Stored.load(self.store, folder)
        if not stored or stored.source != source:
            stored = replace(self._new_feedback(folder, work, report), source=source)
            stored.save(self.store, folder)
        return stored

    def _new_feedback(self, folder: StudentFolder, work: Work, report: Report) -> Stored:
        files = work.documents.files
        written = written_work.of(self.lab, files) if files else None

        def render(report: Report) -> Feedback:
            page = html.feedback(self.lab, folder, report, work.submission, written)
            return Feedback(text.report_feedback(report), page)

        script = ""
        if work.submission and work.submission.main.endswith(".py"):
            script = work.submission.files[work.submission.main].decode(errors="replace")
        without_hidden = without_hidden_cases(report)
        sealed = None if without_hidden == report else render(without_hidden)
        return Stored(render(report), sealed, gradescope.results(report), script)

    def _read(self, entry: Entry, work: Work) -> Submission:
        """Fills `work` in as it goes, so that written work is kept even if there is no code."""
        delivery = Delivery(entry.files())
        work.notes = delivery.notes
        work.notes += entry.notes
        work.documents = documents.gather(self.lab, delivery)
        work.submission = submission_in(self.lab.name, delivery)
        return work.submission

    def _grade(self, submission: Submission) -> tuple[Report, bool]:
        """The report, and whether an earlier run made it."""
        key = digests.result_key(self.lab_digest, submission, self.confined)
        with self._locks.setdefault(key, threading.Lock()):
            if report := self.store.recall(key):
                return report, key not in self._fresh
            report = self.grade_one(self.job, submission)
            if not report.grader_failed:
                self._fresh.add(key)
                self.store.remember(key, report)
            return report, False


def _grader_error(lab: str, why: str) -> Report:
    report = ungraded(lab, "")
    for question in report.questions:
        for check in question.checks:
            check.public = Verdict(Outcome.GRADER_ERROR, why)
    return report
