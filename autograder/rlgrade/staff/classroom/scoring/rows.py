"""What is remembered of each student while a class is graded, and its form in `grades.csv`."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from rlgrade.checks.model import Lab
from rlgrade.results import Outcome, Report
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.views.text import safe

GRADED, UNGRADABLE, GRADER_ERROR = "graded", "ungradable", "grader_error"
FORMULA = re.compile(r"""(\A|(?<=;))(?=[\s"]*[-=+@])""")  # where one would start


@dataclass(frozen=True)
class Row:
    """A few hundred bytes: the reports themselves stay on disk."""

    folder: StudentFolder
    status: str
    score: float | None  # None if the grader failed: that is nobody's zero
    points: dict[str, float | None]  # by question
    outcomes: dict[str, Outcome]
    mistakes: list[tuple[str, str]]  # question and id
    confinement: list[str]
    problem: str
    attention: list[str]  # why a person should look
    documents: list[str]  # the names of the files kept for marking by hand
    has_code: bool
    reused: bool

    @classmethod
    def of(
        cls,
        folder: StudentFolder,
        report: Report,
        doubts: list[str],
        documents: list[str],
        has_code: bool,
        reused: bool,
    ) -> Row:
        outcomes = {question.id: question.outcome for question in report.questions}
        failed = [id for id, outcome in outcomes.items() if outcome is Outcome.GRADER_ERROR]
        slow = [id for id, outcome in outcomes.items() if outcome is Outcome.TIMED_OUT]
        problem = report.problem
        if failed:
            problem = f"The grader failed on {', '.join(failed)}. There is no score yet."
        attention = [problem] if problem else list(doubts)
        if slow:
            attention.append(f"Timed out on {', '.join(slow)}.")
        if set(outcomes.values()) == {Outcome.NOT_STARTED}:
            attention.append("No question is started. It may be the wrong copy of the file.")
        elif not report.score and not problem:
            attention.append("No check earns a point. The file may be damaged.")
        return cls(
            folder,
            GRADER_ERROR if failed else UNGRADABLE if problem else GRADED,
            None if failed else report.score,
            {q.id: None if q.id in failed else q.score for q in report.questions},
            outcomes,
            [(question.id, id) for question in report.questions for id in question.mistakes],
            report.confinement,
            problem,
            attention,
            documents,
            has_code,
            reused,
        )


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def grades_csv(lab: Lab, rows: Sequence[Row]) -> str:
    ids = [question.id for question in lab.questions]
    about = ["late", "name", "id", "email", "submission", "mistakes", "problem"]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["student", "score", "max_score", "status", *ids, *about])
    for row in rows:
        student, entry = row.folder.student, row.folder.entry
        cells = [row.folder.name, number(row.score), number(lab.max_score), row.status]
        cells += [number(row.points[id]) for id in ids]
        cells += ["late" * entry.late, student.name, student.id, student.email, entry.source]
        cells += [" ".join(id for _, id in row.mistakes), row.problem]
        writer.writerow(map(_inert, cells))
    return text.getvalue()


def _inert(cell: str) -> str:
    """Text that no spreadsheet runs, even one that splits the line at semicolons."""
    cell = " ".join(safe(cell).replace("\t", " ").splitlines())
    return FORMULA.sub("'", cell)
