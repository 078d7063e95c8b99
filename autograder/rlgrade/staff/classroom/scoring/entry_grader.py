"""Takes one entry from its files to its students' folders."""

from __future__ import annotations

import json
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rlgrade.checks.model import Lab
from rlgrade.errors import Ungradable, UserError
from rlgrade.grading.grader import ungraded
from rlgrade.intake.choice import submission_in
from rlgrade.intake.delivery import Delivery
from rlgrade.results import Outcome, Report, Verdict
from rlgrade.staff.classroom.downloads.entries import Entry
from rlgrade.staff.classroom.pages import html
from rlgrade.staff.classroom.scoring.rows import Row
from rlgrade.staff.classroom.storage import digests, documents
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.submission import Submission
from rlgrade.views import gradescope, text


@dataclass
class Work:
    submission: Submission | None = None
    documents: dict[str, bytes] = field(default_factory=dict)  # for marking by hand
    notes: list[str] = field(default_factory=list)  # on what was chosen and passed over


class EntryGrader:
    def __init__(
        self, lab: Lab, store: Store, confined: bool, grade_one: Callable[..., dict[str, Any]]
    ) -> None:
        self.lab, self.store, self.confined, self.grade_one = lab, store, confined, grade_one
        self._locks: dict[str, threading.Lock] = {}  # by key: equal work is graded once
        self._fresh: set[str] = set()

    def grade(self, folders: list[StudentFolder]) -> list[Row]:
        """May be called from many threads."""
        work, reused = Work(), False
        try:
            report, reused = self._grade(self._take_in(folders[0].entry, work))
        except Ungradable as error:
            report = ungraded(self.lab.name, str(error))
        except UserError:
            raise
        except Exception:
            report = _grader_error(self.lab.name, traceback.format_exc())
        report.notes = work.notes + report.notes
        results = json.dumps(gradescope.results(report), indent=1)
        for folder in folders:
            path = self.store.folder / folder.name
            self.store.keep(folder.name, work.documents)
            self.store.write(path / "feedback.txt", text.report_feedback(report))
            page = html.feedback(self.lab, folder, report, work.submission, work.documents)
            self.store.write(path / "feedback.html", page)
            self.store.write(path / "results.json", results)
        kept, has_code = list(work.documents), work.submission is not None
        return [Row.of(folder, report, work.notes, kept, has_code, reused) for folder in folders]

    def _take_in(self, entry: Entry, work: Work) -> Submission:
        """Fills `work` in as it goes, so that a report is kept even if there is no code."""
        delivery = Delivery(entry.files())
        work.notes = delivery.notes
        work.notes += entry.notes
        work.documents = documents.to_mark(self.lab, delivery)
        work.submission = submission_in(self.lab.name, delivery)
        return work.submission

    def _grade(self, submission: Submission) -> tuple[Report, bool]:
        """The report, and whether an earlier run made it."""
        name = self.lab.name
        key = digests.result_key(name, submission, self.confined)
        with self._locks.setdefault(key, threading.Lock()):
            if report := self.store.recall(key):
                return report, key not in self._fresh
            data = self.grade_one(name, submission, self.confined, digests.kit_digest(name))
            report = Report.from_data(data)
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
