"""Grades a whole class, and writes its tables and reports."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from multiprocessing.pool import ThreadPool
from pathlib import Path

from rlgrade import course
from rlgrade.authoring.generate import current, stored
from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.grading.key import Key
from rlgrade.machine import cores
from rlgrade.staff.classroom.downloads.download import name_unnamed_work
from rlgrade.staff.classroom.downloads.entries import Entry
from rlgrade.staff.classroom.gradebooks.filling import fill
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook
from rlgrade.staff.classroom.gradebooks.history import History
from rlgrade.staff.classroom.pages.terminal import progress_bar
from rlgrade.staff.classroom.scoring import cluster, job
from rlgrade.staff.classroom.scoring.entry_grader import EntryGrader
from rlgrade.staff.classroom.scoring.rows import Row, with_duplicate_warnings
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.similarity import report as similarity
from rlgrade.staff.classroom.similarity.pairs import Program
from rlgrade.staff.classroom.storage.naming import folded
from rlgrade.staff.classroom.storage.store import GRADEBOOK, GRADES, Store
from rlgrade.staff.classroom.storage.student_folders import assign_folders
from rlgrade.staff.classroom.term import feedback, labs
from rlgrade.staff.classroom.term.applying import write_summary
from rlgrade.staff.classroom.term.calculator import GradeCalculator


@dataclass(frozen=True)
class Options:
    jobs: int | None = None
    scheduler: str | None = None
    confined: bool = True
    replace: bool = False  # also replace the grades that a person set in the gradebook
    against: Sequence[Program] = ()  # earlier terms' work, for the similarity report


def grade_class(
    lab: Lab, entries: Sequence[Entry], store: Store, book: Gradebook | None, options: Options
) -> Summary:
    with _executor(options) as (grade_one, jobs), store.opened():
        key = _key(lab, store)
        earlier = {row.folder.identity: row for row in store.earlier_rows()}
        entries = name_unnamed_work(entries, [row.folder.entry for row in earlier.values()])
        groups = assign_folders(
            entries, store.reserved_names(), [row.folder for row in earlier.values()]
        )
        folders = [folder for group in groups for folder in group]
        calculator = GradeCalculator(lab, store, folders, book)
        calculator.charge_lateness(labs.before(store))
        calculator.note_earlier_work(list(earlier.values()))
        history = History.load(store, lab, book, earlier.values())
        archive = store.begin(folders, with_gradebook=book is not None)
        # Students who are not in this download keep their earlier result.
        absent = [replace(earlier[f.identity], folder=f) for (f,) in groups[len(entries) :]]
        absent.sort(key=lambda row: folded(row.folder.name))
        groups = groups[: len(entries)]
        count = len(folders) - len(absent)
        grader = EntryGrader(lab, key, calculator, options.confined, grade_one)
        rows: list[Row] = []
        # The work is done in other processes. This pool's threads only wait for it, and unlike
        # those of concurrent.futures they do not hold up the exit after Ctrl+C.
        with ThreadPool(min(jobs, len(groups))) as pool, progress_bar(count) as advance:
            for graded in pool.imap_unordered(grader.grade, groups):
                rows += graded
                advance(len(graded))
        for grade in map(calculator.grade, with_duplicate_warnings(absent, rows)):
            feedback.update(store, grade)
            rows.append(grade.row)
        rows.sort(key=lambda row: folded(row.folder.name))
        filled = fill(book, rows, lab.full_marks, history, options.replace) if book else None
        summary = Summary(lab, rows, store.scores, absent, archive, filled)
        summary.similar = similarity.write(lab, store, rows, options.against)
        write_summary(summary, calculator, history, key)
    return summary


def _key(lab: Lab, store: Store) -> Key:
    """A key that is made for the course's seed or an edited lab is kept for the next run."""
    name = course.original(lab.name)
    known = store.load_key() or stored(name)
    key = current(name, course.settings().seed, known)
    if key is not known:
        store.save_key(key)
    return key


def check_paths(submissions: Path | None, out: Path, gradebook: Path | None) -> None:
    """Refuse an output folder in which the run would overwrite one of its own inputs."""
    target = out.resolve()
    if gradebook and gradebook.resolve() in (target / GRADEBOOK, target / GRADES):
        raise UserError(f"{gradebook} is a file that this run writes. Give the platform's export.")
    if submissions and submissions.resolve().is_relative_to(target):
        raise UserError(f"{submissions} lies in the output folder. Give --out another folder.")
    if submissions and target.parent.parent.is_relative_to(submissions.resolve()):
        raise UserError(f"{out} lies among the submissions. Give --out a folder outside them.")


@contextmanager
def _executor(options: Options) -> Iterator[tuple[job.GradeOne, int]]:
    if options.confined and not options.scheduler:
        job.require_confinement()
    here = nullcontext((job.grade_one, cores()))
    with (
        cluster.connected(options.scheduler) if options.scheduler else here as (grade_one, capacity)
    ):
        yield grade_one, options.jobs or capacity
