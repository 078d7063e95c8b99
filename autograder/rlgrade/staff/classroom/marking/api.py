"""Answers the marking page's requests: what to show, and which marks to save."""

from __future__ import annotations

import secrets
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from rlgrade import course
from rlgrade.authoring.generate import stored
from rlgrade.checks.model import Lab
from rlgrade.errors import UserError
from rlgrade.staff.classroom.marking import rubric, students
from rlgrade.staff.classroom.marking.marks import Mark, Marks
from rlgrade.staff.classroom.pages import prose, written_work
from rlgrade.staff.classroom.scoring.rows import number
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.storage.store import BY_HAND, DECISIONS, Store
from rlgrade.staff.classroom.term import labs, values
from rlgrade.staff.classroom.term.applying import follow_course
from rlgrade.staff.classroom.term.calculator import GradeCalculator
from rlgrade.staff.classroom.term.decisions import Key

Json = dict[str, Any]
MAX_COMMENT = 20_000  # characters, which a spreadsheet's cell can hold


class Refused(UserError):
    """A change that would fail again, so the page does not retry it."""


def scale(lab: Lab, question: str) -> float:
    """A written question that is worth no points yet is marked in percent."""
    return lab.written.get(question) or 100


class MarkingApi:
    def __init__(self, out: Path, course_file: Path | None, apply: Callable[[], Summary]) -> None:
        self.out, self.course_file, self.apply = out, course_file, apply
        self.unapplied = False
        self._load()

    def _load(self) -> None:
        self.store = Store.existing(self.out)
        self.lab = follow_course(self.store, self.course_file)
        labs.require_same_points(self.lab, self.store)
        self.students = students.of(self.lab, self.store)
        self.marks = Marks(self.store, [s.row.folder for s in self.students.values()])
        self.questions = written_work.of(self.lab, {}).answers
        self._graded = self._last_graded()

    def _last_graded(self) -> object:
        """A value that changes whenever `grade` changes the work, the folders or the settings."""
        store = Store.existing(self.out)
        written = [path.stat().st_mtime_ns for path in store.private.glob("students")]
        return written, store.folders, store.load_data("course")

    def handle(self, action: str, request: Json) -> Json | bytes:
        reads: dict[str, Callable[..., Json | bytes]] = {"answer": self.answer, "file": self.file}
        if action in reads:  # these need not wait for a save
            return reads[action](**request)
        others: dict[str, Callable[..., Json]] = {
            "view": self.view,
            "save": self.save,
            "edit_item": self.edit_item,
            "recover": self.recover,
            "update": self.update,
        }
        with self.marks.lock:
            if self._graded != self._last_graded():
                self._load()
            return others[action](**request)

    def view(self, tab: str, hide: bool, student: str = "") -> Json:
        marks = self.marks.read()
        tabs: list[Json] = []
        for id, question in self.questions.items():
            left = sum(not marks[Key(s.name, id)].value for s in self.students.values())
            tabs.append({"id": id, "title": question.title, "left": left})
        if tab not in (*self.questions, "mistakes", "overrides"):
            tab = next((each["id"] for each in tabs if each["left"]), "overrides")
        data = {"tab": tab, "tabs": tabs, "lab": self.lab.name, "lost": len(self.marks.lost(marks))}
        if tab == "mistakes":
            return data | self._mistakes(marks, hide)
        if tab == "overrides":
            return data | self._overrides(marks, hide, student)
        return data | self._question(marks, hide, tab)

    def _unit(self, marks: dict[Key, Mark], ids: list[str], what: str, group: str = "") -> Json:
        """A unit is one or more students who are marked together, and have the same mark."""
        mark = marks[Key(self.students[ids[0]].name, what, group)]
        try:
            points = mark.points(self._max_points(what))
        except UserError as error:
            raise UserError(f"{DECISIONS}, {self.students[ids[0]].name}: {error}") from None
        shown = {"points": points, "comment": mark.comment, "items": mark.items.split()}
        where = {"students": ids, "what": what, "group": group, "version": mark.version}
        return where | shown | {"other": mark.other}

    def _max_points(self, what: str) -> float:
        if what in self.questions:
            return scale(self.lab, what)
        return {q.id: q.points for q in self.lab.questions}.get(what, self.lab.full_marks)

    def _labels(self, ids: list[str], hide: bool) -> list[str]:
        return [self.students[id].label(hide) for id in ids]

    def _question(self, marks: dict[Key, Mark], hide: bool, what: str) -> Json:
        grouped, units, resubmitted = defaultdict(list), [], self._resubmitted(what)
        for id, student in self.students.items():
            work = None if what in student.blank else (*student.team, student.row.work)
            grouped[work, marks[Key(student.name, what)]].append(id)
        for (work, _), ids in grouped.items():
            more = {
                "names": self._labels(ids, hide),
                "resubmitted": bool(work) and ids[0] in resubmitted,
            }
            more |= {"blank": work is None, "work": self.students[ids[0]].row.work}
            units.append(self._unit(marks, ids, what) | more)
        path, most = course.secret_folder(self.lab.name) / "answers.md", self._max_points(what)
        model = path.read_text(encoding="utf-8") if path.exists() else ""
        return {
            "units": sorted(units, key=lambda unit: not unit["blank"]),
            "asked": self.questions[what].question,
            "model": written_work.model_answers(self.lab, model).get(what, ""),
            "most": most,
            "in_percent": not self.lab.written.get(what),
            "original": course.original(self.lab.name),
            "rubric": [
                {"id": id, "text": item.text, "points": round(item.share * most, 2)}
                for id, item in rubric.load(self.store, what).items()
                if item.text
            ],
        }

    def _resubmitted(self, what: str) -> set[str]:
        """The students who handed in again after this question was marked."""
        try:
            stale = GradeCalculator(self.lab, self.store, self.marks.folders).outdated_decisions
        except UserError:  # a faulty row need not stop the marking. Updating the grades names it
            return set()
        return {id for id, s in self.students.items() if what in [d.what for d in stale(s.row)]}

    def _mistakes(self, marks: dict[Key, Mark], hide: bool) -> Json:
        key, grouped = self.store.load_key() or stored(self.store.lab), defaultdict(list)
        known_mistakes = {
            (q.id, m["id"]): m for q in self.lab.questions for m in key.mistakes(q.id)
        }
        groups = {group.id: group for s in self.students.values() for group in s.row.groups}
        for id, student in self.students.items():
            for group in student.row.groups:
                grouped[group.id, marks[Key(student.name, "comment", group.id)]].append(id)
        units = []
        for (id, _), ids in sorted(grouped.items(), key=lambda each: (-len(each[1]), each[0][0])):
            group = groups[id]
            about = prose.inline(group.what)
            if known := known_mistakes.get((group.question, group.name)):
                about = prose.inline(f"They were told: {known['explanation']}")
            more = {"title": group.name or "No known cause", "question": group.question}
            more |= {"about": about, "example": "" if hide else prose.blocks(group.example)}
            names = self._labels(ids, hide)
            units.append(self._unit(marks, ids, "comment", id) | more | {"names": names})
        return {"units": units}

    def _overrides(self, marks: dict[Key, Mark], hide: bool, id: str) -> Json:
        listed = [{"id": id, "name": s.label(hide)} for id, s in self.students.items()]
        if not hide:
            listed.sort(key=lambda each: each["name"].casefold())
        if id not in self.students:
            return {"students": listed, "units": []}
        earned = self.students[id].row.points
        units = [
            self._unit(marks, [id], what)
            | {"earned": earned.get(what), "most": self._max_points(what)}
            for what in self._overridable()
        ]
        return {"students": listed, "units": units}

    def _overridable(self) -> list[str]:
        counted = [q.id for q in self.lab.questions if not q.optional or q.id in self.lab.bonus]
        return ["score", *counted]

    def answer(self, student: str, what: str, hide: bool) -> Json:
        return self.students[student].answer(what, hide)

    def file(self, student: str, number: int) -> bytes:
        theirs = self.students[student]
        return (theirs.folder / BY_HAND / theirs.row.documents[number]).read_bytes()

    def save(self, students: list[str], what: str, group: str, version: str, change: Json) -> Json:
        if what not in (*self.questions, *self._overridable(), "comment"):
            raise Refused(f"{what} is no longer a question.")
        keys, marks = (
            [Key(self.students[id].name, what, group) for id in students],
            self.marks.read(),
        )
        if any(marks[key].version != version for key in keys):
            raise Refused(f"Someone has just changed this mark in {DECISIONS}. Theirs is kept.")
        mark = self._changed(marks[keys[0]], what, change)
        marks = self.marks.write(dict.fromkeys(keys, mark), marks)
        self.unapplied = True
        return self._unit(marks, students, what, group)

    def _changed(self, mark: Mark, what: str, change: Json) -> Mark:
        most = self._max_points(what)
        if "comment" in change:
            if len(change["comment"]) > MAX_COMMENT:
                raise Refused(f"A comment can have at most {MAX_COMMENT:,} characters.")
            mark = replace(mark, comment=change["comment"].strip())
        if "items" in change:
            items = rubric.load(self.store, what)
            rubric.save(self.store, what, items)
            used = [id for id in items if id in change["items"]]
            value = number(most * rubric.share(items, used)) if used else ""
            mark = replace(mark, items=" ".join(used), value=value)
        if "points" in change:
            points = _points(change["points"], 0, None if what == "score" else most)
            mark = replace(mark, value=number(points))
        if "items" in change or "points" in change:
            is_scaled = what in self.questions and mark.value
            mark = replace(mark, out_of=number(most) if is_scaled else "", other="")
        return mark

    def edit_item(self, what: str, id: str, text: str, points: str) -> Json:
        """With no id it adds an item, and with no text it removes one."""
        if what not in self.questions:
            raise Refused(f"{what} is no longer a question.")
        old, most, text = rubric.load(self.store, what), self._max_points(what), text.strip()
        given = _points(points, -most, most) or 0
        share = given / most if text else 0
        if text and id in old and given == round(old[id].share * most, 2):
            share = old[id].share  # only the words have changed
        # Random, so that two TAs' new items stay apart in a merge.
        id = id or f"new{secrets.token_hex(3)}"
        new = old | {id: rubric.Item(text, share)}
        self.unapplied = True
        return {"id": id, "changed": self.marks.change_rubric(what, old, new, most)}

    def recover(self, restore: bool) -> Json:
        marks = self.marks.read()
        lost = self.marks.lost(marks)
        if restore:
            self.marks.write(lost, marks)
            self.unapplied = True
        else:
            self.marks.log({key: marks[key] for key in lost}, marks)
        return {}

    def update(self) -> Json:
        try:
            summary = self.apply()
        except UserError as error:
            raise Refused(f"The marks are saved, but the grades are not updated. {error}") from None
        self.unapplied = False
        if not summary.filled:
            return {"message": "The grades, the report and the feedback are up to date."}
        message = f"The grades are up to date. Entered in gradebook.csv: {summary.filled.count}."
        return {"message": message}


def _points(text: str, least: float, most: float | None) -> float | None:
    try:
        points = values.points(text) if text.strip() else None
    except UserError as error:
        raise Refused(str(error)) from None
    if points is not None and points < least:
        raise Refused(f"The points cannot be below {number(least)}.")
    if points is not None and most is not None and points > most:
        raise Refused(f"The points cannot be above {number(most)}.")
    return points
