"""The term's labs, each in an output folder of its own, and their table of totals."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from rlgrade import course
from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.grading.key import load_lab
from rlgrade.staff.classroom.scoring.rows import EXCUSED, Row, number, spreadsheet_safe
from rlgrade.staff.classroom.storage.naming import folded
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.staff.classroom.term.calculator import GradeCalculator, due_before, same_student
from rlgrade.staff.classroom.term.decisions import Roster


def calculators(stores: Iterable[Store]) -> list[GradeCalculator]:
    """In order of due dates, which is the order in which slip days are spent."""
    found: list[GradeCalculator] = []
    for store in sorted(stores, key=lambda store: (len(due_before(store.lab)), store.lab)):
        folders = [row.folder for row in store.earlier_rows()]
        try:
            calculator = GradeCalculator(load_lab(store.lab), store, folders)
        except UserError as error:
            raise UserError(f"In {store.folder}: {error}") from None
        calculator.charge_lateness(found)
        found.append(calculator)
    return found


def before(store: Store) -> list[GradeCalculator]:
    """The earlier labs whose output folders lie beside this one."""
    wanted = due_before(store.lab) if course.settings().late.slip_days else []
    if not wanted:
        return []
    stores = [other for other in Store.all_in(store.folder.resolve().parent) if other.lab in wanted]
    return calculators(_one_for_each_lab(stores))


def _one_for_each_lab(stores: list[Store]) -> list[Store]:
    by_lab: dict[str, Store] = {}
    for store in stores:
        if (other := by_lab.setdefault(store.lab, store)) is not store:
            raise UserError(
                f"{other.folder} and {store.folder} hold the same lab, so it is unclear which "
                "counts for the term. Move one of them away."
            )
    return stores


def stores_at(paths: Sequence[Path]) -> list[Store]:
    """Each path is an output folder, or holds some."""
    stores = [store for path in paths for store in Store.all_in(path) or [Store.existing(path)]]
    return _one_for_each_lab(stores)


def require_same_points(lab: Lab, store: Store) -> None:
    points = {question.id: question.points for question in lab.questions}
    if store.load_data("course").get("points", points) != points:
        raise UserError(
            f"{store.folder} was graded with other points or questions. Give the course file "
            "that was used then, or run `rlgrade grade` again."
        )


def totals(stores: Sequence[Store]) -> tuple[str, list[str]]:
    """The table, and what a person should know about it."""
    term = calculators(stores)
    notes: list[str] = []
    students: list[tuple[StudentFolder, dict[str, Row]]] = []
    for calculator in term:
        lab, store = calculator.lab, calculator.store
        require_same_points(lab, store)
        rows = {row.folder.identity: calculator.grade(row).row for row in store.earlier_rows()}
        if any(row.score != store.scores.get(who) for who, row in rows.items()):
            notes.append(f"{lab.name}: grades have moved. Run `rlgrade apply {store.folder}`.")
        if count := sum(bool(r.needs_time or r.parts.get("unmarked")) for r in rows.values()):
            notes.append(f"{lab.name}: grades that still lack a mark or a time: {count}.")
        roster = Roster(calculator.folders)
        for folder, theirs in students:
            for other in same_student(roster, folder):
                if other.identity in rows:
                    theirs[lab.name] = rows.pop(other.identity)
        students += [(row.folder, {lab.name: row}) for row in rows.values()]
    labs = [calculator.lab for calculator in term]
    excused = _excused_without_work(term, [folder for folder, _ in students], notes)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    sums = ["total", "max_total", "percent", "slip_days"]
    writer.writerow(["student", *(lab.name for lab in labs), *sums, "id", "email"])
    for folder, theirs in sorted(students, key=lambda each: folded(each[0].name)):
        cells = {name: number(row.score) or row.status for name, row in theirs.items()}
        cells = {name: EXCUSED for name, who in excused if who is folder} | cells
        total = sum(row.score or 0 for row in theirs.values())
        most = sum(lab.full_marks for lab in labs if cells.get(lab.name) != EXCUSED)
        slip_days = sum(int(row.parts["slip_days"]) for row in theirs.values())
        figures = [total, most, 100 * total / most if most else None, slip_days]
        line = [folder.name, *(cells.get(lab.name, "") for lab in labs), *map(number, figures)]
        writer.writerow(map(spreadsheet_safe, [*line, folder.student.id, folder.student.email]))
    return text.getvalue(), notes


def _excused_without_work(
    term: Sequence[GradeCalculator], folders: Sequence[StudentFolder], notes: list[str]
) -> list[tuple[str, StudentFolder]]:
    """(lab, folder) for each excused student with no work. The folder is from another lab."""
    found = []
    # Folders of different labs may have one identity, which a roster would take for one student.
    roster = Roster(replace(folder, identity=str(n)) for n, folder in enumerate(folders))
    for calculator in term:
        for name in calculator.excused_waiting:
            fitting = roster.find(name)
            if len(fitting) == 1:
                found.append((calculator.lab.name, folders[int(fitting[0].identity)]))
            else:
                notes.append(
                    f"{calculator.lab.name}: {name} is excused, but that name matches "
                    f"{len(fitting)} students of the other labs. Use their folder's name there."
                )
    return found
