"""What is remembered of each student while a class is graded, and its form in `grades.csv`."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rlgrade.checks.model import Lab
from rlgrade.classroom.entries import Entry, Student
from rlgrade.classroom.naming import Names, folded, writable
from rlgrade.results import Outcome, Report
from rlgrade.views.text import safe

GRADED, UNGRADABLE, GRADER_ERROR = "graded", "ungradable", "grader_error"
FORMULA = re.compile(r"""(\A|(?<=;))(?=[\s"]*[-=+@])""")  # where one would start


@dataclass(frozen=True)
class Seat:
    """A student's place in the output."""

    student: Student
    entry: Entry
    folder: str  # also the `student` column
    identity: str  # the same in every run, even if a namesake arrives and the folder is renamed


@dataclass(frozen=True)
class Row:
    """A few hundred bytes: the reports themselves stay on disk."""

    seat: Seat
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
        seat: Seat,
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
        return cls(
            seat,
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


def seat_all(entries: Sequence[Entry], taken: Iterable[str]) -> list[list[Seat]]:
    """Each entry's seats. A folder has the student's own name, unless that is spoken for."""
    people = [(student, entry) for entry in entries for student in entry.students]
    uses = Counter(folded(writable(student.name)) for student, _ in people)

    def wish(student: Student) -> str:
        shared = uses[folded(writable(student.name))] > 1 and (student.id or student.email)
        return writable(f"{student.name}_{shared}" if shared else student.name)

    names, identities = Names(taken), Counter[str]()
    # First all who can have their wish, so that a numbered name takes none of theirs.
    firsts = [None if wish(s) in names else names.claim(wish(s)) for s, _ in people]
    seats = []
    for (student, entry), folder in zip(people, firsts, strict=True):
        identity = f"{student.platform}/{student.id or student.email or student.name}"
        identities[identity] += 1
        folder = folder or names.claim(wish(student))
        seats.append(Seat(student, entry, folder, f"{identity}/{identities[identity]}"))
    in_order = iter(seats)
    return [[next(in_order) for _ in entry.students] for entry in entries]


def max_score(lab: Lab) -> float:
    return sum(q.points for q in lab.questions if not q.optional)


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def grades_csv(lab: Lab, rows: Sequence[Row]) -> str:
    ids = [question.id for question in lab.questions]
    about = ["late", "name", "id", "email", "submission", "mistakes", "problem"]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["student", "score", "max_score", "status", *ids, *about])
    for row in rows:
        student, entry = row.seat.student, row.seat.entry
        cells = [row.seat.folder, number(row.score), number(max_score(lab)), row.status]
        cells += [number(row.points[id]) for id in ids]
        cells += ["late" * entry.late, student.name, student.id, student.email, entry.source]
        cells += [" ".join(id for _, id in row.mistakes), row.problem]
        writer.writerow(map(_inert, cells))
    return text.getvalue()


def _inert(cell: str) -> str:
    """Text that no spreadsheet runs, even one that splits the line at semicolons."""
    cell = " ".join(safe(cell).replace("\t", " ").splitlines())
    return FORMULA.sub("'", cell)
