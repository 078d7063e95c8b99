"""Grades one entry of a download, and writes the results to its students' folders."""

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
from rlgrade.intake.student_files import StudentFiles
from rlgrade.results import Outcome, Report, Verdict
from rlgrade.staff.classroom.downloads.entries import Entry
from rlgrade.staff.classroom.pages import html, written_work
from rlgrade.staff.classroom.scoring.job import GradeOne, Job
from rlgrade.staff.classroom.scoring.rows import Row
from rlgrade.staff.classroom.similarity.sources import save_code
from rlgrade.staff.classroom.storage import digests, documents, file_kinds
from rlgrade.staff.classroom.storage.documents import Documents
from rlgrade.staff.classroom.storage.store import BY_HAND
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.staff.classroom.term import feedback
from rlgrade.staff.classroom.term.calculator import GradeCalculator
from rlgrade.staff.classroom.term.feedback import Feedback, StoredFeedback
from rlgrade.staff.classroom.term.grades import final_grade
from rlgrade.submission import Submission
from rlgrade.views import gradescope, text


@dataclass
class Work:
    submission: Submission | None = None
    documents: Documents = field(default_factory=Documents)  # for marking by hand
    notes: list[str] = field(default_factory=list)  # on which files were chosen or skipped

    def digest(self) -> str:
        code = self.submission.files if self.submission else {}
        return digests.digest(sorted([*code.values(), *self.documents.files.values()]))


class EntryGrader:
    def __init__(
        self,
        lab: Lab,
        key: Key,
        calculator: GradeCalculator,
        confined: bool,
        grade_one: GradeOne,
    ) -> None:
        self.lab, self.calculator, self.store = lab, calculator, calculator.store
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
        save_code(self.store, folders, work.submission)
        return [self._write(folder, work, report, reused) for folder in folders]

    def _write(self, folder: StudentFolder, work: Work, report: Report, reused: bool) -> Row:
        path, files = self.store.folder / folder.name, work.documents.files
        by_hand = self.store.write_editable(path / BY_HAND, files)
        row = Row.of(folder, report, work.documents, work.submission is not None, reused)
        row = replace(row, work=work.digest())
        stored = self._feedback(folder, work, report)
        copies = feedback.publish(
            self.store,
            final_grade(self.lab, row, self.calculator.by_student[folder.identity]),
            stored,
        )
        warnings = list(work.notes)
        if marked := [f"{BY_HAND}/{name}" for name in by_hand.renamed] + copies:
            warnings.append(f"The work changed after it was marked. See {', '.join(marked)}.")
        if left := file_kinds.without_pictures(n for n in by_hand.digests if n not in files):
            warnings.append(
                f"{BY_HAND}/ still holds {', '.join(left[:5])} from an earlier hand-in."
            )
        row.attention.extend(warnings)
        self.store.save_row(row)
        return self.calculator.grade(row).row

    def _feedback(self, folder: StudentFolder, work: Work, report: Report) -> StoredFeedback:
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
        stored = StoredFeedback.load(self.store, folder)
        if not stored or stored.source != source:
            stored = replace(self._new_feedback(folder, work, report), source=source)
            stored.save(self.store, folder)
        return stored

    def _new_feedback(self, folder: StudentFolder, work: Work, report: Report) -> StoredFeedback:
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
        return StoredFeedback(render(report), sealed, gradescope.results(report), script)

    def _read(self, entry: Entry, work: Work) -> Submission:
        """Fills in `work` step by step, so the written work is kept even if no code is found."""
        handed_in = StudentFiles(entry.files())
        work.notes = handed_in.notes
        work.notes += entry.notes
        work.documents = documents.gather(self.lab, handed_in)
        work.submission = submission_in(self.lab.name, handed_in)
        return work.submission

    def _grade(self, submission: Submission) -> tuple[Report, bool]:
        """The report, and whether an earlier run made it."""
        key = digests.result_key(self.lab_digest, submission, self.confined)
        with self._locks.setdefault(key, threading.Lock()):
            if report := self.store.load_result(key):
                return report, key not in self._fresh
            report = self.grade_one(self.job, submission)
            if not report.grader_failed:
                self._fresh.add(key)
                self.store.save_result(key, report)
            return report, False


def _grader_error(lab: str, why: str) -> Report:
    report = ungraded(lab, "")
    for question in report.questions:
        for check in question.checks:
            check.public = Verdict(Outcome.GRADER_ERROR, why)
    return report
