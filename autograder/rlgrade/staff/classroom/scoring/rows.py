"""A short form of each student's result, and the table `grades.csv` that is made from it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rlgrade.checks.model import Lab
from rlgrade.results import Outcome, QuestionResult, Report
from rlgrade.staff.classroom.scoring.attention import reasons
from rlgrade.staff.classroom.scoring.groups import Group, named, unnamed
from rlgrade.staff.classroom.storage.documents import Documents
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.views.text import safe

GRADED, UNGRADABLE, GRADER_ERROR = "graded", "ungradable", "grader_error"
EXCUSED = "excused"
PARTS = ("checks", "carried_forward", "written", "bonus", "lateness", "adjustments")  # of a grade
FORMULA = re.compile(r"""(\A|(?<=;))(?=[\s"]*[-=+@])""")  # where a spreadsheet sees a formula start


@dataclass(frozen=True)
class Row:
    """One student's result in brief. Whole reports stay on disk, to save memory."""

    folder: StudentFolder
    status: str
    score: float | None  # None if the grader failed, which must not count as a zero
    points: dict[str, float | None]  # by question
    outcomes: dict[str, Outcome]
    mistakes: list[tuple[str, str]]  # question and id
    confinement: list[str]
    problem: str
    attention: list[str]  # why a person should look
    documents: list[str]  # the paths of the files kept for marking by hand
    has_code: bool
    reused: bool
    missing_answers: str = ""  # which written answers seem to be missing
    unnamed: list[Group] = field(default_factory=list)  # the mistakes that have no name
    hidden_only: list[str] = field(default_factory=list)  # questions failed on hidden cases alone
    carried: dict[str, float] = field(default_factory=dict)  # by question
    work: str = ""  # a digest of what was handed in
    # A stored row has the checks' score. `term/grades.py` makes it final, and sets these two.
    parts: dict[str, str] = field(default_factory=dict)  # further columns of grades.csv
    needs_time: bool = False  # it may be late, so the score is not ready for the gradebook

    @property
    def grader_failed(self) -> bool:
        return self.status == GRADER_ERROR

    @property
    def groups(self) -> list[Group]:
        """Each mistake, named or not. Students who share a group's id made the same one."""
        return [named(*mistake) for mistake in self.mistakes] + self.unnamed

    @property
    def reasons(self) -> str:
        """Why the student is under "Need a person", if they are."""
        return " ".join([*self.attention, self.missing_answers]).strip()

    @classmethod
    def of(
        cls,
        folder: StudentFolder,
        report: Report,
        documents: Documents,
        has_code: bool,
        reused: bool,
    ) -> Row:
        outcomes = {question.id: question.outcome for question in report.questions}
        failed = [id for id, outcome in outcomes.items() if outcome is Outcome.GRADER_ERROR]
        problem = report.problem
        if failed:
            problem = f"The grader failed on {', '.join(failed)}. There is no score yet."
        attention = [problem] if problem else []
        attention += reasons(report)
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
            list(documents.files),
            has_code,
            reused,
            documents.missing,
            carried={q.id: q.carried for q in report.required if q.carried},
            unnamed=unnamed(report),
            hidden_only=[q.id for q in report.questions if _fails_only_hidden(q)],
        )


def _fails_only_hidden(question: QuestionResult) -> bool:
    passed = Outcome.PASSED
    return question.public_only().outcome is passed and question.outcome is not passed


def with_duplicate_warnings(absent: list[Row], present: list[Row]) -> list[Row]:
    """The absent students' rows, with a warning if a present student has the same name."""

    def words(row: Row) -> str:
        return "".join(sorted(re.findall(r"[^\W_]+", row.folder.student.name.casefold())))

    by_name, rows = {words(row): row.folder for row in present}, []
    for row in absent:
        student, other = row.folder.student, by_name.get(words(row))
        # On one platform, two different ids always mean two different people.
        if other and (not student.platform or other.student.platform != student.platform):
            why = f"May be the same student as {other.name}. If so, remove one of the two folders."
            row = replace(row, attention=[*row.attention, why])
        rows.append(row)
    return rows


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def grades_csv(lab: Lab, rows: Sequence[Row]) -> str:
    ids = [question.id for question in lab.questions]
    about = ["late", "name", "id", "email", "submission", "mistakes", "problem"]
    parts = [*PARTS, "days_late", "slip_days", "unmarked"]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["student", "score", "max_score", "status", *ids, *about, *parts])
    for row in rows:
        student, entry = row.folder.student, row.folder.entry
        cells = [row.folder.name, number(row.score), number(lab.full_marks), row.status]
        cells += [number(row.points.get(id)) for id in ids]
        cells += [
            "late" if entry.late or row.parts.get("days_late", "0") != "0" else "",
            student.name,
            student.id,
            student.email,
            entry.source,
        ]
        cells += [" ".join(id for _, id in row.mistakes), row.problem]
        writer.writerow(
            [*map(spreadsheet_safe, cells), *(row.parts.get(part, "") for part in parts)]
        )
    return text.getvalue()


def spreadsheet_safe(cell: str) -> str:
    """Stop a spreadsheet from running the cell as a formula, even if it splits at semicolons."""
    cell = " ".join(safe(cell).replace("\t", " ").splitlines())
    return FORMULA.sub("'", cell)
