"""Brings an output folder up to date with its decisions. It needs no download, and runs no code."""

from __future__ import annotations

import json
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path

from rlgrade import course
from rlgrade.authoring.generate import stored
from rlgrade.checks.model import Lab
from rlgrade.grading.key import Key, load_lab
from rlgrade.settings import Course
from rlgrade.staff import course_file
from rlgrade.staff.classroom.gradebooks.filling import fill
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook
from rlgrade.staff.classroom.gradebooks.history import History
from rlgrade.staff.classroom.pages import html
from rlgrade.staff.classroom.scoring.rows import grades_csv
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.storage.naming import folded
from rlgrade.staff.classroom.storage.store import DECISIONS, REPORT, Store
from rlgrade.staff.classroom.term import decisions, feedback, feedback_zip, labs
from rlgrade.staff.classroom.term.calculator import GradeCalculator


def follow_course(store: Store, path: Path | None = None) -> Lab:
    """Use the course file or, if there is none, the settings of the folder's last run."""
    kept = store.load_data("course").get("settings")
    if path or course.FILE.exists() or not kept:
        course.follow(course_file.read(path))
    else:
        course.follow(Course.from_json(kept))
    return load_lab(store.lab)


def apply(
    lab: Lab,
    store: Store,
    book: Gradebook | None = None,
    replace_grades: bool = False,
    write_zip: bool = False,
    hidden: bool = False,
) -> Summary:
    """`write_zip` also writes feedback.zip, which shows hidden cases only if `hidden` is set."""
    labs.require_same_points(lab, store)
    with store.opened():
        rows = sorted(store.earlier_rows(), key=lambda row: folded(row.folder.name))
        calculator = GradeCalculator(lab, store, [row.folder for row in rows], book)
        calculator.charge_lateness(labs.before(store))
        history = History.load(store, lab, book, rows)
        archive = store.begin(calculator.folders, with_gradebook=book is not None)
        grades = [calculator.grade(replace(row, reused=True)) for row in rows]
        for grade in grades:
            feedback.update(store, grade)
        summary = Summary(lab, [grade.row for grade in grades], store.scores, [], archive, None)
        summary.similar = store.similar_pairs()
        comments = {}
        if write_zip:
            summary.not_returned = feedback_zip.write(store, grades, hidden)
            comments = {g.row.folder.identity: g.text or g.headline for g in grades}
        if book:
            summary.filled = fill(
                book, summary.rows, lab.full_marks, history, replace_grades, comments
            )
        write_summary(summary, calculator, history, store.load_key() or stored(store.lab))
    return summary


def write_summary(
    summary: Summary, calculator: GradeCalculator, history: History, key: Key
) -> None:
    """Writes the tables and the report, and what the next run must know."""
    lab, rows, filled, store = summary.lab, summary.rows, summary.filled, calculator.store
    if filled:
        store.save_entered_grades(history.written)
    summary.waiting = sorted(set(calculator.waiting))
    summary.edited = store.write_tables(grades_csv(lab, rows), filled.copy if filled else None)
    store.write(store.folder / REPORT, html.report(summary, key))
    if not (store.folder / DECISIONS).exists():
        decisions.put(store.folder, [])
    calculator.save()
    settings = asdict(replace(course.settings(), seed=None))
    points = {question.id: question.points for question in lab.questions}
    store.save_data(
        "course", {"settings": json.dumps(settings, default=datetime.isoformat), "points": points}
    )
    # A student on whom the grader failed is compared, next time, with their last real score.
    failed = {row.folder.identity for row in rows if row.grader_failed}
    scores = {row.folder.identity: row.score for row in rows if row.score is not None}
    store.save_state({who: old for who, old in store.scores.items() if who in failed} | scores)
