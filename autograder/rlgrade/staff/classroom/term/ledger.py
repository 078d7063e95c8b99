"""Gives each student of one lab their decisions and their lateness."""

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
from rlgrade.staff.classroom.term.grades import Case, Grade, final
from rlgrade.staff.course_file import moment

TIMES = ("due", "submitted")
WITHOUT_POINTS = (*TIMES, "excused", "comment")


class Ledger:
    def __init__(
        self,
        lab: Lab,
        store: Store,
        folders: Sequence[StudentFolder],
        book: Gradebook | None = None,
    ) -> None:
        """Raises UserError at a faulty decision, so create the ledger before grading starts."""
        self.lab, self.store, self.folders = lab, store, folders
        self.cases = {folder.identity: Case() for folder in folders}
        self.waiting: list[str] = []  # in the gradebook, with a decision but no work yet
        self.excused_waiting: list[str] = []  # those of them who are excused
        self._before: dict[str, Any] = store.recall_data("decided")
        self._work: dict[str, str] = {}  # for each decision, the work that it was made about
        self._times: dict[tuple[str, str], datetime] = {}
        self._worksheet: dict[str, str] = self._before.get("worksheet", {})
        self._dated: dict[str, dict[str, str]] = self._before.get("dated", {})  # each date's work
        self._most = {q.id: q.points for q in lab.questions}
        self._most |= {id: lab.written.get(id, 0) for id in course.written_questions(lab.name)}
        roster = Roster(folders)
        for decision in decisions.read(store.folder):
            try:
                self._take(decision, roster, book)
            except UserError as error:
                raise decision.error(str(error)) from None
        for folder in folders:
            if book and (date := moodle.date_of_work(book, folder.student)):
                self._worksheet[folder.identity] = date

    def _take(self, decision: Decision, roster: Roster, book: Gradebook | None) -> None:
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
            if not enrolled and name not in self._before.get("waiting", []):
                close = get_close_matches(name, [folder.name for folder in self.folders], 1)
                advice = "If they have handed in nothing yet, give a --gradebook that lists them."
                if close:
                    advice = f"Did you mean {close[0]}? {advice}"
                raise UserError(f"No student is called {name!r}. {advice}")
            self.waiting.append(name)
            if what == "excused":
                self.excused_waiting.append(name)
            return
        case = self.cases[found[0].identity]
        for other, _ in case.marks:
            if other.what == what and what not in ("add", "comment"):
                raise UserError(f"Line {other.line} also gives {name} a {what}. Keep one of them.")
        if what in TIMES:
            if not course.settings().lab(self.lab.name).due:
                raise UserError("The lab has no due date. Give it one in the course file.")
            if what == "submitted" and ":" not in decision.value:
                raise UserError(f"{decision.value!r} has no hour. Write it as 2027-02-01 23:59.")
            when = values.time(decision.value, self._before.get("times", []))
            self._times[found[0].identity, what] = when
        case.excused |= what == "excused"
        case.marks.append((decision, points))

    def _points(self, decision: Decision) -> float | None:
        what, known = decision.what, ["score", "add", *WITHOUT_POINTS, *self._most]
        if what not in known:
            close = get_close_matches(what, known) or known
            raise UserError(f"{what!r} is nothing to decide. Did you mean {' or '.join(close)}?")
        if what in WITHOUT_POINTS or (what in ("score", *self._most) and not decision.value):
            return None
        points = values.points(decision.value)
        if points < 0 and what != "add":
            raise UserError(f"{what} cannot be below 0. To take points off, use add.")
        if what in self._most:
            points = values.scaled(decision.value, decision.more.get("outof", ""), self._most[what])
        if what in self._most and points > self._most[what]:
            raise UserError(f"{what} is worth {number(self._most[what])}. To give more, use add.")
        return points

    def charge_lateness(self, earlier: Sequence[Ledger]) -> None:
        """`earlier` has the labs that were due before this one, and so had slip days first."""
        policy, due = course.settings().late, course.settings().lab(self.lab.name).due
        if not due or policy == Late():
            return
        rosters = [(ledger, Roster(ledger.folders)) for ledger in earlier]
        given = {course.original(ledger.lab.name) for ledger in earlier}
        missing = [lab for lab in due_before(self.lab.name) if lab not in given]
        for folder in self.folders:
            case = self.cases[folder.identity]
            if case.excused:
                continue
            if submitted := self._submitted(folder):
                spent = sum(
                    ledger.cases[other.identity].lateness.slip_days
                    for ledger, roster in rosters
                    for other in same_student(roster, folder)
                )
                own = self._times.get((folder.identity, "due"), due)
                left = max(0, policy.slip_days - spent)
                case.lateness = Lateness.of(submitted, own, policy, left)
            elif any(decision.what == "score" for decision, _ in case.marks):
                continue
            elif folder.entry.late or folder.entry.submitted or folder.student.platform == "Moodle":
                case.needs_time = True
                case.doubts.append(
                    f"When was this handed in? Add a `submitted` row to {DECISIONS}. Times from a "
                    "platform need the course's timezone, and Moodle's its worksheet in English."
                )
            if case.lateness.slip_days and any(_is_unsure(*each, folder) for each in rosters):
                case.doubts.append(
                    "Uses slip days, but an earlier lab lacks their time, or has a namesake."
                )
            if case.lateness.slip_days and missing:
                names = ", ".join(map(course.settings().renamed, missing))
                case.doubts.append(
                    f"Uses slip days, but may have spent them on {names}, "
                    "whose output folder is not beside this one."
                )

    def _submitted(self, folder: StudentFolder) -> datetime | None:
        if decided := self._times.get((folder.identity, "submitted")):
            return decided
        with suppress(UserError):  # a local time that is unclear
            if folder.entry.submitted:
                return moment(folder.entry.submitted.isoformat(), course.settings().timezone)
            if folder.identity in self._worksheet:
                return values.time(self._worksheet[folder.identity])
        return None

    def about_earlier_work(self, row: Row) -> list[Decision]:
        identity, stale = row.folder.identity, []
        for decision, points in self.cases[identity].marks:
            if decision.what not in ("due", "excused"):
                value = self._times.get((identity, decision.what), points)
                key = ascii([identity, decision.what, str(value), decision.comment])
                seen = self._before.get("work", {}).get(key) or row.work
                self._work[key] = seen
                if seen != row.work:
                    stale.append(decision)
        return stale

    def grade(self, row: Row) -> Grade:
        identity = row.folder.identity
        grade = final(self.lab, row, self.cases[identity])
        stale = [f"{each.what} (line {each.line})" for each in self.about_earlier_work(row)]
        if date := self._worksheet.get(identity):
            dated = self._dated.setdefault(identity, {})
            if (
                dated.setdefault(date, row.work) != row.work
                and (identity, "submitted") not in self._times
            ):
                grade.row.attention.append(
                    f"Handed in anew since {date}. Give the newest worksheet as --gradebook."
                )
        if stale:
            grade.row.attention.append(
                f"Handed in anew since {DECISIONS} set {', '.join(stale)}. That still counts. "
                "To confirm a row, change its value or its comment."
            )
        return grade

    def note_earlier_work(self, rows: Sequence[Row]) -> None:
        """A new decision is about the work of the last run, even if this run brings newer work."""
        dated = deepcopy(self._dated)  # but a worksheet's new date is about the newer work
        for row in rows:
            self.grade(row)
        self._dated = dated
        self._before["work"] = dict(self._work)
        self.save()

    def save(self) -> None:
        times = sorted(map(values.minute, self._times.values()))
        data = {"work": self._work, "times": times, "waiting": self.waiting}
        self.store.keep_data("decided", data | {"worksheet": self._worksheet, "dated": self._dated})


def _is_unsure(ledger: Ledger, roster: Roster, folder: StudentFolder) -> bool:
    """Is it unknown how many slip days they spent on that lab?"""
    if found := same_student(roster, folder):
        return ledger.cases[found[0].identity].needs_time
    return any(_may_be(folder.student, x.student) for x in roster.find(folder.student.name))


def due_before(lab: str) -> list[str]:
    """The kit's names for the labs that are due earlier, in order."""
    dated = sorted((its.due, name) for name, its in course.settings().labs.items() if its.due)
    names = [name for _, name in dated]
    return names[: names.index(course.original(lab))] if course.original(lab) in names else []


def same_student(roster: Roster, folder: StudentFolder) -> list[StudentFolder]:
    """Their folder in another lab, if they have just one."""
    student = folder.student
    for cell in [*_lasting_ids(student), folder.name, last_name_first(student.name)]:
        found = [other for other in roster.find(cell) if _may_be(student, other.student)]
        if len(found) == 1:
            return found
    return []


def _may_be(one: Student, other: Student) -> bool:
    if one.platform != other.platform:
        return True
    if _lasting_ids(one) and _lasting_ids(other):
        return bool({*_lasting_ids(one)} & {*_lasting_ids(other)})
    return name_forms(one.name)[0] == name_forms(other.name)[0]


def _lasting_ids(student: Student) -> list[str]:
    if student.platform == "Moodle":  # it gives a student another id in every assignment
        return []
    return [id for id in (student.id, student.email) if id]
