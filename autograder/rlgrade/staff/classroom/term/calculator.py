"""Calculates one lab's final grades from the checks' scores, decisions.csv and lateness."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from datetime import datetime
from difflib import get_close_matches
from typing import Any

from rlgrade import course
from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.lateness import Lateness
from rlgrade.settings import Late
from rlgrade.staff.classroom import platforms
from rlgrade.staff.classroom.downloads.entries import Student
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook
from rlgrade.staff.classroom.gradebooks.names import name_forms
from rlgrade.staff.classroom.platforms import moodle
from rlgrade.staff.classroom.scoring.rows import Row, number
from rlgrade.staff.classroom.storage.store import DECISIONS, Store
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.staff.classroom.term import decisions, values
from rlgrade.staff.classroom.term.decisions import Decision, Roster, last_name_first
from rlgrade.staff.classroom.term.grades import Grade, StudentDecisions, final_grade
from rlgrade.staff.course_file import parse_time

TIMES = ("due", "submitted")
WITHOUT_POINTS = (*TIMES, "excused", "comment")


class GradeCalculator:
    def __init__(
        self,
        lab: Lab,
        store: Store,
        folders: Sequence[StudentFolder],
        book: Gradebook | None = None,
    ) -> None:
        """Raises UserError at a faulty decision, so create the calculator before grading starts."""
        self.lab, self.store, self.folders = lab, store, folders
        self.by_student = {folder.identity: StudentDecisions() for folder in folders}
        self.waiting: list[str] = []  # in the gradebook, with a decision but no work yet
        self.excused_waiting: list[str] = []  # the waiting students who are excused
        self._last_run: dict[str, Any] = store.load_data("decided")
        self._work_by_decision: dict[
            str, str
        ] = {}  # the digest of the work that each was made about
        self._times: dict[tuple[str, str], datetime] = {}
        self._worksheet_dates: dict[str, str] = self._last_run.get("worksheet", {})
        self._work_by_date: dict[str, dict[str, str]] = self._last_run.get(
            "dated", {}
        )  # by student
        self._max_points = {q.id: q.points for q in lab.questions}
        self._max_points |= {
            id: lab.written.get(id, 0) for id in course.written_questions(lab.name)
        }
        roster = Roster(folders)
        for decision in decisions.read(store.folder):
            try:
                self._add_decision(decision, roster, book)
            except UserError as error:
                raise decision.error(str(error)) from None
        for folder in folders:
            if book and (date := moodle.date_of_work(book, folder.student)):
                self._worksheet_dates[folder.identity] = date

    def _add_decision(self, decision: Decision, roster: Roster, book: Gradebook | None) -> None:
        name, what = decision.student, decision.what
        points, found = self._points(decision), roster.find(name)
        if len(found) > 1:
            names = " or ".join(folder.name for folder in found)
            raise UserError(f"{name!r} may be {names}. Write one of those.")
        if not found:
            enrolled = book.find_by_name(name).people if book else []
            for folder in self.folders:
                # Such a row would wait for ever, since the download does not have that id.
                if book and enrolled and enrolled[0] in platforms.find(book, folder.student).people:
                    raise UserError(f"The work of {name!r} is under {folder.name}. Write that.")
            if not enrolled and name not in self._last_run.get("waiting", []):
                close = get_close_matches(name, [folder.name for folder in self.folders], 1)
                advice = "If they have handed in nothing yet, give a --gradebook that lists them."
                if close:
                    advice = f"Did you mean {close[0]}? {advice}"
                raise UserError(f"No student is called {name!r}. {advice}")
            self.waiting.append(name)
            if what == "excused":
                self.excused_waiting.append(name)
            return
        decided = self.by_student[found[0].identity]
        for other, _ in decided.decisions:
            if other.what == what and what not in ("add", "comment"):
                raise UserError(f"Line {other.line} also gives {name} a {what}. Keep one of them.")
        if what in TIMES:
            if not course.settings().lab(self.lab.name).due:
                raise UserError("The lab has no due date. Give it one in the course file.")
            if what == "submitted" and ":" not in decision.value:
                raise UserError(f"{decision.value!r} has no hour. Write it as 2027-02-01 23:59.")
            when = values.time(decision.value, self._last_run.get("times", []))
            self._times[found[0].identity, what] = when
        decided.excused |= what == "excused"
        decided.decisions.append((decision, points))

    def _points(self, decision: Decision) -> float | None:
        what, known = decision.what, ["score", "add", *WITHOUT_POINTS, *self._max_points]
        if what not in known:
            close = get_close_matches(what, known) or known
            raise UserError(
                f"{what!r} is not a kind of decision. Did you mean {' or '.join(close)}?"
            )
        if what in WITHOUT_POINTS or (what in ("score", *self._max_points) and not decision.value):
            return None
        points = values.points(decision.value)
        if points < 0 and what != "add":
            raise UserError(f"{what} cannot be below 0. To take points off, use add.")
        if what in self._max_points:
            points = values.scaled(
                decision.value, decision.more.get("outof", ""), self._max_points[what]
            )
        if what in self._max_points and points > self._max_points[what]:
            raise UserError(
                f"{what} is worth {number(self._max_points[what])}. To give more, use add."
            )
        return points

    def charge_lateness(self, earlier: Sequence[GradeCalculator]) -> None:
        """`earlier` has the labs that were due before this one, and so had slip days first."""
        policy, due = course.settings().late, course.settings().lab(self.lab.name).due
        if not due or policy == Late():
            return
        rosters = [(calculator, Roster(calculator.folders)) for calculator in earlier]
        given = {course.original(calculator.lab.name) for calculator in earlier}
        missing = [lab for lab in due_before(self.lab.name) if lab not in given]
        for folder in self.folders:
            decided = self.by_student[folder.identity]
            if decided.excused:
                continue
            if submitted := self._submitted(folder):
                spent = sum(
                    calculator.by_student[other.identity].lateness.slip_days
                    for calculator, roster in rosters
                    for other in same_student(roster, folder)
                )
                own = self._times.get((folder.identity, "due"), due)
                left = max(0, policy.slip_days - spent)
                decided.lateness = Lateness.of(submitted, own, policy, left)
            elif any(decision.what == "score" for decision, _ in decided.decisions):
                continue
            elif folder.entry.late or folder.entry.submitted or folder.student.platform == "Moodle":
                decided.needs_time = True
                decided.warnings.append(
                    f"When was this handed in? Add a `submitted` row to {DECISIONS}. Times from a "
                    "platform need the course's timezone, and Moodle's its worksheet in English."
                )
            if decided.lateness.slip_days and any(
                _slip_days_unknown(*each, folder) for each in rosters
            ):
                decided.warnings.append(
                    "Uses slip days, but those spent earlier are not known: an earlier lab has no "
                    "time for their work, or has another student with the same name."
                )
            if decided.lateness.slip_days and missing:
                names = ", ".join(map(course.settings().renamed, missing))
                decided.warnings.append(
                    f"Uses slip days, but may have spent them on {names}, "
                    "whose output folder is not beside this one."
                )

    def _submitted(self, folder: StudentFolder) -> datetime | None:
        if decided := self._times.get((folder.identity, "submitted")):
            return decided
        with suppress(UserError):  # a local time that is unclear
            if folder.entry.submitted:
                return parse_time(folder.entry.submitted.isoformat(), course.settings().timezone)
            if folder.identity in self._worksheet_dates:
                return values.time(self._worksheet_dates[folder.identity])
        return None

    def outdated_decisions(self, row: Row) -> list[Decision]:
        """The decisions that were made before the student handed in this work."""
        identity, stale = row.folder.identity, []
        for decision, points in self.by_student[identity].decisions:
            if decision.what not in ("due", "excused"):
                value = self._times.get((identity, decision.what), points)
                key = ascii([identity, decision.what, str(value), decision.comment])
                seen = self._last_run.get("work", {}).get(key) or row.work
                self._work_by_decision[key] = seen
                if seen != row.work:
                    stale.append(decision)
        return stale

    def grade(self, row: Row) -> Grade:
        identity = row.folder.identity
        grade = final_grade(self.lab, row, self.by_student[identity])
        stale = [f"{each.what} (line {each.line})" for each in self.outdated_decisions(row)]
        if date := self._worksheet_dates.get(identity):
            dated = self._work_by_date.setdefault(identity, {})
            if (
                dated.setdefault(date, row.work) != row.work
                and (identity, "submitted") not in self._times
            ):
                grade.row.attention.append(
                    f"Handed in again since {date}. Give the newest worksheet as --gradebook."
                )
        if stale:
            grade.row.attention.append(
                f"Handed in again since {DECISIONS} set {', '.join(stale)}. That still counts. "
                "To confirm a row, change its value or its comment."
            )
        return grade

    def note_earlier_work(self, rows: Sequence[Row]) -> None:
        """Tie each new decision to the last run's work, even if this run brings newer work."""
        dated = deepcopy(self._work_by_date)  # a worksheet's new date belongs to the newer work
        for row in rows:
            self.grade(row)
        self._work_by_date = dated
        self._last_run["work"] = dict(self._work_by_decision)
        self.save()

    def save(self) -> None:
        times = sorted(map(values.minute, self._times.values()))
        data = {"work": self._work_by_decision, "times": times, "waiting": self.waiting}
        self.store.save_data(
            "decided", data | {"worksheet": self._worksheet_dates, "dated": self._work_by_date}
        )


def _slip_days_unknown(calculator: GradeCalculator, roster: Roster, folder: StudentFolder) -> bool:
    """True if we cannot tell how many slip days the student spent on that lab."""
    if found := same_student(roster, folder):
        return calculator.by_student[found[0].identity].needs_time
    return any(_may_be_same(folder.student, x.student) for x in roster.find(folder.student.name))


def due_before(lab: str) -> list[str]:
    """The kit's names for the labs that are due earlier, in order."""
    dated = sorted((its.due, name) for name, its in course.settings().labs.items() if its.due)
    names = [name for _, name in dated]
    return names[: names.index(course.original(lab))] if course.original(lab) in names else []


def same_student(roster: Roster, folder: StudentFolder) -> list[StudentFolder]:
    """Their folder in another lab, if they have just one."""
    student = folder.student
    for cell in [*_lasting_ids(student), folder.name, last_name_first(student.name)]:
        found = [other for other in roster.find(cell) if _may_be_same(student, other.student)]
        if len(found) == 1:
            return found
    return []


def _may_be_same(one: Student, other: Student) -> bool:
    if one.platform != other.platform:
        return True
    if _lasting_ids(one) and _lasting_ids(other):
        return bool({*_lasting_ids(one)} & {*_lasting_ids(other)})
    return name_forms(one.name)[0] == name_forms(other.name)[0]


def _lasting_ids(student: Student) -> list[str]:
    if student.platform == "Moodle":  # it gives a student another id in every assignment
        return []
    return [id for id in (student.id, student.email) if id]
